use crate::{Bitboard, Board, Color, Position, Push, Role, Square, TurnError, attacks};

/// The middle of a turn: the move is made and the push is not.
///
/// A set of pushes is a [`Bitboard`] of the squares on which the pawns stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AfterMove {
    /// Already has the opponent to move. Its en passant square is not judged yet.
    position: Position,
    pushes: Bitboard,
}

impl AfterMove {
    #[inline(always)]
    pub(crate) fn new(position: Position, pushes: Bitboard) -> AfterMove {
        AfterMove { position, pushes }
    }

    /// Where the pieces stand.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// The side that has moved, and now pushes.
    #[inline(always)]
    pub fn mover(&self) -> Color {
        !self.position.side_to_move
    }

    /// The enemy pawns that can be pushed. Where there is none, the push is skipped.
    #[inline(always)]
    pub fn pushes(&self) -> Bitboard {
        self.pushes
    }

    /// The pushes that leave the mover's own king in check, and so lose at once.
    #[inline(always)]
    pub fn self_checks(&self) -> Bitboard {
        let (us, king) = (self.mover(), self.board().king(self.mover()));
        let (_, blockers) = self.board().slider_checks_and_blockers(us);
        // A pawn on the king's file stays in the way.
        self.pushes & (attacks::pawn(us, king).ahead(us) | blockers & !Bitboard::file(king.file()))
    }

    /// The pushes that lose: the self-checks, and those to the last rank where one of the owner's
    /// choices gives check.
    #[inline(always)]
    pub fn losing_pushes(&self) -> Bitboard {
        let (us, board) = (self.mover(), self.board());
        let king = board.king(us);
        let mut losing = self.self_checks();
        for pawn in self.pushes & Bitboard::rank(us.pick(1, 6)) {
            let checking_squares = attacks::queen(king, board.occupied() ^ pawn) | attacks::knight(king);
            if checking_squares.contains(pawn.forward(!us)) {
                losing |= pawn;
            }
        }
        losing
    }

    /// The pushes that do not lose.
    #[inline(always)]
    pub fn safe_pushes(&self) -> Bitboard {
        self.pushes & !self.losing_pushes()
    }

    /// Whether there is a push to make, and every one loses.
    pub fn every_push_loses(&self) -> bool {
        self.pushes.any() && self.losing_pushes() == self.pushes
    }

    /// The push of the pawn on a square, if it can be pushed.
    pub fn push_of(&self, pawn: Square) -> Option<Push> {
        Push::new(!self.mover(), pawn).filter(|_| self.pushes.contains(pawn))
    }

    /// Ends the turn by pushing the pawn on a square.
    ///
    /// # Errors
    ///
    /// The square is not among the [`pushes`](AfterMove::pushes).
    pub fn push(&self, pawn: Square) -> Result<Position, TurnError> {
        if self.pushes.contains(pawn) {
            Ok(self.finish_unchecked(Some(pawn)))
        } else {
            Err(self.why_not_pushable(pawn))
        }
    }

    pub(crate) fn why_not_pushable(&self, square: Square) -> TurnError {
        let owner = !self.mover();
        if self.board().pushable_pawns(owner).contains(square) {
            TurnError::BalancedRule
        } else if self.board().pieces(owner, Role::Pawn).contains(square) {
            TurnError::PawnBlocked { square }
        } else {
            TurnError::NotTheirPawn { owner, square }
        }
    }

    /// Ends a turn in which no push is possible.
    ///
    /// # Errors
    ///
    /// A push is possible.
    pub fn skip_push(&self) -> Result<Position, TurnError> {
        if self.pushes.is_empty() {
            Ok(self.finish_unchecked(None))
        } else {
            Err(TurnError::PushNeeded { text: "the move".into(), targets: self.push_targets() })
        }
    }

    pub(crate) fn push_targets(&self) -> Bitboard {
        self.pushes.ahead(!self.mover())
    }

    #[inline(always)]
    pub(crate) fn finish_unchecked(&self, pushed: Option<Square>) -> Position {
        let mut next = self.position;
        if let Some(pawn) = pushed {
            let owner = next.side_to_move;
            next.board.take(owner, Role::Pawn, pawn);
            next.board.put(owner, Role::Pawn, pawn.forward(owner));
            next.halfmoves = 0;
        }
        next.drop_idle_en_passant();
        next
    }
}
