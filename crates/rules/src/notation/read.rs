//! Finds the legal step or turn that some text means, or the reason why there is none.

use super::{
    MoveText, PushText, TurnText,
    text::{MoveShape, PlainMove},
};
use crate::{
    AfterMove, Bitboard, Move, MoveList, Position, Push, Role, Turn, TurnError, castling::Castling,
    movegen::Guard,
};

impl Position {
    /// The legal turn that `text` means, in either form.
    pub fn parse_turn(&self, text: &str) -> Result<Turn, TurnError> {
        let text: TurnText = text.parse()?;
        let turn = self.find_turn(&text)?;
        match text.push.and_then(|push| push.owners_choice()) {
            Some(_) => Err(TurnError::ChoiceIsTheOwners),
            None => Ok(turn),
        }
    }

    /// The legal turn that `text` means. A choice written on its push is left for the next turn.
    pub fn find_turn(&self, text: &TurnText) -> Result<Turn, TurnError> {
        let chosen = text.choice.map_or(Ok(*self), |choice| self.play_choice(choice))?;
        let Some(move_text) = &text.mv else {
            let ends_game = |_: &_| text.push.is_none() && chosen.legal_moves().is_empty();
            return text.choice.filter(ends_game).map(Turn::final_choice).ok_or(TurnError::MoveNeeded);
        };
        let mv = chosen.find_move(move_text)?;
        let moved = chosen.play_move_unchecked(mv);
        match &text.push {
            Some(push_text) => Ok(Turn::new(text.choice, mv, Some(moved.find_push(push_text)?))),
            None if moved.pushes().is_empty() => Ok(Turn::new(text.choice, mv, None)),
            None => Err(chosen.push_needed(mv, &moved)),
        }
    }

    pub(crate) fn push_needed(&self, mv: Move, moved: &AfterMove) -> TurnError {
        TurnError::PushNeeded { text: self.move_text(mv).to_string(), targets: moved.push_targets() }
    }

    /// The one legal move that fits `text`.
    pub fn find_move(&self, text: &MoveText) -> Result<Move, TurnError> {
        self.expect_move()?;
        let found = match text.0 {
            MoveShape::Castling(side) => self.castlings().find(|&mv| self.castling_side(mv) == Some(side)),
            MoveShape::Plain(plain) => {
                let moves = self.moves_fitting(&self.guard(), &plain);
                let mut fitting =
                    moves.iter().filter(|mv| !mv.is_castling() && mv.promotion() == plain.promotion);
                match (fitting.next(), fitting.next()) {
                    (Some(&mv), None) => Some(mv),
                    (Some(first), Some(second)) => {
                        let moves = [first, second].into_iter().chain(fitting);
                        let moves = moves.map(|&mv| self.move_text(mv).to_string()).collect();
                        return Err(TurnError::AmbiguousMove { text: text.to_string(), moves });
                    }
                    (None, _) => self.castling_by_squares(&plain),
                }
            }
        };
        found.ok_or_else(|| self.why_not(text))
    }

    fn castlings(&self) -> impl Iterator<Item = Move> {
        let king = self.board.king(self.side_to_move);
        self.legal_moves_between(king.into(), Bitboard::FULL).into_iter().filter(|mv| mv.is_castling())
    }

    /// Castling written as the king's square, then its rook's or its own destination.
    fn castling_by_squares(&self, plain: &PlainMove) -> Option<Move> {
        let from = plain
            .from()
            .filter(|_| matches!(plain.role, None | Some(Role::King)) && plain.promotion.is_none())?;
        let squares = |mv| Castling::of_move(self.variant, self.side_to_move, mv);
        let two_or_more_away = from.file().abs_diff(plain.to.file()) > 1;
        let castlings = || self.castlings().filter(|mv| mv.from() == from);
        castlings()
            .find(|&mv| squares(mv).rook == plain.to)
            .or_else(|| castlings().find(|&mv| squares(mv).king_to == plain.to && two_or_more_away))
    }

    fn moves_fitting(&self, guard: &Guard, plain: &PlainMove) -> MoveList {
        let (role, file) = match (plain.role, plain.from()) {
            (None, Some(from)) => (self.board.role_at(from).unwrap_or(Role::Pawn), plain.from_file),
            // A pawn's capture always names the file that it comes from, or has a capture mark.
            (None | Some(Role::Pawn), _) if !plain.capture => {
                (Role::Pawn, plain.from_file.or(Some(plain.to.file())))
            }
            (role, _) => (role.unwrap_or(Role::Pawn), plain.from_file),
        };
        let mut from = self.board.by_role(role)
            & file.map_or(Bitboard::FULL, Bitboard::file)
            & plain.from_rank.map_or(Bitboard::FULL, Bitboard::rank);
        if role == Role::Pawn && file.is_none() {
            from &= !Bitboard::file(plain.to.file());
        }
        let mut moves = MoveList::default();
        self.generate(guard, from, plain.to.into(), &mut moves);
        moves
    }

    fn why_not(&self, written: &MoveText) -> TurnError {
        let (text, color) = (written.to_string(), self.side_to_move);
        let plain = match written.0 {
            _ if !self.has_move() => return TurnError::GameOver,
            MoveShape::Castling(_) => return TurnError::CannotCastle { text, color },
            MoveShape::Plain(plain) => plain,
        };
        if let Some(mv) = self.moves_fitting(&self.guard(), &plain).first() {
            return match (mv.promotion(), plain.promotion) {
                (Some(_), None) => TurnError::PromotionNeeded { text },
                (Some(_), Some(role)) => TurnError::CannotBecome { role },
                (None, _) => TurnError::IllegalMove { text },
            };
        }
        if let Some(from) = plain.from().filter(|&from| !self.board.by_color(color).contains(from)) {
            return TurnError::NoPieceThere { text, color, from };
        }
        let role = plain.role.or_else(|| self.board.role_at(plain.from()?)).unwrap_or(Role::Pawn);
        let unguarded = Guard { checkers: Bitboard::EMPTY, shields: Bitboard::EMPTY, ..self.guard() };
        let king_steps = crate::attacks::king(unguarded.king) & !self.board.by_color(color);
        if role == Role::King && king_steps.contains(plain.to)
            || self.moves_fitting(&unguarded, &plain).iter().any(|mv| !mv.is_castling())
        {
            TurnError::KingInCheck { text, color }
        } else if plain.role.is_some() && (plain.from_file.is_some() || plain.from_rank.is_some())
            || plain.from().is_some()
        {
            TurnError::IllegalMove { text }
        } else {
            TurnError::NoPieceReaches { text, color, role, to: plain.to }
        }
    }
}

impl AfterMove {
    /// The legal push that `text` means.
    pub fn find_push(&self, text: &PushText) -> Result<Push, TurnError> {
        let (owner, to) = (!self.mover(), text.to);
        let pawns = self.board().pieces(owner, Role::Pawn);
        let behind = to.ahead(!owner).filter(|&square| pawns.contains(square));
        let pawn = match text.from {
            Some(from) if !pawns.contains(from) => {
                return Err(TurnError::NotTheirPawn { owner, square: from });
            }
            Some(from) if Some(from) != behind => return Err(TurnError::NotOneStep { from, to }),
            _ => behind.ok_or(TurnError::NoPawnToPush { owner, to })?,
        };
        match self.push_of(pawn) {
            Some(push) if text.owners_choice().is_none() || push.reaches_last_rank() => Ok(push),
            Some(_) => Err(TurnError::NoChoice),
            None => Err(self.why_not_pushable(pawn)),
        }
    }
}
