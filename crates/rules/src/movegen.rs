//! Legal moves, produced as sets so that they can be counted without being listed.

use std::{ops::Deref, slice};

use arrayvec::ArrayVec;

use crate::{Bitboard, Move, Position, Role, Square, attacks, castling::Castling};

/// Fifteen queens with 27 moves each, and a king with ten.
pub const MAX_MOVES: usize = 15 * 27 + 10;

/// The legal moves of a position, on the stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, MAX_MOVES>);

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

/// The moves of a [`MoveList`].
#[derive(Clone, Debug)]
pub struct Moves(arrayvec::IntoIter<Move, MAX_MOVES>);

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Moves {}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        Moves(self.0.into_iter())
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = slice::Iter<'a, Move>;

    fn into_iter(self) -> slice::Iter<'a, Move> {
        self.iter()
    }
}

/// Receives legal moves. Override the methods for sets to avoid taking the moves one by one.
pub trait MoveSink {
    fn one(&mut self, mv: Move);

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(from, to));
        }
    }

    /// Pawn moves that do not promote, each from the square at `back` from its target.
    #[inline(always)]
    fn pawn_moves(&mut self, back: i8, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(to.offset(back), to));
        }
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.0.push(mv);
    }
}

struct Finder {
    wanted: Move,
    found: bool,
}

impl MoveSink for Finder {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.found |= mv == self.wanted;
    }
}

struct AnyMove(bool);

impl MoveSink for AnyMove {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 = true;
    }
}

/// What restricts the moves of the side to move.
#[derive(Clone, Copy, Debug)]
pub struct CheckInfo {
    pub king: Square,
    pub checkers: Bitboard,
    /// The pieces of either side that alone stand between the king and an enemy slider.
    pub blockers: Bitboard,
}

impl CheckInfo {
    /// Where a piece other than the king must go to answer any check.
    #[inline(always)]
    fn check_mask(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king, checker) | checker,
        }
    }

    /// Where a piece may go without uncovering its king.
    #[inline(always)]
    fn pin_mask(&self, from: Square) -> Bitboard {
        if self.blockers.contains(from) { attacks::line(self.king, from) } else { Bitboard::FULL }
    }
}

impl Position {
    /// The legal moves. There is none while a choice is pending, or after a self-check.
    pub fn legal_moves(&self) -> MoveList {
        self.legal_moves_between(Bitboard::FULL, Bitboard::FULL)
    }

    pub(crate) fn legal_moves_between(&self, from: Bitboard, to: Bitboard) -> MoveList {
        let mut moves = MoveList::default();
        if self.expect_move().is_ok() {
            self.generate(&self.check_info(), from, to, &mut moves);
        }
        moves
    }

    #[inline(always)]
    pub(crate) fn moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.generate(&self.check_info(), Bitboard::FULL, Bitboard::FULL, &mut moves);
        moves
    }

    /// The caller knows that the next step is a move.
    #[inline(always)]
    pub(crate) fn has_move(&self) -> bool {
        let (checks, mut any) = (self.check_info(), AnyMove(false));
        // Most positions have a free pawn that can advance.
        if checks.checkers.is_empty()
            && (self.board.pushable_pawns(self.side_to_move) & !checks.blockers).any()
        {
            return true;
        }
        // The king's moves cost the most, and are seldom the only ones.
        self.generate(&checks, !Bitboard::of(checks.king), Bitboard::FULL, &mut any);
        if !any.0 {
            self.generate_king(&checks, Bitboard::FULL, &mut any);
        }
        any.0
    }

    #[inline(always)]
    pub(crate) fn check_info(&self) -> CheckInfo {
        let (us, board) = (self.side_to_move, &self.board);
        let king = board.king(us);
        let (sliders, blockers) = board.slider_checks_and_blockers(us);
        let leapers = attacks::pawn(us, king) & board.by_role(Role::Pawn)
            | attacks::knight(king) & board.by_role(Role::Knight);
        CheckInfo { king, checkers: sliders | leapers & board.by_color(!us), blockers }
    }

    #[inline(always)]
    pub(crate) fn is_legal_move(&self, checks: &CheckInfo, mv: Move) -> bool {
        let (us, from, to) = (self.side_to_move, mv.from(), mv.to());
        match self.board.role_at(from) {
            Some(role @ (Role::Knight | Role::Bishop | Role::Rook | Role::Queen)) => {
                let ours = self.board.by_color(us);
                let reach = attacks::piece(us, role, from, self.board.occupied()) & !ours;
                mv.is_plain()
                    && ours.contains(from)
                    && (reach & checks.check_mask() & checks.pin_mask(from)).contains(to)
            }
            Some(_) => {
                let mut finder = Finder { wanted: mv, found: false };
                self.generate(checks, from.into(), to.into(), &mut finder);
                finder.found
            }
            None => false,
        }
    }

    /// Gives `sink` the legal moves whose [`Move::from`] and [`Move::to`] are in the two sets.
    #[inline(always)]
    pub(crate) fn generate(
        &self,
        checks: &CheckInfo,
        from: Bitboard,
        to: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        self.generate_split(checks, from, to, to, sink);
    }

    /// The same, with other targets for the pawns than for the rest.
    #[inline(always)]
    pub(crate) fn generate_split(
        &self,
        checks: &CheckInfo,
        from: Bitboard,
        pawns_to: Bitboard,
        to: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let board = &self.board;
        let (ours, occupied) = (board.by_color(self.side_to_move), board.occupied());
        let (movers, open) = (ours & from, !ours & checks.check_mask());
        let (pawn_targets, targets) = (pawns_to & open, to & open);

        let pawns = movers & board.by_role(Role::Pawn);
        self.generate_pawns(pawns & !checks.blockers, pawn_targets, sink);
        for pinned in pawns & checks.blockers {
            self.generate_pawns(pinned.into(), pawn_targets & attacks::line(checks.king, pinned), sink);
        }
        if let Some(ep_square) = self.en_passant
            && pawns_to.contains(ep_square)
        {
            for pawn in self.en_passant_capturers(ep_square) & from {
                sink.one(Move::en_passant(pawn, ep_square));
            }
        }
        for knight in movers & board.by_role(Role::Knight) & !checks.blockers {
            sink.piece_moves(knight, attacks::knight(knight) & targets);
        }
        for slider in movers & board.diagonal_sliders() {
            sink.piece_moves(slider, attacks::bishop(slider, occupied) & targets & checks.pin_mask(slider));
        }
        for slider in movers & board.straight_sliders() {
            sink.piece_moves(slider, attacks::rook(slider, occupied) & targets & checks.pin_mask(slider));
        }
        if from.contains(checks.king) {
            self.generate_king(checks, to, sink);
        }
    }

    #[inline(always)]
    fn generate_pawns(&self, pawns: Bitboard, targets: Bitboard, sink: &mut impl MoveSink) {
        let us = self.side_to_move;
        let (empty, victims) = (!self.board.occupied(), self.board.by_color(!us) & targets);
        let (back, ahead) = (us.pick(-8, 8), pawns.ahead(us));
        let single = ahead & empty;
        sink.pawn_moves(2 * back, (single & Bitboard::rank(us.pick(2, 5))).ahead(us) & empty & targets);
        for (back, reached) in
            [(back, single & targets), (back - 1, ahead.east() & victims), (back + 1, ahead.west() & victims)]
        {
            sink.pawn_moves(back, reached & !Bitboard::BACK_RANKS);
            for to in reached & Bitboard::BACK_RANKS {
                for role in Role::PROMOTIONS {
                    sink.one(Move::promoting(to.offset(back), to, role));
                }
            }
        }
    }

    #[inline(always)]
    fn generate_king(&self, checks: &CheckInfo, to: Bitboard, sink: &mut impl MoveSink) {
        let (us, board) = (self.side_to_move, &self.board);
        let without_king = board.occupied() ^ checks.king;
        let mut targets = attacks::king(checks.king) & !board.by_color(us) & to;
        for target in targets {
            if board.attackers_through(target, !us, without_king).any() {
                targets ^= target;
            }
        }
        sink.piece_moves(checks.king, targets);
        if checks.checkers.any() {
            return;
        }
        for rook in self.castling & board.by_color(us) {
            if (attacks::between(checks.king, rook) & without_king).is_empty() {
                let castling = Castling::new(self.variant, us, checks.king, rook);
                let mv = castling.to_move(self.variant);
                if to.contains(mv.to()) && castling.is_open(self) {
                    sink.one(mv);
                }
            }
        }
    }

    /// Tries each capture on the board: after a push, no shortcut from chess is safe.
    #[inline(always)]
    fn en_passant_capturers(&self, ep_square: Square) -> Bitboard {
        let (us, board) = (self.side_to_move, &self.board);
        let victim = ep_square.forward(!us);
        let mut capturers = attacks::pawn(!us, ep_square) & board.pieces(us, Role::Pawn);
        for pawn in capturers {
            let occupied = board.occupied() ^ pawn ^ victim | ep_square;
            if (board.attackers_through(board.king(us), !us, occupied) & !Bitboard::of(victim)).any() {
                capturers ^= pawn;
            }
        }
        capturers
    }

    #[inline(always)]
    pub(crate) fn drop_idle_en_passant(&mut self) {
        if let Some(ep_square) = self.en_passant
            && self.en_passant_capturers(ep_square).is_empty()
        {
            self.en_passant = None;
        }
    }
}
