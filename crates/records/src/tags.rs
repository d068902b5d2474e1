use avalanche_rules::notation::Excerpt;

use crate::text::one_line;

/// The tags that the writer works out from the game.
pub(crate) const DERIVED: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// The tags that every PGN game begins with, but for the result, and what each says when it is unknown.
pub(crate) const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// Why a tag cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    /// The name cannot be written in PGN.
    #[error("\"{0}\" cannot name a tag: begin with a letter, and use only letters, digits, _ and -")]
    BadName(Excerpt),
    /// The tag is one of `Result`, `Variant`, `SetUp` and `FEN`.
    #[error("the {0} tag follows from the game, and cannot be set")]
    Derived(&'static str),
}

/// What a record says about its game: who played, where and when. Names match in any case.
///
/// `Result`, `Variant`, `SetUp` and `FEN` are not held here, so they can never contradict the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.position(name).map(|index| self.0[index].1.as_str())
    }

    /// Adds a tag or replaces its value. Line ends and control characters become spaces. Setting one
    /// of PGN's required tags to "unknown" (`?`, `????.??.??`) removes it.
    ///
    /// # Errors
    ///
    /// The name is not one that PGN allows, or is that of a tag which follows from the game.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        if !is_name(name) {
            return Err(TagError::BadName(Excerpt::new(name)));
        }
        if let Some(derived) = DERIVED.into_iter().find(|derived| derived.eq_ignore_ascii_case(name)) {
            return Err(TagError::Derived(derived));
        }
        let value = one_line(value);
        let required = ROSTER.into_iter().find(|(required, _)| required.eq_ignore_ascii_case(name));
        if required.is_some_and(|(_, unknown)| value == unknown) {
            self.remove(name);
        } else if let Some(index) = self.position(name) {
            self.0[index].1 = value;
        } else {
            let index = self.0.partition_point(|(other, _)| rank(other) <= rank(name));
            self.0.insert(index, (required.map_or(name, |(name, _)| name).into(), value));
        }
        Ok(())
    }

    /// Removes a tag, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.position(name).map(|index| self.0.remove(index).1)
    }

    /// Every name and value: PGN's required tags first, then the others as they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The tags beyond those that PGN requires.
    pub(crate) fn optional(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().filter(|(name, _)| rank(name) == ROSTER.len())
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
    }
}

fn rank(name: &str) -> usize {
    ROSTER.iter().position(|(required, _)| required.eq_ignore_ascii_case(name)).unwrap_or(ROSTER.len())
}

pub(crate) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(is_name_character)
}
