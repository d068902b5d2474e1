//! What users type for others to read.

use crate::{Cause, Error, Result};

pub const NAME_CHARACTERS: usize = 40;
pub const MESSAGE_CHARACTERS: usize = 500;

pub fn name(typed: Option<&str>) -> Result<Option<String>> {
    one_line("a name", typed.unwrap_or_default(), NAME_CHARACTERS)
}

pub fn message(typed: &str) -> Result<String> {
    one_line("a message", typed, MESSAGE_CHARACTERS)?.ok_or_else(|| Error::invalid("the message is empty"))
}

/// A user's text on one line, without what would reorder the text around it. `None` if nothing is left.
pub fn one_line(what: &str, text: &str, most: usize) -> Result<Option<String>> {
    let is_gap = |character: char| {
        character.is_control()
            || character.is_whitespace()
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let line = text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if line.chars().count() > most {
        return Err(Cause::TooLarge.error(format!("{what} has at most {most} characters")));
    }
    Ok((!line.is_empty()).then_some(line))
}
