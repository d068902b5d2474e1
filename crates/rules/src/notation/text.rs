//! The syntax of a turn and its steps, in English letters.

use std::{fmt, str::FromStr};

use crate::{CastlingSide, Choice, Role, Square, TurnError, excerpt::quoted};

/// A move as written: SAN, long algebraic or coordinates. Capture and check marks are not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveText(pub(super) MoveShape);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum MoveShape {
    Castling(CastlingSide),
    Plain(PlainMove),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlainMove {
    pub role: Option<Role>,
    pub from_file: Option<u8>,
    pub from_rank: Option<u8>,
    pub capture: bool,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl PlainMove {
    pub fn from(&self) -> Option<Square> {
        Square::new(self.from_file?, self.from_rank?)
    }
}

fn without_marks(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b'+' | b'#' | b'!' | b'?'] = text {
        text = rest;
    }
    text
}

/// Splits off a closing `=Q`, `Q` or `(Q)`.
fn split_promotion(text: &[u8]) -> (&[u8], Option<Role>) {
    let (rest, letter) = match text {
        [rest @ .., b'(', letter, b')'] => (rest, letter),
        [rest @ .., letter] => (rest, letter),
        [] => return (text, None),
    };
    match Role::from_letter(char::from(*letter)) {
        Some(role) => (rest.strip_suffix(b"=").unwrap_or(rest), Some(role)),
        None => (text, None),
    }
}

fn parse_castling(text: &[u8]) -> Option<CastlingSide> {
    if !text.iter().all(|byte| b"Oo0-".contains(byte)) {
        return None;
    }
    match text.iter().filter(|&&byte| byte != b'-').count() {
        2 => Some(CastlingSide::Short),
        3 => Some(CastlingSide::Long),
        _ => None,
    }
}

fn parse_plain(text: &[u8]) -> Option<PlainMove> {
    let (text, promotion) = split_promotion(text);
    let [rest @ .., file, rank] = text else { return None };
    let to = Square::from_ascii(*file, *rank)?;
    let (rest, capture) = match rest {
        [rest @ .., b'x' | b':'] => (rest, true),
        [rest @ .., b'-'] => (rest, false),
        _ => (rest, false),
    };
    let (rest, from_rank) = match rest {
        [rest @ .., rank @ b'1'..=b'8'] => (rest, Some(rank - b'1')),
        _ => (rest, None),
    };
    let (rest, from_file) = match rest {
        // A small b is a bishop only where no b-pawn could be meant.
        [b'b'] if from_rank.is_none() && to.file() > 2 => (rest, None),
        [rest @ .., file @ b'a'..=b'h'] => (rest, Some(file - b'a')),
        _ => (rest, None),
    };
    let role = match rest {
        [] => None,
        [letter] => Some(Role::from_letter(char::from(*letter))?),
        _ => return None,
    };
    Some(PlainMove { role, from_file, from_rank, capture, to, promotion })
}

/// Reads a move, without the cost of an error where the text is none.
pub fn move_from_ascii(text: &[u8]) -> Option<MoveText> {
    let text = without_marks(text);
    let text = without_marks(text.strip_suffix(b"e.p.").or(text.strip_suffix(b"ep")).unwrap_or(text));
    let shape =
        parse_plain(text).map(MoveShape::Plain).or_else(|| parse_castling(text).map(MoveShape::Castling));
    shape.map(MoveText)
}

impl FromStr for MoveText {
    type Err = TurnError;

    fn from_str(text: &str) -> Result<MoveText, TurnError> {
        move_from_ascii(text.trim().as_bytes()).ok_or_else(|| unreadable(text))
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = match self.0 {
            MoveShape::Castling(CastlingSide::Short) => return f.write_str("O-O"),
            MoveShape::Castling(CastlingSide::Long) => return f.write_str("O-O-O"),
            MoveShape::Plain(plain) => plain,
        };
        let prefix = [
            plain.role.map(Role::letter),
            plain.from_file.map(|file| char::from(b'a' + file)),
            plain.from_rank.map(|rank| char::from(b'1' + rank)),
            plain.capture.then_some('x'),
        ];
        prefix.into_iter().flatten().try_for_each(|character| write!(f, "{character}"))?;
        write!(f, "{}", plain.to)?;
        plain.promotion.map_or(Ok(()), |role| write!(f, "={}", role.letter()))
    }
}

/// A push as written: `f6`, `f7f6`, `Pf7-f6`, or with the owner's choice, `e1=Q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PushText {
    pub(super) from: Option<Square>,
    pub(super) to: Square,
    owners_choice: Option<Role>,
}

impl PushText {
    /// The choice written on this push. It is a step of the next turn.
    pub fn owners_choice(&self) -> Option<Choice> {
        Some(Choice { square: self.to, role: self.owners_choice? })
    }
}

/// Reads a push, without the cost of an error where the text is none.
pub fn push_from_ascii(text: &[u8]) -> Option<PushText> {
    let plain = parse_plain(without_marks(text))?;
    let is_pawn = matches!(plain.role, None | Some(Role::Pawn));
    let whole_squares = plain.from_file.is_some() == plain.from_rank.is_some();
    (is_pawn && whole_squares).then(|| PushText {
        from: plain.from(),
        to: plain.to,
        owners_choice: plain.promotion,
    })
}

impl FromStr for PushText {
    type Err = TurnError;

    fn from_str(text: &str) -> Result<PushText, TurnError> {
        push_from_ascii(text.trim().as_bytes())
            .ok_or_else(|| TurnError::UnreadablePush { text: quoted(text) })
    }
}

/// Reads `Q@e1`, without the cost of an error where the text is no choice.
pub fn choice_from_ascii(text: &[u8]) -> Option<Choice> {
    let &[letter, b'@', file, rank] = without_marks(text) else { return None };
    Some(Choice { square: Square::from_ascii(file, rank)?, role: Role::from_letter(char::from(letter))? })
}

impl FromStr for Choice {
    type Err = TurnError;

    fn from_str(text: &str) -> Result<Choice, TurnError> {
        choice_from_ascii(text.trim().as_bytes())
            .ok_or_else(|| TurnError::UnreadableChoice { text: quoted(text) })
    }
}

/// A turn as written, in either form: its steps, separated by slashes, commas or spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TurnText {
    /// A leading choice, such as `Q@e1`.
    pub choice: Option<Choice>,
    /// The move.
    pub mv: Option<MoveText>,
    /// The push.
    pub push: Option<PushText>,
}

impl TurnText {
    /// A turn from steps that were read apart.
    pub const fn new(choice: Option<Choice>, mv: Option<MoveText>, push: Option<PushText>) -> TurnText {
        TurnText { choice, mv, push }
    }
}

impl FromStr for TurnText {
    type Err = TurnError;

    fn from_str(text: &str) -> Result<TurnText, TurnError> {
        let is_separator = |character: char| matches!(character, '/' | ',') || character.is_whitespace();
        let mut steps = text.split(is_separator).filter(|step| !matches!(*step, "" | "push")).peekable();
        let choice = steps.peek().and_then(|step| choice_from_ascii(step.as_bytes()));
        steps.next_if(|_| choice.is_some());
        let mv = steps.next().map(|step| move_from_ascii(step.as_bytes()).ok_or_else(|| unreadable(text)));
        let turn = TurnText { choice, mv: mv.transpose()?, push: steps.next().map(str::parse).transpose()? };
        if turn == TurnText::default() || steps.next().is_some() { Err(unreadable(text)) } else { Ok(turn) }
    }
}

fn unreadable(text: &str) -> TurnError {
    TurnError::Unreadable { text: quoted(text) }
}
