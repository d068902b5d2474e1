//! The syntax of a tag pair, as PGN has it and as people and sites bend it.

use std::borrow::Cow;

use crate::tags::{DERIVED, ROSTER, is_name_character};

const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub(super) struct TagPair<'a> {
    pub name: &'a str,
    escaped_value: &'a str,
    /// How much text the tag takes up.
    pub length: usize,
    pub is_closed: bool,
}

impl<'a> TagPair<'a> {
    /// The tag at the start of `text`. It never runs past the end of the line.
    pub fn parse(text: &'a str) -> Option<TagPair<'a>> {
        let inside = text.strip_prefix('[')?.trim_start_matches(BLANKS);
        let (name, rest) = inside.split_at(inside.bytes().position(|byte| !is_name_character(byte.into()))?);
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return None;
        }
        let rest = rest.trim_start_matches(BLANKS);
        let (value, after) = match rest.strip_prefix(QUOTES) {
            Some(quoted) => {
                strict_value(quoted).or_else(|| cell_value(quoted)).unwrap_or_else(|| loose_value(quoted))
            }
            None if is_well_known(name) => bare_value(rest)?,
            None => return None,
        };
        let is_closed = after.starts_with(']');
        let length = text.len() - after.len() + usize::from(is_closed);
        Some(TagPair { name, escaped_value: value, length, is_closed })
    }

    /// The tag that a bare FEN stands for.
    pub fn fen(fen: &'a str) -> TagPair<'a> {
        TagPair { name: "FEN", escaped_value: fen, length: fen.len(), is_closed: true }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// A backslash escapes only a quote or a backslash, so a Windows path survives.
    pub fn value(&self) -> Cow<'a, str> {
        if !self.escaped_value.contains('\\') {
            return self.escaped_value.into();
        }
        let mut characters = self.escaped_value.chars().peekable();
        let mut value = String::new();
        while let Some(character) = characters.next() {
            let escaped = characters.next_if(|next| character == '\\' && matches!(next, '"' | '\\'));
            value.push(escaped.unwrap_or(character));
        }
        value.into()
    }
}

fn is_well_known(name: &str) -> bool {
    ROSTER.iter().map(|(name, _)| name).chain(&DERIVED).any(|&known| known == name)
}

/// A value that ends at its first unescaped quote, and the text from the closing bracket on.
fn strict_value(text: &str) -> Option<(&str, &str)> {
    let mut escaped = false;
    let end = text.bytes().position(|byte| {
        let ends = byte == b'\n' || byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    })?;
    let after = text[end..].strip_prefix('"')?.trim_start_matches(BLANKS);
    after.starts_with(']').then_some((&text[..end], after))
}

/// A value whose quotes are doubled, as they are in a spreadsheet's cell.
fn cell_value(text: &str) -> Option<(&str, &str)> {
    let (value, after) =
        text.strip_prefix('"').and_then(|text| Some(text.split_at(text.find(['"', '\n'])?)))?;
    Some((value, after.strip_prefix("\"\"").filter(|after| after.starts_with(']'))?))
}

/// A value with quotes inside it, with a word processor's quotes around it, or with no proper end.
fn loose_value(text: &str) -> (&str, &str) {
    let ends_tag = |rest: &str| rest.chars().next().is_none_or(|next| next == '[' || next.is_whitespace());
    let line = text.char_indices().take_while(|&(_, character)| character != '\n');
    for (index, quote) in line.filter(|(_, character)| QUOTES.contains(character)) {
        let after = text[index + quote.len_utf8()..].trim_start_matches(BLANKS);
        if after.strip_prefix(']').is_some_and(ends_tag) {
            return (&text[..index], after);
        }
    }
    let (line, after) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let value = line.trim_end();
    (value.strip_suffix([']', '"']).unwrap_or(value), after)
}

fn bare_value(text: &str) -> Option<(&str, &str)> {
    let (value, after) = text.split_at(text.find(['[', ']', '\n'])?);
    after.starts_with(']').then_some((value.trim().trim_matches('\''), after))
}

/// Where the next game seems to begin, in text that cannot be read token by token: at a line that is a tag,
/// or at a `1.` after a blank line.
pub(super) fn next_game_after_damage(text: &str) -> Option<usize> {
    let mut lines = text.split_inclusive('\n');
    let mut offset = lines.next()?.len();
    let mut after_blank_line = false;
    for line in lines {
        let words = line.trim();
        let is_first_move = after_blank_line && words.starts_with("1.") && !words.starts_with("1..");
        if is_first_move || TagPair::parse(words).is_some() {
            return Some(offset);
        }
        after_blank_line = words.is_empty();
        offset += line.len();
    }
    None
}
