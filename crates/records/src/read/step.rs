//! One step as written, before its piece letters have a meaning.

use avalanche_rules::{
    Choice, Square,
    notation::{MoveText, PushText},
    raw,
};

use super::spacing::{is_dash, is_invisible};
use crate::Nag;

const CAPACITY: usize = 12;
/// Set on the English letter that stands for a figurine, which is the same in every alphabet.
const FIGURINE: u8 = 0x80;
const ENGLISH_LETTERS: &[u8; 6] = b"KQRBNP";

/// The letters for king, queen, rook, bishop, knight and pawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Alphabet(&'static [u8]);

impl Alphabet {
    pub const ENGLISH: Alphabet = Alphabet(ENGLISH_LETTERS);

    /// English, Dutch, German, French, and Italian or Spanish, in the order in which they are tried.
    ///
    /// A letter that two of the last four share means the same in both, so no game has two readings in
    /// them. The exception is `P`, which is Dutch for a knight and only a borrowed pawn in German.
    pub const ALL: [Alphabet; 5] = [
        Alphabet::ENGLISH,
        Alphabet(b"KDTLP"),
        Alphabet(b"KDTLSP"),
        Alphabet(b"RDTFCP"),
        Alphabet(b"RDTACP"),
    ];

    fn to_english(self, letter: u8) -> Option<u8> {
        self.0.iter().position(|&own| own == letter).map(|index| ENGLISH_LETTERS[index])
    }
}

/// A choice, a move or a push in ASCII, without its marks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct StepText {
    bytes: [u8; CAPACITY],
    length: u8,
    pub nag: Option<Nag>,
    /// It was written with a capital for a file.
    pub has_capital_file: bool,
    /// It was written with a small letter for its piece.
    pub has_small_piece: bool,
}

impl StepText {
    /// The step that a word is, in any alphabet.
    pub fn from_word(word: &str) -> Option<StepText> {
        let unmarked = word.trim_end_matches(['+', '#', '!', '?', '.', '†', '‡']);
        let mut step = StepText { nag: suffix_nag(&word[unmarked.len()..]), ..StepText::default() };
        let core = ["e.p", "ep", "ch"].iter().find_map(|end| unmarked.strip_suffix(end)).unwrap_or(unmarked);
        for character in core.trim_end_matches(['+', ':']).chars() {
            match character {
                '(' | ')' | '=' | ' ' => {}
                'X' | '×' => step.push(b'x')?,
                _ if character.is_ascii() => step.push(character as u8)?,
                '♔'..='♟' => {
                    step.push(ENGLISH_LETTERS[(character as usize - '♔' as usize) % 6] | FIGURINE)?
                }
                _ if is_dash(character) => step.push(b'-')?,
                _ if is_invisible(character) => {}
                _ => return None,
            }
        }
        step.lower_files();
        if matches!(step.bytes[0], b'k' | b'q' | b'r' | b'n') {
            step.bytes[0].make_ascii_uppercase();
            step.has_small_piece = true;
        }
        let english =
            step.translated(|letter| Alphabet::ALL.iter().find_map(|one| one.to_english(letter))).ok()?;
        (english.as_move().is_some() || english.as_choice().is_some()).then_some(step)
    }

    /// A quick way to the commonest steps, `e4`, `Nf3`, `exd5` and `Qxf7+`, at the start of some text. Returns
    /// what [`from_word`](StepText::from_word) would, and the word's length.
    pub fn common(text: &[u8]) -> Option<(StepText, usize)> {
        let &[a, b, c, d, e, f, ..] = text else { return None };
        let (length, rest) = match [a, b, c, d] {
            [b'a'..=b'h', b'1'..=b'8', ..] => (2, [c, d]),
            [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h', b'1'..=b'8', _] => (3, [d, e]),
            [b'K' | b'Q' | b'R' | b'B' | b'N' | b'a'..=b'h', b'x', b'a'..=b'h', b'1'..=b'8'] => (4, [e, f]),
            _ => return None,
        };
        let marks = match rest {
            // A promotion may follow.
            [b' ', b'(' | b'='] => return None,
            [b'/' | b',' | b' ' | b'\n', _] => 0,
            [b'+', b' ' | b'\n'] => 1,
            _ => return None,
        };
        let mut bytes = [0; CAPACITY];
        bytes[..4].copy_from_slice(&[a, b, if length > 2 { c } else { 0 }, if length > 3 { d } else { 0 }]);
        Some((StepText { bytes, length, ..StepText::default() }, usize::from(length) + marks))
    }

    fn push(&mut self, byte: u8) -> Option<()> {
        *self.bytes.get_mut(usize::from(self.length))? = byte;
        self.length += 1;
        Some(())
    }

    fn ascii(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    /// Undoes capitals that can only be files, as where a phone has made `E4` of `e4`.
    fn lower_files(&mut self) {
        let last_rank = self.ascii().iter().rposition(u8::is_ascii_digit).unwrap_or(0);
        let is_shouted = last_rank > 0 && self.bytes[last_rank - 1].is_ascii_uppercase();
        for index in 0..last_rank {
            let is_file = match self.bytes[index] {
                b'E' | b'G' | b'H' => true,
                b'A'..=b'F' => is_shouted && (index > 0 || self.bytes[1].is_ascii_digit()),
                _ => false,
            };
            if is_file {
                self.bytes[index].make_ascii_lowercase();
                self.has_capital_file = true;
            }
        }
    }

    /// The pawn's capture that `Bxc4` or `Dxe5` would be with a small letter.
    pub fn as_pawn_capture(mut self) -> Option<StepText> {
        matches!(self.bytes, [b'A'..=b'F', b'x', ..]).then(|| {
            self.bytes[0].make_ascii_lowercase();
            self
        })
    }

    /// The bishop's move that `bxc4` or `bb5` would be with a capital.
    pub fn as_bishop_move(mut self) -> Option<StepText> {
        matches!(self.bytes, [b'b', b'x' | b'a'..=b'h', ..]).then(|| {
            self.bytes[0] = b'B';
            self
        })
    }

    /// The same step in English letters, or else the letter that the alphabet lacks.
    #[inline]
    pub fn in_english(&self, alphabet: Alphabet) -> Result<StepText, char> {
        self.translated(|letter| alphabet.to_english(letter))
    }

    fn translated(mut self, to_english: impl Fn(u8) -> Option<u8>) -> Result<StepText, char> {
        for byte in &mut self.bytes[..usize::from(self.length)] {
            if byte.is_ascii_uppercase() && *byte != b'O' {
                *byte = to_english(*byte).ok_or(char::from(*byte))?;
            }
            *byte &= !FIGURINE;
        }
        Ok(self)
    }

    pub fn as_choice(&self) -> Option<Choice> {
        raw::choice_from_ascii(self.ascii())
    }

    pub fn as_move(&self) -> Option<MoveText> {
        raw::move_from_ascii(self.ascii())
    }

    pub fn as_push(&self) -> Option<PushText> {
        raw::push_from_ascii(self.ascii())
    }

    /// The last square that the step names.
    pub fn destination(&self) -> Option<Square> {
        let rank = self.ascii().iter().rposition(u8::is_ascii_digit)?;
        Square::new(self.bytes[rank.checked_sub(1)?].checked_sub(b'a')?, self.bytes[rank].checked_sub(b'1')?)
    }
}

/// The NAG for the `!` and `?` among some marks. More than two say no more than two.
pub(super) fn suffix_nag(marks: &str) -> Option<Nag> {
    let start = marks.find(['!', '?'])?;
    marks.get(start..start + 2).and_then(Nag::from_symbol).or_else(|| Nag::from_symbol(&marks[start..=start]))
}
