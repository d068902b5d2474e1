//! One word of a list of pieces, such as `Kc6`, `wSb1g1` or `a2`.

use avalanche_rules::{Color, Role, Square};

use super::{
    fairy,
    words::{Fault, squares},
};

pub struct Men<'a> {
    word: &'a str,
    /// From a leading `w` or `b`.
    pub color: Option<Color>,
    pub letters: &'a str,
    pub squares: Vec<Square>,
}

impl<'a> Men<'a> {
    /// Up to three letters, and then squares.
    pub fn shape(word: &'a str) -> Option<Men<'a>> {
        let split = |length: usize| Some((word.get(..length)?, squares(word.get(length..)?)?));
        let (letters, squares) =
            (0..=3).find_map(split).filter(|(letters, _)| letters.chars().all(char::is_alphabetic))?;
        let mut characters = letters.chars();
        let color = Color::ALL.into_iter().find(|color| letters.starts_with(color.pick('w', 'b')));
        let color = color.filter(|_| characters.nth(1).is_some_and(char::is_uppercase));
        Some(Men { word, color, letters: &letters[usize::from(color.is_some())..], squares })
    }

    /// With no letter it is a pawn.
    pub fn role(&self) -> Result<Role, Fault> {
        if self.letters.is_empty() { Ok(Role::Pawn) } else { role(self.word, self.letters) }
    }
}

pub fn role(word: &str, letters: &str) -> Result<Role, Fault> {
    match *letters.as_bytes() {
        [b'S' | b's'] => Some(Role::Knight),
        [letter] => Role::from_letter(letter.into()),
        _ => None,
    }
    .ok_or_else(|| fairy::piece(word, letters))
}

/// Which letter a problem writes its knights with. Beside `S`, `N` would be a nightrider.
#[derive(Default)]
pub struct KnightLetter(Option<char>);

impl KnightLetter {
    pub const POPEYE: KnightLetter = KnightLetter(Some('S'));

    pub fn check(&mut self, letters: &str) -> Result<(), Fault> {
        let mut knights =
            letters.chars().map(|letter| letter.to_ascii_uppercase()).filter(|letter| "SN".contains(*letter));
        if knights.all(|letter| *self.0.get_or_insert(letter) == letter) {
            Ok(())
        } else {
            Err(fairy::nightrider())
        }
    }
}
