use std::{fmt, hash};

use crate::{
    AfterMove, Bitboard, Board, Choice, Color, Move, Push, Role, Square, Turn, TurnError, Variant,
    castling::Castling, zobrist,
};

/// A position between two turns, or after a choice.
///
/// It may be a finished game: see [`outcome`](Position::outcome). The methods here do not stop at a
/// draw by rule, so play on a [`Game`](crate::Game) where those matter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) castling: Bitboard,
    pub(crate) fullmoves: u32,
    pub(crate) halfmoves: u16,
    pub(crate) en_passant: Option<Square>,
    pub(crate) side_to_move: Color,
    pub(crate) variant: Variant,
}

impl Position {
    /// Where the pieces stand.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules in force.
    #[inline(always)]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The rooks that may still castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling
    }

    /// The square on which the side to move can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The number of turns since the last capture, pawn move or push.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmoves.into()
    }

    /// The move number, which starts at 1 and grows after Black's turn.
    pub fn move_number(&self) -> u32 {
        self.fullmoves
    }

    /// A Zobrist key of the pieces, the side to move, the castling rights and the en passant square.
    /// Its value may differ between versions of this crate.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.board.key() ^ zobrist::state(self.side_to_move, self.castling, self.en_passant)
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.board.checkers(self.side_to_move).any()
    }

    /// Whether the side that has just pushed stands in check, and so has lost.
    #[inline(always)]
    pub fn is_self_check(&self) -> bool {
        self.board.checkers(!self.side_to_move).any()
    }

    /// The square of the pawn for which the side to move must choose a piece before moving.
    pub fn pending_choice(&self) -> Option<Square> {
        self.pushed_to_last_rank().filter(|_| !self.is_self_check())
    }

    #[inline(always)]
    pub(crate) fn pushed_to_last_rank(&self) -> Option<Square> {
        (self.board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).first()
    }

    /// Whether the balanced rule leaves the coming turn without a push.
    #[inline(always)]
    pub fn balanced_rule_applies(&self) -> bool {
        self.variant.is_balanced()
            && self.fullmoves == 1
            && self.side_to_move == Color::White
            && self.board.pieces(Color::White, Role::Pawn) == Bitboard::rank(1)
            && self.board.pieces(Color::Black, Role::Pawn) == Bitboard::rank(6)
    }

    /// What a legal move captures.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        if mv.is_en_passant() {
            Some(Role::Pawn)
        } else if mv.is_castling() {
            None
        } else {
            self.board.role_at(mv.to())
        }
    }

    /// Makes the pending choice. The same side is still to move, unless the choice ends the game.
    pub fn choose(&self, role: Role) -> Result<Position, TurnError> {
        let square = self.pending_choice().ok_or(TurnError::NoChoice)?;
        if !Role::PROMOTIONS.contains(&role) {
            return Err(TurnError::CannotBecome { role });
        }
        Ok(self.choose_unchecked(Choice { square, role }))
    }

    #[inline(always)]
    pub(crate) fn choose_unchecked(&self, choice: Choice) -> Position {
        let mut next = *self;
        next.board.take(self.side_to_move, Role::Pawn, choice.square);
        next.board.put(self.side_to_move, choice.role, choice.square);
        next
    }

    pub(crate) fn play_choice(&self, choice: Choice) -> Result<Position, TurnError> {
        match self.pending_choice() {
            Some(square) if square != choice.square => Err(TurnError::ChoiceNeeded { square }),
            _ => self.choose(choice.role),
        }
    }

    /// Fails unless the next step is a move.
    pub(crate) fn expect_move(&self) -> Result<(), TurnError> {
        match self.pushed_to_last_rank() {
            _ if self.is_self_check() => Err(TurnError::GameOver),
            Some(square) => Err(TurnError::ChoiceNeeded { square }),
            None => Ok(()),
        }
    }

    /// Makes the move of a turn. The push is still to come.
    pub fn play_move(&self, mv: Move) -> Result<AfterMove, TurnError> {
        self.expect_move()?;
        if !self.is_legal_move(&self.guard(), mv) {
            return Err(TurnError::IllegalMove { text: mv.to_string() });
        }
        Ok(self.play_move_unchecked(mv))
    }

    #[inline(always)]
    pub(crate) fn play_move_unchecked(&self, mv: Move) -> AfterMove {
        let (us, from, to) = (self.side_to_move, mv.from(), mv.to());
        let role = self.board.role_at(from).unwrap_or(Role::Pawn);
        let mut next = *self;
        next.side_to_move = !us;
        next.en_passant = None;
        next.halfmoves = if role == Role::Pawn { 0 } else { self.halfmoves.saturating_add(1) };
        next.fullmoves = self.fullmoves.saturating_add(us.index() as u32);
        next.castling &= !if role == Role::King { Bitboard::rank(us.pick(0, 7)) } else { Bitboard::of(from) };
        next.castling &= !Bitboard::of(to);
        next.board.take(us, role, from);
        if mv.is_castling() {
            let castling = Castling::of_move(self.variant, us, mv);
            next.board.take(us, Role::Rook, castling.rook);
            next.board.put(us, Role::Rook, castling.rook_to);
            next.board.put(us, Role::King, castling.king_to);
        } else {
            if let Some(captured) = self.board.role_at(to) {
                next.board.take(!us, captured, to);
                next.halfmoves = 0;
            } else if mv.is_en_passant() {
                next.board.take(!us, Role::Pawn, to.forward(!us));
            } else if role == Role::Pawn && from.index() ^ to.index() == 16 && self.variant.has_en_passant() {
                next.en_passant = Some(from.forward(us));
            }
            next.board.put(us, mv.promotion().unwrap_or(role), to);
        }
        let pushes =
            if self.balanced_rule_applies() { Bitboard::EMPTY } else { next.board.pushable_pawns(!us) };
        AfterMove::new(next, pushes)
    }

    /// Plays a whole turn.
    pub fn play(&self, turn: Turn) -> Result<Position, TurnError> {
        let chosen = turn.choice().map_or(Ok(*self), |choice| self.play_choice(choice))?;
        let Some(mv) = turn.mv() else {
            return if chosen.legal_moves().is_empty() { Ok(chosen) } else { Err(TurnError::MoveNeeded) };
        };
        let moved = chosen.play_move(mv)?;
        match turn.push() {
            Some(push) if Push::new(!self.side_to_move, push.from()) == Some(push) => moved.push(push.from()),
            Some(push) => Err(TurnError::NoPawnToPush { owner: !self.side_to_move, to: push.to() }),
            None => moved.skip_push().map_err(|_| chosen.push_needed(mv, &moved)),
        }
    }

    /// Whether a legal turn loses on the spot: its push is a losing one, or its choice leaves the chooser mated.
    pub fn loses_at_once(&self, turn: Turn) -> bool {
        let Ok(chosen) = turn.choice().map_or(Ok(*self), |choice| self.play_choice(choice)) else {
            return false;
        };
        match (turn.mv(), turn.push()) {
            (Some(mv), Some(push)) => {
                chosen.play_move(mv).is_ok_and(|moved| moved.losing_pushes().contains(push.from()))
            }
            (Some(_), None) => false,
            (None, _) => chosen.is_check() && !chosen.is_self_check(),
        }
    }

    /// Calls `visit` with every legal turn and the position that it leads to, without allocating.
    pub fn for_each_turn(&self, mut visit: impl FnMut(Turn, &Position)) {
        let Some(square) = self.pending_choice() else {
            self.visit_moves_and_pushes(None, &mut visit);
            return;
        };
        for role in Role::PROMOTIONS {
            let choice = Choice { square, role };
            let chosen = self.choose_unchecked(choice);
            if !chosen.visit_moves_and_pushes(Some(choice), &mut visit) {
                visit(Turn::final_choice(choice), &chosen);
            }
        }
    }

    /// Returns whether there was a move.
    fn visit_moves_and_pushes(
        &self,
        choice: Option<Choice>,
        visit: &mut impl FnMut(Turn, &Position),
    ) -> bool {
        let moves = self.legal_moves();
        for &mv in moves.iter() {
            let moved = self.play_move_unchecked(mv);
            if moved.pushes().is_empty() {
                visit(Turn::new(choice, mv, None), &moved.finish_unchecked(None));
            }
            for pawn in moved.pushes() {
                let push = Push::new(!self.side_to_move, pawn);
                visit(Turn::new(choice, mv, push), &moved.finish_unchecked(Some(pawn)));
            }
        }
        !moves.is_empty()
    }

    /// Every legal turn, those that lose by self-check included.
    pub fn legal_turns(&self) -> Vec<Turn> {
        let mut turns = Vec::new();
        self.for_each_turn(|turn, _| turns.push(turn));
        turns
    }

    /// The same board with the other side to move, for asking what that side threatens. There is none
    /// while a king is in check or a choice is pending.
    pub fn passed(&self) -> Option<Position> {
        (self.expect_move().is_ok() && !self.is_check()).then(|| self.pass_unchecked())
    }

    #[inline(always)]
    pub(crate) fn pass_unchecked(&self) -> Position {
        let fullmoves = self.fullmoves.saturating_add(self.side_to_move.index() as u32);
        Position { side_to_move: !self.side_to_move, en_passant: None, fullmoves, ..*self }
    }
}

impl hash::Hash for Position {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.fen(), self.variant)
    }
}
