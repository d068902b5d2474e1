//! The turns that a problem allows: those with a move, and no losing push.

use avalanche_rules::{
    AfterMove, Choice, Move, Position, Role, Square, Turn,
    raw::{RawAfterMove, RawPosition},
};

/// Each choice with its position, or the position itself where none is pending.
#[inline(always)]
pub fn choices(position: &Position) -> impl Iterator<Item = (Option<Choice>, Position)> {
    let pending = position.pushed_to_last_rank();
    let roles = Role::PROMOTIONS.into_iter().take(if pending.is_some() { 4 } else { 1 });
    roles.filter_map(move |role| {
        let Some(square) = pending else { return Some((None, *position)) };
        let chosen = position.choose_unchecked(Choice { square, role });
        // Only a diagram can offer a choice that checks, and that ends the game.
        (!chosen.is_self_check()).then_some((Some(Choice { square, role }), chosen))
    })
}

/// The pawns whose push does not lose, or a single `None` where the push is skipped.
#[inline(always)]
pub fn safe_pushes(moved: &AfterMove) -> impl Iterator<Item = Option<Square>> + use<> {
    let pawns = if moved.pushes().any() { moved.safe_pushes() } else { moved.pushes() };
    pawns.into_iter().map(Some).chain(moved.pushes().is_empty().then_some(None))
}

#[inline(always)]
pub fn turn_of(choice: Option<Choice>, mv: Move, moved: &AfterMove, pawn: Option<Square>) -> Turn {
    Turn::new(choice, mv, pawn.and_then(|pawn| moved.push_of(pawn)))
}

/// The turns of one move come together.
pub fn safe_turns(position: &Position) -> Vec<(Turn, Position)> {
    let mut turns = Vec::new();
    for (choice, chosen) in choices(position) {
        for &mv in chosen.moves().iter() {
            let moved = chosen.play_move_unchecked(mv);
            let finish = |pawn| (turn_of(choice, mv, &moved, pawn), moved.finish_unchecked(pawn));
            turns.extend(safe_pushes(&moved).map(finish));
        }
    }
    turns
}

/// The move of some safe turn. No choice may be pending.
#[inline(always)]
pub fn safe_move(position: &Position) -> Option<Move> {
    position
        .moves()
        .iter()
        .copied()
        .find(|&mv| safe_pushes(&position.play_move_unchecked(mv)).next().is_some())
}

/// Turns that agree in this differ only in their push, and make neither a cook nor a dual.
pub fn before_push(turn: Turn) -> (Option<Choice>, Option<Move>) {
    (turn.choice(), turn.mv())
}
