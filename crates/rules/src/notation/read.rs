//! Finds the legal step or turn that some text means, or the reason why there is none.

use super::{
    MoveText, PushText, TurnText,
    text::{MoveShape, PlainMove},
};
use crate::{
    AfterMove, Bitboard, Move, MoveList, Position, Push, Role, Square, Turn, TurnError, attacks,
    castling::Castling, movegen::CheckInfo,
};

impl Position {
    /// The legal turn that `text` means, in either form.
    ///
    /// # Errors
    ///
    /// The text cannot be read, or does not mean exactly one legal turn.
    pub fn parse_turn(&self, text: &str) -> Result<Turn, TurnError> {
        let text: TurnText = text.parse()?;
        let turn = self.find_turn(&text)?;
        match text.push.and_then(|push| push.owners_choice()) {
            Some(_) => Err(TurnError::ChoiceIsTheOwners),
            None => Ok(turn),
        }
    }

    /// The legal turn that `text` means. A choice written on its push is left for the next turn.
    ///
    /// # Errors
    ///
    /// No legal turn fits, or several do.
    pub fn find_turn(&self, text: &TurnText) -> Result<Turn, TurnError> {
        let chosen = self.after_choice(text.choice)?;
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
        TurnError::PushNeeded { text: self.san(mv).to_string(), targets: moved.push_targets() }
    }

    /// The legal move that `text` means, in SAN or in coordinates.
    ///
    /// # Errors
    ///
    /// The text cannot be read, or does not mean exactly one legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move, TurnError> {
        self.find_move(&text.parse()?)
    }

    /// The one legal move that fits `text`.
    ///
    /// # Errors
    ///
    /// No legal move fits, or several do.
    pub fn find_move(&self, text: &MoveText) -> Result<Move, TurnError> {
        self.expect_move()?;
        let found = match text.0 {
            MoveShape::Castling(side) => self.castlings().find(|&mv| self.castling_side(mv) == Some(side)),
            MoveShape::Plain(plain) => {
                let moves = self.moves_fitting(&self.check_info(), &plain);
                let mut fitting =
                    moves.iter().filter(|mv| !mv.is_castling() && mv.promotion() == plain.promotion);
                match (fitting.next(), fitting.next()) {
                    (Some(&mv), None) => Some(mv),
                    (Some(first), Some(second)) => {
                        let moves = [first, second].into_iter().chain(fitting);
                        let moves = moves.map(|&mv| self.san(mv).to_string()).collect();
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

    /// The role that a move means, and our pieces that fit what it says of its start.
    fn movers(&self, plain: &PlainMove) -> (Role, Bitboard) {
        let (role, file) = match (plain.role, plain.from()) {
            (None, Some(from)) => (self.board.role_at(from).unwrap_or(Role::Pawn), plain.from_file),
            // A pawn's capture always names the file that it comes from, or has a capture mark.
            (None | Some(Role::Pawn), _) if !plain.capture => {
                (Role::Pawn, plain.from_file.or(Some(plain.to.file())))
            }
            (role, _) => (role.unwrap_or(Role::Pawn), plain.from_file),
        };
        let mut from = self.board.pieces(self.side_to_move, role)
            & file.map_or(Bitboard::FULL, Bitboard::file)
            & plain.from_rank.map_or(Bitboard::FULL, Bitboard::rank);
        if role == Role::Pawn && file.is_none() {
            from &= !Bitboard::file(plain.to.file());
        }
        (role, from)
    }

    fn moves_fitting(&self, checks: &CheckInfo, plain: &PlainMove) -> MoveList {
        let mut moves = MoveList::default();
        self.generate(checks, self.movers(plain).1, plain.to.into(), &mut moves);
        moves
    }

    /// The squares that must be empty for a move, if the piece could make it on an empty board.
    fn path(&self, role: Role, from: Square, to: Square) -> Option<Bitboard> {
        let color = self.side_to_move;
        if role != Role::Pawn {
            let reaches = attacks::piece(color, role, from, Bitboard::EMPTY).contains(to);
            return reaches.then(|| attacks::between(from, to));
        }
        let one = Bitboard::of(from).ahead(color);
        let path =
            if from.relative_rank(color) == 1 && !one.contains(to) { one | one.ahead(color) } else { one };
        path.contains(to).then_some(path)
    }

    /// Names our own piece on the move's last square, or the first piece in the way of its only mover.
    fn obstacle(&self, plain: &PlainMove, text: &str) -> Option<TurnError> {
        let (text, color, to) = (text.into(), self.side_to_move, plain.to);
        if let Some(own) = self.board.piece_at(to).filter(|piece| piece.color == color) {
            let king = self.board.king(color);
            let is_castling = plain.from() == Some(king)
                && own.role == Role::Rook
                && to.rank() == king.rank()
                && to.file().abs_diff(king.file()) > 1;
            return Some(if is_castling {
                TurnError::CannotCastle { text, color }
            } else {
                TurnError::OwnPieceThere { text, color, role: own.role, square: to }
            });
        }
        let (role, movers) = self.movers(plain);
        let mut paths = movers.into_iter().filter_map(|from| Some((from, self.path(role, from, to)?)));
        let (Some((from, path)), None) = (paths.next(), paths.next()) else { return None };
        let in_the_way = (path & self.board.occupied()).into_iter();
        let square = in_the_way.min_by_key(|square| square.index().abs_diff(from.index()))?;
        Some(TurnError::PieceInTheWay { text, role, from, obstacle: self.board.piece_at(square)?, square })
    }

    fn why_not(&self, written: &MoveText) -> TurnError {
        let (text, color) = (written.to_string(), self.side_to_move);
        let plain = match written.0 {
            _ if !self.has_move() => return TurnError::GameOver,
            MoveShape::Castling(_) => return TurnError::CannotCastle { text, color },
            MoveShape::Plain(plain) => plain,
        };
        if let Some(mv) = self.moves_fitting(&self.check_info(), &plain).first() {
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
        let unchecked =
            CheckInfo { checkers: Bitboard::EMPTY, blockers: Bitboard::EMPTY, ..self.check_info() };
        let king_targets = attacks::king(unchecked.king) & !self.board.by_color(color);
        if role == Role::King && king_targets.contains(plain.to)
            || self.moves_fitting(&unchecked, &plain).iter().any(|mv| !mv.is_castling())
        {
            TurnError::KingInCheck { text, color }
        } else if let Some(obstacle) = self.obstacle(&plain, &text) {
            obstacle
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
    ///
    /// # Errors
    ///
    /// No pawn can be pushed that way.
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
