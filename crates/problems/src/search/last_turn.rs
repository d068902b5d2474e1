//! The turns that reach the goal at once. Nearly all of a search's positions end here.

use std::ops::ControlFlow;

use avalanche_engine::raw::answered_by;
use avalanche_rules::{
    Bitboard, Board, Move, MoveList, Position, Role, Square, Turn,
    raw::{MoveSink, RawAfterMove, RawBoard, RawPosition, attacks},
};

use crate::{
    Goal,
    turns::{choices, safe_move, safe_pushes, turn_of},
};

pub fn has_last_turn(goal: Goal, position: &Position) -> bool {
    visit_last_turns(goal, position, |_, _| ControlFlow::Break(())).is_break()
}

/// They come in the order of [`safe_turns`](crate::turns::safe_turns).
pub fn last_turns(goal: Goal, position: &Position) -> Vec<(Turn, Position)> {
    let mut turns = Vec::new();
    let _ = visit_last_turns(goal, position, |turn, next| {
        turns.push((turn, *next));
        ControlFlow::Continue(())
    });
    turns
}

#[inline(always)]
fn visit_last_turns(
    goal: Goal,
    position: &Position,
    mut visit: impl FnMut(Turn, &Position) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for (choice, chosen) in choices(position) {
        let moves = if goal == Goal::Mate { possible_checks(&chosen) } else { chosen.moves() };
        for &mv in moves.iter() {
            let moved = chosen.play_move_unchecked(mv);
            let mut futile = Bitboard::EMPTY;
            if moved.pushes().several() {
                let unpushed = moved.finish_unchecked(None);
                futile = safe_move(&unpushed).map_or(futile, |reply| answered_by(&unpushed, reply));
            }
            for pawn in safe_pushes(&moved).filter(|pawn| pawn.is_none_or(|pawn| !futile.contains(pawn))) {
                let next = moved.finish_unchecked(pawn);
                if goal.is_reached(&next) {
                    visit(turn_of(choice, mv, &moved, pawn), &next)?;
                }
            }
        }
    }
    ControlFlow::Continue(())
}

/// Every move that gives check with some push, and a few that do not.
#[inline(always)]
fn possible_checks(position: &Position) -> MoveList {
    let (board, us) = (position.board(), position.side_to_move());
    let (king, ours) = (board.king(!us), board.by_color(us));
    // Any of their pawns may be pushed out of a line, or taken en passant.
    let solid = board.occupied() & !board.pieces(!us, Role::Pawn);
    let aimed = attacks::bishop(king, Bitboard::EMPTY) & board.diagonal_sliders()
        | attacks::rook(king, Bitboard::EMPTY) & board.straight_sliders();
    let mut unmasking =
        if (position.castling_rooks() & ours).any() { board.king(us).into() } else { Bitboard::EMPTY };
    for slider in aimed & ours {
        let in_the_way = attacks::between(king, slider) & solid;
        if in_the_way.is_empty() {
            unmasking = Bitboard::FULL;
        } else if !in_the_way.several() {
            unmasking |= in_the_way;
        }
    }
    let (diagonal, straight) = (attacks::bishop(king, solid), attacks::rook(king, solid));
    let checking =
        [Bitboard::EMPTY, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY];
    let pawns_to = if (unmasking & board.pieces(us, Role::Pawn)).any() {
        Bitboard::FULL
    } else {
        attacks::pawn(!us, king) | Bitboard::BACK_RANKS
    };
    let mut sink = Checks { board, unmasking, checking, moves: MoveList::default() };
    let from = !board.by_role(Role::King) | unmasking;
    position.generate_split(&position.check_info(), from, pawns_to, Bitboard::FULL, &mut sink);
    sink.moves
}

struct Checks<'a> {
    board: &'a Board,
    /// The men that may give check wherever they go.
    unmasking: Bitboard,
    /// By role, the squares from which the others would.
    checking: [Bitboard; 6],
    moves: MoveList,
}

impl MoveSink for Checks<'_> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.moves.one(mv);
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let role = self.board.role_at(from).filter(|_| !self.unmasking.contains(from));
        self.moves.piece_moves(from, role.map_or(targets, |role| targets & self.checking[role.index()]));
    }
}
