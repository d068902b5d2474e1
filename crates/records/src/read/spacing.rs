//! What stands between words: spaces, dashes, signs, and the markup of web pages and forums.

use super::tag::TagPair;

pub(super) fn is_space(character: char) -> bool {
    character <= ' '
        || character >= '\u{7f}'
            && (character.is_whitespace() || character.is_control() || is_invisible(character))
}

pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'
    )
}

pub(super) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// An arrow, a square or another of the signs with which annotators mark a turn.
pub(super) fn is_sign(character: char) -> bool {
    matches!(character, '±' | '\u{2190}'..='\u{2bff}')
        && !is_dash(character)
        && !('♔'..='♟').contains(&character)
}

/// The text from its first token on, and how many lines end before that.
pub(super) fn skip_space(mut text: &str) -> (&str, u8) {
    let mut line_ends = 0_u8;
    loop {
        text = text.trim_start_matches(|character| {
            line_ends = line_ends.saturating_add(u8::from(character == '\n'));
            is_space(character)
        });
        let Some((rest, ends_line)) = skip_markup(text) else { return (text, line_ends) };
        (text, line_ends) = (rest, line_ends.saturating_add(ends_line.into()));
    }
}

/// The text after a tag of HTML or BBCode, and whether that ends a line. Other brackets may hold a name.
fn skip_markup(text: &str) -> Option<(&str, bool)> {
    const INLINE: [&str; 13] =
        ["a", "b", "i", "u", "em", "strong", "span", "font", "color", "size", "url", "td", "th"];
    #[rustfmt::skip]
    const BLOCK: [&str; 18] = [
        "p", "br", "hr", "div", "pre", "code", "pgn", "quote", "blockquote", "li", "ol", "ul", "tr",
        "table", "thead", "tbody", "html", "body",
    ];
    let closing = match text.bytes().next()? {
        b'<' => '>',
        b'[' => ']',
        _ => return Some((text.strip_prefix("&nbsp;")?, false)),
    };
    let inside = text[1..].strip_prefix('/').unwrap_or(&text[1..]);
    let (name, rest) = inside.split_at(inside.bytes().position(|byte| !byte.is_ascii_alphanumeric())?);
    let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let ends_line = is_among(&BLOCK) || closing == '>' && is_among(&["h1", "h2", "h3", "h4", "h5", "h6"]);
    if !ends_line && !is_among(&INLINE) {
        return None;
    }
    let (attributes, rest) = rest.split_at(rest.find(['<', '>', '[', ']', '\n'])?);
    // A link's address and a viewer's position say something, so they stay as words.
    let is_markup =
        attributes.contains('=') && !is_among(&["url", "pgn"]) || matches!(attributes.trim(), "" | "/");
    (is_markup && TagPair::parse(text).is_none()).then_some((rest.strip_prefix(closing)?, ends_line))
}
