//! The names of fairy pieces and conditions, so that each is refused by its own.

use super::words::{Fault, quoted};

/// The commonest, by Popeye's letters.
const PIECES: [(&str, &str); 16] = [
    ("AM", "an amazon"),
    ("CA", "a camel"),
    ("EM", "an empress"),
    ("EQ", "an equihopper"),
    ("FE", "a fers"),
    ("G", "a grasshopper"),
    ("GI", "a giraffe"),
    ("LE", "a leo"),
    ("LI", "a lion"),
    ("MA", "a mao"),
    ("PA", "a pao"),
    ("PR", "a princess"),
    ("RO", "a rose"),
    ("VA", "a vao"),
    ("WE", "a wazir"),
    ("Z", "a zebra"),
];

/// Parts of the names of the commonest.
const CONDITIONS: &str = "alphabetic andernach annan anti-king antiking bichrom chameleon circe duplex dynamo \
                          einstein functionary gridchess haaner imitator isardam kobul koeko köko lortap madrasi \
                          make&take masand maximummer minimummer monochrom ohneschach patrol protean sentinel \
                          superguards take&make transmut vogtl volage";

pub fn piece(word: &str, letters: &str) -> Fault {
    let word = quoted(word);
    match PIECES.iter().find(|(known, _)| known.eq_ignore_ascii_case(letters)) {
        Some((_, name)) => format!("{word} has {name}, and fairy pieces are not supported"),
        None => format!(
            "{word} has the unknown piece {}: use K, Q, R, B, S or N, and P. Fairy pieces are not supported",
            quoted(letters)
        ),
    }
}

pub fn nightrider() -> Fault {
    "N is a nightrider in Popeye's input and beside S, and fairy pieces are not supported: write S for a knight".into()
}

pub fn condition(word: &str) -> Fault {
    if word.eq_ignore_ascii_case("duplex") {
        return "duplex is not supported: give the position again with the other side to move".into();
    }
    format!("the fairy condition {} is not supported: the only one is Avalanche", quoted(word))
}

pub fn is_condition(word: &str) -> bool {
    let word = word.to_lowercase();
    CONDITIONS.split_whitespace().any(|part| word.contains(part))
}

pub fn unknown(word: &str) -> Fault {
    if is_condition(word) {
        return condition(word);
    }
    if matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'0'..=b'9']) {
        return format!("{} is not a man on a square from a1 to h8", quoted(word));
    }
    format!(
        "{} is not a man, a side or a stipulation. A comment needs Remark before it, and no fairy condition is supported",
        quoted(word)
    )
}
