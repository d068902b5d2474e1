//! People's text, in the one form in which a record holds it.

/// The command for a line break in a comment. PGN wraps its lines anywhere, so a line end is only a space.
pub(crate) const LINE_BREAK: &str = "[%br]";

/// Control characters only separate words, so that none reaches a terminal.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |character: char| {
        character.is_control() || matches!(character, ' ' | '\u{a0}' | '\u{2028}' | '\u{2029}' | '\u{feff}')
    };
    text.split(separates).filter(|word| !word.is_empty())
}

/// Adds `more`, as PGN has it, to a comment. Between two words stand their line breaks, or else one space.
pub(crate) fn append_words(comment: &mut String, more: &str) {
    let mut breaks = 0;
    for word in words(more) {
        if word == LINE_BREAK {
            breaks += 1;
            continue;
        } else if !comment.is_empty() {
            comment.extend(std::iter::repeat_n(if breaks > 0 { '\n' } else { ' ' }, breaks.max(1)));
        }
        comment.push_str(word);
        breaks = 0;
    }
}

/// Text on one line, with a command for each of its line breaks.
pub(crate) fn with_break_commands(text: &str) -> String {
    one_line(&text.replace('\n', &format!(" {LINE_BREAK} ")))
}

/// Text as a comment, with its line breaks.
pub(crate) fn as_comment(text: &str) -> String {
    let mut comment = String::new();
    append_words(&mut comment, &with_break_commands(text));
    comment
}

/// The words of `text` on one line.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in words(text) {
        line.push_str(if line.is_empty() { "" } else { " " });
        line.push_str(word);
    }
    line
}
