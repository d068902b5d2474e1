use std::num::NonZeroU16;

use crate::{Color, Role, Square};

/// The step in which a pawn that the opponent pushed to its last rank becomes a piece. It displays and
/// parses as `Q@e1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Choice {
    /// Where the pawn stands.
    pub square: Square,
    /// What it becomes.
    pub role: Role,
}

/// The orthodox step of a turn. It displays in coordinate form.
///
/// A move comes from a position: see [`legal_moves`](crate::Position::legal_moves) and
/// [`parse_move`](crate::Position::parse_move).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

// The four bits above the two squares. None is zero, so neither is a move.
const PLAIN: u16 = 1;
const EN_PASSANT: u16 = 2;
const CASTLING: u16 = 3;
const PROMOTION: u16 = 4;

impl Move {
    #[inline(always)]
    fn pack(from: Square, to: Square, kind: u16) -> Move {
        let bits = from.index() as u16 | (to.index() as u16) << 6 | kind << 12;
        Move(NonZeroU16::new(bits).unwrap_or(NonZeroU16::MAX))
    }

    #[inline(always)]
    pub(crate) fn plain(from: Square, to: Square) -> Move {
        Move::pack(from, to, PLAIN)
    }

    #[inline(always)]
    pub(crate) fn en_passant(from: Square, to: Square) -> Move {
        Move::pack(from, to, EN_PASSANT)
    }

    #[inline(always)]
    pub(crate) fn castling(from: Square, to: Square) -> Move {
        Move::pack(from, to, CASTLING)
    }

    #[inline(always)]
    pub(crate) fn promoting(from: Square, to: Square, role: Role) -> Move {
        Move::pack(from, to, PROMOTION + role.index() as u16 - 1)
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Move> {
        Some(Move(NonZeroU16::new(bits)?))
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u16 {
        self.0.get()
    }

    #[inline(always)]
    fn kind(self) -> u16 {
        self.bits() >> 12
    }

    /// The square that the piece leaves; in castling, the king's.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square::wrapping(self.bits() as u8)
    }

    /// The square that the piece reaches. Castling names the king's, or in the 960 variants the
    /// square that the rook leaves.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::wrapping((self.bits() >> 6) as u8)
    }

    /// What the pawn becomes, if the move promotes one.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        match self.kind() {
            4 => Some(Role::Knight),
            5 => Some(Role::Bishop),
            6 => Some(Role::Rook),
            7 => Some(Role::Queen),
            _ => None,
        }
    }

    /// Whether the move captures en passant.
    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.kind() == EN_PASSANT
    }

    /// Whether the move castles.
    #[inline(always)]
    pub fn is_castling(self) -> bool {
        self.kind() == CASTLING
    }

    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.kind() == PLAIN
    }
}

/// The step in which an enemy pawn advances one square. It displays in coordinate form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Push {
    from: Square,
    owner: Color,
}

impl Push {
    /// The push of `owner`'s pawn on `from`, unless that is a back rank.
    #[inline(always)]
    pub fn new(owner: Color, from: Square) -> Option<Push> {
        (1..7).contains(&from.rank()).then_some(Push { from, owner })
    }

    /// The side whose pawn is pushed.
    pub fn owner(self) -> Color {
        self.owner
    }

    /// The square that the pawn leaves.
    #[inline(always)]
    pub fn from(self) -> Square {
        self.from
    }

    /// The square that the pawn lands on.
    #[inline(always)]
    pub fn to(self) -> Square {
        self.from.forward(self.owner)
    }

    /// Whether the pawn lands on its last rank, so that its owner has a choice to make.
    #[inline(always)]
    pub fn reaches_last_rank(self) -> bool {
        self.from.relative_rank(self.owner) == 6
    }
}

/// Everything that one player does before the other acts. It displays in coordinate form, such as
/// `e2e4,f7f6` or `Q@e1,e1e4,a2a3`.
///
/// Text means a turn only in a position: see [`parse_turn`](crate::Position::parse_turn).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    choice: Option<Choice>,
    mv: Option<Move>,
    push: Option<Push>,
}

impl Turn {
    /// A turn with a move. Whether it is legal is for [`Position::play`](crate::Position::play) to say.
    #[inline(always)]
    pub const fn new(choice: Option<Choice>, mv: Move, push: Option<Push>) -> Turn {
        Turn { choice, mv: Some(mv), push }
    }

    /// A turn that is a choice alone, because the choice ends the game.
    #[inline(always)]
    pub const fn final_choice(choice: Choice) -> Turn {
        Turn { choice: Some(choice), mv: None, push: None }
    }

    /// The choice, if the opponent had pushed a pawn to its last rank.
    #[inline(always)]
    pub const fn choice(self) -> Option<Choice> {
        self.choice
    }

    /// The move, unless the choice ended the game.
    #[inline(always)]
    pub const fn mv(self) -> Option<Move> {
        self.mv
    }

    /// The push, unless it was skipped.
    #[inline(always)]
    pub const fn push(self) -> Option<Push> {
        self.push
    }
}
