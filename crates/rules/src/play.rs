//! Playing steps and turns on a position.

use crate::{AfterMove, Bitboard, Choice, Move, Position, Push, Role, Turn, TurnError, castling::Castling};

impl Position {
    /// Makes the pending choice. The same side is still to move, unless the choice ends the game.
    ///
    /// # Errors
    ///
    /// No choice is pending, or a pawn cannot become this role.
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

    /// The position in which a turn with this [`choice`](Turn::choice), or with none, makes its move.
    ///
    /// # Errors
    ///
    /// There is a choice, and it is not a legal one here.
    pub fn after_choice(&self, choice: Option<Choice>) -> Result<Position, TurnError> {
        let Some(choice) = choice else { return Ok(*self) };
        match self.pending_choice() {
            Some(square) if square != choice.square => Err(TurnError::ChoiceNeeded { square }),
            _ => self.choose(choice.role),
        }
    }

    /// The middle of a turn, if it has a move and is legal up to there.
    pub fn after_move(&self, turn: Turn) -> Option<AfterMove> {
        self.after_choice(turn.choice()).ok()?.play_move(turn.mv()?).ok()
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
    ///
    /// # Errors
    ///
    /// The move is not legal, a choice must come first, or the game is lost by self-check.
    pub fn play_move(&self, mv: Move) -> Result<AfterMove, TurnError> {
        self.expect_legal(mv)?;
        Ok(self.play_move_unchecked(mv))
    }

    fn expect_legal(&self, mv: Move) -> Result<(), TurnError> {
        self.expect_move()?;
        let is_legal = self.is_legal_move(&self.check_info(), mv);
        if is_legal { Ok(()) } else { Err(TurnError::IllegalMove { text: mv.to_string() }) }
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
    ///
    /// # Errors
    ///
    /// A step is not legal, or one that is due is missing.
    pub fn play(&self, turn: Turn) -> Result<Position, TurnError> {
        // A position is large, and copies of it would take most of the time.
        let chosen = match turn.choice() {
            None => self,
            choice => &self.after_choice(choice)?,
        };
        let Some(mv) = turn.mv() else {
            return if chosen.legal_moves().is_empty() { Ok(*chosen) } else { Err(TurnError::MoveNeeded) };
        };
        chosen.expect_legal(mv)?;
        let (moved, owner) = (chosen.play_move_unchecked(mv), !self.side_to_move);
        match turn.push() {
            Some(push) if push.owner() != owner => Err(TurnError::NoPawnToPush { owner, to: push.to() }),
            Some(push) if !moved.pushes().contains(push.from()) => Err(moved.why_not_pushable(push.from())),
            None if moved.pushes().any() => Err(chosen.push_needed(mv, &moved)),
            push => Ok(moved.finish_unchecked(push.map(Push::from))),
        }
    }

    /// Whether a legal turn loses on the spot: its push is a losing one, or its choice leaves the chooser mated.
    pub fn loses_at_once(&self, turn: Turn) -> bool {
        let Ok(chosen) = self.after_choice(turn.choice()) else {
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

    /// Every legal turn, those that lose by self-check included. Their order is not promised.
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
