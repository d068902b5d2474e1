//! The names of accounts. No two may be mistaken for each other, by case or by look-alike letters (Unicode's UTS #39).

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_security::{GeneralSecurityProfile, skeleton};

use crate::{
    error::{ApiError, ApiResult},
    limits,
};

#[derive(Clone, Debug)]
pub struct Name(String);

impl Name {
    /// Phones add a space after a word, and some keyboards type wide letters or loose accents.
    pub fn typed(text: &str) -> Name {
        Name(text.trim().nfkc().take(limits::NAME_CHARACTERS.end() + 1).collect())
    }

    /// The same, if a new account may have it.
    pub fn checked(text: &str) -> ApiResult<Name> {
        let (name, lengths) = (Name::typed(text), limits::NAME_CHARACTERS);
        let is_letter = |character: char| character.is_alphanumeric() && character.identifier_allowed();
        let is_allowed = |character: char| {
            is_letter(character)
                || "_-".contains(character)
                || is_combining_mark(character) && character.identifier_allowed()
        };
        let fault = match name.0.chars().find(|&character| !is_allowed(character)) {
            Some(' ') => "a name has no spaces: use _ or -".into(),
            Some(other) => format!("a name has only letters, digits, _ and -, not {other:?}"),
            None if !lengths.contains(&name.0.chars().count()) => {
                format!("a name has {} to {} characters", lengths.start(), lengths.end())
            }
            None if !name.0.starts_with(is_letter) => "a name begins with a letter or a digit".into(),
            None => return Ok(name),
        };
        Err(ApiError::bad_request(fault))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether they differ in case at most.
    pub fn is(&self, other: &str) -> bool {
        fold(&self.0) == fold(other)
    }

    /// The same in every case: `Ian` is `ian`.
    pub fn folded(&self) -> String {
        outline(&fold(&self.0))
    }

    /// The same for what looks alike as it is written: `Ian` is `lan`.
    pub fn shape(&self) -> String {
        outline(&fold(&outline(&self.0)))
    }
}

fn fold(text: &str) -> String {
    text.to_uppercase().to_lowercase()
}

/// Accents are easily missed in small type.
fn outline(text: &str) -> String {
    let is_accent = |character: &char| ('\u{300}'..='\u{36f}').contains(character);
    skeleton(&text.replace('-', "_")).filter(|character| !is_accent(character)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clash(one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|name| Name::checked(name).unwrap());
        one.folded() == other.folded() || one.shape() == other.shape()
    }

    #[test]
    fn names_that_could_be_mistaken_clash() {
        let pairs = "Ada ADA, Ada Аda, Ian lan, Ian 1an, B0b Bob, modern modem, José Jose, a-b a_b, Ａｄａ Ada, \
                     НАТ hat, Нина нина, Straße STRASSE, Οδός ΟΔΟΣ, Zoe\u{308} Zoë";
        for (one, other) in pairs.split(", ").filter_map(|pair| pair.split_once(' ')) {
            assert!(clash(one, other), "{one} {other}");
        }
        for (one, other) in
            [("ian", "lan"), ("Ada", "Ada2"), ("Нина", "Nina"), ("राम", "रमा"), ("王明", "王朋")]
        {
            assert!(!clash(one, other), "{one} {other}");
        }
    }

    #[test]
    fn a_name_holds_nothing_that_a_page_or_a_header_would_read() {
        for name in [
            "",
            "a",
            "a b",
            "<b>x",
            "a\r\nBcc:x",
            "a\u{200b}b",
            "a\u{202e}b",
            "a/b",
            "-ab",
            "a@b",
            "a\u{3164}",
        ] {
            assert!(Name::checked(name).is_err(), "{name:?}");
        }
        assert!(Name::checked(&"a".repeat(31)).is_err());
        assert_eq!(Name::checked(" Ada\n").unwrap().as_str(), "Ada");
    }
}
