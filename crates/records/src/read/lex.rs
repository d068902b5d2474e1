//! Splits text into tokens. It knows nothing of the board, nor of where games begin.

use avalanche_rules::GameResult;

use super::{
    spacing::{is_dash, is_invisible, is_sign, is_space, skip_space},
    step::{StepText, suffix_nag},
    tag::{TagPair, next_game_after_damage},
    token::{Kind, Token},
};
use crate::Nag;

/// A place in a window of text. A copy looks ahead.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        self.common_token().or_else(|| self.any_token())
    }
}

impl Lexer<'_> {
    /// A quick way to what most of a clean game consists of: steps, slashes and numbers inside a line.
    #[inline]
    fn common_token(&mut self) -> Option<Token> {
        let bytes = self.text.as_bytes();
        let start = self.offset + usize::from(*bytes.get(self.offset).filter(|_| self.offset > 0)? == b' ');
        let numbered = |value: u8| Kind::Number { value: value.into(), dots: 1 };
        let (kind, length) = match bytes[start..] {
            [b'/', b'a'..=b'h', ..] => (Kind::Slash, 1),
            [ones @ b'1'..=b'9', b'.', b' ', b'A'..=b'z', ..] => (numbered(ones - b'0'), 2),
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', b' ', b'A'..=b'z', ..] => {
                (numbered(10 * (tens - b'0') + (ones - b'0')), 3)
            }
            _ => StepText::common(&bytes[start..]).map(|(step, length)| (Kind::Step(step), length))?,
        };
        self.offset = start + length;
        Some(Token::new(kind, start, self.offset, 0))
    }

    fn any_token(&mut self) -> Option<Token> {
        let (rest, line_ends) = skip_space(&self.text[self.offset..]);
        let line_ends = line_ends.saturating_add(u8::from(self.offset == 0));
        let start = self.text.len() - rest.len();
        let (kind, length) = if rest.starts_with(';') && parts_cells(&self.text[..start], rest) {
            (Kind::Filler, 1)
        } else {
            (line_ends > 0).then(|| whole_line(rest)).flatten().or_else(|| token(rest))?
        };
        self.offset = start + length;
        let (skipped, dropped) = match (kind, rest.as_bytes()[0]) {
            (Kind::Comment, b'{') => (1, 1),
            (Kind::Comment, b';' | b'%') => (1, 0),
            _ => (0, 0),
        };
        Some(Token::new(kind, start + skipped, self.offset - dropped, line_ends))
    }
}

/// Whether a semicolon only parts turns or a spreadsheet's cells, as in `1;e4/f6;Nh6/a3`, and opens no comment.
fn parts_cells(before: &str, rest: &str) -> bool {
    let line = &rest[1..line_length(&rest[..rest.floor_char_boundary(120)])];
    // The French put a space before it. So do comments, which seldom have a second one on their line.
    let is_in_list = || {
        let mut earlier = before.chars().rev().take(60).take_while(|&character| character != '\n');
        line.contains(';') || earlier.any(|character| character == ';')
    };
    let cell = before.trim_end_matches([' ', '\u{a0}', '\u{202f}']);
    let ends_cell = |last: char| last.is_alphanumeric() || "+#!?.);\"".contains(last);
    let follows_cell = cell.ends_with(ends_cell) && (cell.len() == before.len() || is_in_list());
    let is_play = |cell: &str| {
        let kinds = || Lexer { text: cell, offset: 0 }.take(8).map(|token| token.kind);
        kinds().all(|kind| !matches!(kind, Kind::Word | Kind::Comment))
            && kinds()
                .any(|kind| matches!(kind, Kind::Step(_)) || matches!(kind, Kind::Result(_)) && is_in_list())
    };
    // A spreadsheet puts no space after it, and may have names or remarks in the cells before the turns.
    let mut cells = line.split(';').take(if line.starts_with(is_space) { 1 } else { 8 }).peekable();
    let is_empty = |text: &&str| text.trim_matches([';', '"']).is_empty();
    is_empty(&line) || follows_cell && (cells.peek().is_some_and(is_empty) || cells.any(is_play))
}

fn ends_word(character: char) -> bool {
    match character {
        '/' | ',' | '(' | ')' | '[' | ']' | '{' | ';' | '|' | '$' | '*' | '"' | '`' | '<' | '&' => true,
        '!'..='~' => false,
        _ => {
            is_space(character) && !is_invisible(character) || is_sign(character) || "…“”".contains(character)
        }
    }
}

/// A longer word is cut in two, so that one glued from many steps is not searched again for each.
fn word_length(text: &str) -> usize {
    let sample = &text[..text.floor_char_boundary(200)];
    sample.find(ends_word).unwrap_or(sample.len())
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

fn whole_line(text: &str) -> Option<(Kind, usize)> {
    let after_number = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let after_side = after_number.strip_prefix(".w").or(after_number.strip_prefix(".b"));
    let kind = if text.starts_with('%') {
        Kind::Comment
    } else if after_number.len() < text.len() && after_side.is_some_and(|rest| rest.starts_with(is_space)) {
        Kind::Listed
    } else if is_board(without_fen_label(text)) {
        Kind::Fen
    } else {
        return None;
    };
    Some((kind, line_length(text)))
}

fn without_fen_label(text: &str) -> &str {
    text.strip_prefix("FEN").unwrap_or(text).trim_start_matches([':', ' ', '\t', '"'])
}

/// The FEN on a line of its own, without a label or the quotes of a spreadsheet.
pub(super) fn bare_fen(line: &str) -> &str {
    without_fen_label(line).trim_end().trim_end_matches('"')
}

/// Whether the first word is meant as the board of a FEN, even a faulty one.
fn is_board(text: &str) -> bool {
    let word = || text.bytes().take(100).take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'/');
    word().filter(|&byte| byte == b'/').count() >= 6 && word().any(|byte| matches!(byte, b'k' | b'K' | b'8'))
}

fn token(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    Some(match first {
        'a'..='z' | 'A'..='Z' => word(text),
        '0'..='9' | '½' => result(text).or_else(|| number(text)).unwrap_or_else(|| word(text)),
        '/' => slash(text),
        ',' => (Kind::Comma, 1),
        '(' => (Kind::Open, 1),
        ')' | ']' => (Kind::Close, 1),
        '[' => square_bracket(text),
        '{' => brace_comment(text),
        ';' => (Kind::Comment, line_length(text)),
        '$' => numbered_nag(text),
        '*' if text.starts_with("**") => (Kind::Filler, text.len() - text.trim_start_matches('*').len()),
        '*' => (Kind::Result(None), 1),
        '|' | '>' | '.' | '…' | '"' | '`' | '“' | '”' | '•' => (Kind::Filler, first.len_utf8()),
        // PGN's NAGs for most signs name a side, which the signs do not.
        _ if is_sign(first) => evaluation_nag(text).unwrap_or((Kind::Comment, first.len_utf8())),
        _ => evaluation_nag(text).unwrap_or_else(|| word(text)),
    })
}

/// `a1=Q/-` spells out that there is no push.
fn slash(text: &str) -> (Kind, usize) {
    let after_dashes = text[1..].trim_start_matches(is_dash);
    if after_dashes.len() < text.len() - 1 {
        (Kind::Filler, text.len() - after_dashes.len())
    } else {
        (Kind::Slash, 1)
    }
}

fn square_bracket(text: &str) -> (Kind, usize) {
    if let Some(tag) = TagPair::parse(text) {
        (Kind::Tag, tag.length)
    } else if text.starts_with("[%")
        && let Some(end) = text[1..].find(['[', ']', '\n'])
        && text[1 + end..].starts_with(']')
    {
        (Kind::Comment, end + 2)
    } else {
        (Kind::Open, 1)
    }
}

/// A comment that runs into another game, and then into another comment or the end, was left open.
fn brace_comment(text: &str) -> (Kind, usize) {
    let mut from = 1;
    loop {
        let brace = text[from..].find(['{', '}']).map_or(text.len(), |index| from + index);
        if text[brace..].starts_with('}') {
            return (Kind::Comment, brace + 1);
        } else if let Some(next_game) = next_game_after_damage(&text[from..brace]) {
            return (Kind::UnclosedComment, from + next_game);
        } else if brace == text.len() {
            return (Kind::UnclosedComment, brace);
        }
        from = brace + 1;
    }
}

fn numbered_nag(text: &str) -> (Kind, usize) {
    let length = 1 + text[1..].bytes().take_while(u8::is_ascii_digit).count();
    (text[1..length].parse().map_or(Kind::Word, |number| Kind::Nag(Nag(number))), length)
}

/// The signs for who stands better, and for an only move, as PGN numbers them.
fn evaluation_nag(text: &str) -> Option<(Kind, usize)> {
    #[rustfmt::skip]
    const SIGNS: [(&str, u8); 18] = [
        ("=", 10), ("∞", 13), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
        ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("+−", 18), ("-+", 19), ("−+", 19),
        ("=∞", 44), ("□", 7),
    ];
    let fits =
        |sign: &str| text.strip_prefix(sign).is_some_and(|rest| rest.chars().next().is_none_or(ends_word));
    let (sign, number) =
        SIGNS.into_iter().filter(|(sign, _)| fits(sign)).max_by_key(|(sign, _)| sign.len())?;
    Some((Kind::Nag(Nag(number)), sign.len()))
}

/// `1-0` with any dash or a colon, with or without spaces. A draw may be a single half.
fn result(text: &str) -> Option<(Kind, usize)> {
    fn halves(text: &str) -> Option<(u8, &str)> {
        let scores = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
        scores.into_iter().find_map(|(score, halves)| Some((halves, text.strip_prefix(score)?)))
    }
    let blanks = [' ', '\u{a0}'];
    let (white, rest) = halves(text)?;
    let dashed =
        rest.trim_start_matches(blanks).strip_prefix(|character| is_dash(character) || character == ':');
    let (result, rest) = match (white, dashed.and_then(|rest| halves(rest.trim_start_matches(blanks)))) {
        (2, Some((0, rest))) => (GameResult::WhiteWins, rest),
        (0, Some((2, rest))) => (GameResult::BlackWins, rest),
        (1, Some((1, rest))) => (GameResult::Draw, rest),
        (1, None) if !text.starts_with('0') => (GameResult::Draw, rest),
        _ => return None,
    };
    let runs_on = rest.starts_with(|next: char| next.is_alphanumeric() || is_dash(next) || next == '/');
    (!runs_on).then_some((Kind::Result(Some(result)), text.len() - rest.len()))
}

/// `12`, `12.`, `12...`, `12. …` or `12)`.
fn number(text: &str) -> Option<(Kind, usize)> {
    let mut length = text.bytes().take_while(u8::is_ascii_digit).count();
    let value = text[..length].parse().ok()?;
    let rest = &text[length..];
    if value == 0 && rest.strip_prefix('.').is_none_or(|rest| rest.starts_with(char::is_numeric)) {
        return None;
    } else if let Some(item) = rest.strip_prefix([')', ':']).or(rest.strip_prefix(".)"))
        && item.starts_with(|next: char| next.is_alphabetic() || is_space(next) && next != '\n')
    {
        return Some((Kind::Number { value, dots: 1 }, text.len() - item.len()));
    }
    let (digits, mut dots) = (length, 0_u8);
    for (index, character) in text[digits..].char_indices() {
        match character {
            '.' => dots = dots.saturating_add(1),
            '…' => dots = dots.saturating_add(3),
            ' ' | '\t' | '\u{a0}' => continue,
            _ => break,
        }
        length = digits + index + character.len_utf8();
    }
    Some((Kind::Number { value, dots }, length))
}

fn word(text: &str) -> (Kind, usize) {
    let length = word_length(text).max(text.ceil_char_boundary(1));
    let with_piece = length + detached_promotion(&text[..length], &text[length..]);
    if let Some(end) = glued_sign(text, length) {
        return word(&text[..end]);
    } else if let Some(step) = StepText::from_word(&text[..with_piece]) {
        return (Kind::Step(step), with_piece);
    }
    let word = &text[..glued_number(text, length).unwrap_or(length)];
    let is_mark = |character| "+#!?.†‡:".contains(character);
    let kind = match word.trim_end_matches(is_mark) {
        "" => suffix_nag(word).map_or(Kind::Filler, Kind::Nag),
        "push" | "Push" | "PUSH" | "pushes" => Kind::Slash,
        "e.p" | "ep" | "ch" | "check" => Kind::Filler,
        dash if dash.strip_prefix(is_dash) == Some("") => Kind::Filler,
        _ => StepText::from_word(word).map_or(Kind::Word, Kind::Step),
    };
    (kind, word.len())
}

/// Where a step ends that a sign touches, as in `f6+-` or `f6N`. On a back rank, `=` and `N` promote.
fn glued_sign(text: &str, length: usize) -> Option<usize> {
    let word = &text[..length];
    let step = word.strip_suffix('N').unwrap_or_else(|| word.trim_end_matches(['+', '-', '=']));
    let is_sign = match &word[step.len()..] {
        "" => false,
        "N" | "=" => !step.ends_with(['1', '8', '=']),
        _ => evaluation_nag(&text[step.len()..]).is_some(),
    };
    (is_sign && StepText::from_word(step).is_some()).then_some(step.len())
}

/// Where the move number begins in `Game:1. e4`, or in `a32.Qh5`, which a web page's lost line end leaves.
fn glued_number(text: &str, length: usize) -> Option<usize> {
    let (before_dot, _) = text[..length].rsplit_once('.')?;
    let before_dots = before_dot.trim_end_matches('.');
    let before_digits = before_dots.trim_end_matches(|character: char| character.is_ascii_digit());
    let start = before_digits.len() + usize::from(before_digits.ends_with(|last| matches!(last, 'a'..='h')));
    let (after, _) = skip_space(&text[before_dot.len() + 1..]);
    let is_step = |word: &str| StepText::from_word(word).is_some();
    let touches_step = || is_step(&text[..start]) || is_step(&after[..word_length(after)]);
    ((1..before_dots.len()).contains(&start) && touches_step()).then_some(start)
}

/// The length of a `(Q)` or ` = Q`, with its marks, after a word that ends on a back rank.
fn detached_promotion(word: &str, rest: &str) -> usize {
    if !word.strip_suffix('=').unwrap_or(word).ends_with(['1', '8']) {
        return 0;
    }
    let mut characters = rest.strip_prefix(' ').unwrap_or(rest).chars();
    let is_piece = |letter: char| letter.is_ascii_alphabetic() || ('♔'..='♟').contains(&letter);
    let after_piece = match characters.next() {
        Some('(') => characters.as_str().strip_prefix(is_piece).and_then(|rest| rest.strip_prefix(')')),
        Some('=') => characters.as_str().trim_start_matches(' ').strip_prefix(is_piece),
        _ => None,
    };
    let after_marks = after_piece.map(|rest| rest.trim_start_matches(['+', '#', '!', '?']));
    after_marks.filter(|after| word_length(after) == 0).map_or(0, |after| rest.len() - after.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_way_finds_the_same_tokens() {
        let parts =
            ["e4", "Nf3", "bxa8", "Qxf1", "12.", "3.", " ", " ", "/", ",", "+", "\n", "(Q)", "= Q", "x", "."];
        let (mut random, mut found) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..5000 {
            let text: String = (0..8).map(|_| parts[random.usize(..parts.len())]).collect();
            let (mut quick, mut slow) = (Lexer { text: &text, offset: 1 }, Lexer { text: &text, offset: 1 });
            while let Some(token) = quick.common_token() {
                assert!(slow.any_token() == Some(token), "{text:?}");
                found += 1;
            }
        }
        assert!(found > 100);
    }
}
