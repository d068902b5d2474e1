//! People's text, in the one form in which a record holds it.

/// Whether a character can only separate words. Control characters count, so that none reaches a terminal.
fn separates_words(character: char) -> bool {
    character.is_control() || matches!(character, ' ' | '\u{a0}' | '\u{2028}' | '\u{2029}' | '\u{feff}')
}

/// Adds the words of `more` to `text`, with one space before each but the very first.
pub(crate) fn append_words(text: &mut String, more: &str) {
    for word in more.split(separates_words).filter(|word| !word.is_empty()) {
        if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(word);
    }
}

/// The words of `text` on one line.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    append_words(&mut line, text);
    line
}
