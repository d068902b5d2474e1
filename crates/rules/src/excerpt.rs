use std::fmt;

const MAX_CHARS: usize = 40;

/// Someone's text, made fit to quote in a message: cut short, with invisible characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Excerpt(String);

impl Excerpt {
    /// Takes the start of `text`.
    pub fn new(text: &str) -> Excerpt {
        let mut chars = text.chars();
        let mut excerpt = String::new();
        for character in chars.by_ref().take(MAX_CHARS) {
            match character {
                '"' | '\'' | '\\' => excerpt.push(character),
                _ => excerpt.extend(character.escape_debug()),
            }
        }
        if chars.next().is_some() {
            excerpt.push('…');
        }
        Excerpt(excerpt)
    }

    /// The text as it displays.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// An excerpt, for the errors that hold theirs as a string.
pub(crate) fn quoted(text: &str) -> String {
    Excerpt::new(text).0
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
