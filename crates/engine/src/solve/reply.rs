//! One safe reply usually answers a move whatever its push, which spares a proof most of its last step.

use avalanche_rules::{
    Bitboard, Move, Position,
    raw::{RawBoard, RawPosition, attacks},
};

/// The squares from which a pawn of the side to move could be pushed first, and leave `reply` a legal move
/// that need not lose at once, as it is now. A push empties one square and fills another, so the reply
/// stands wherever it depends on neither.
#[inline(always)]
pub fn answered_by(position: &Position, reply: Move) -> Bitboard {
    if reply.is_castling() || reply.is_en_passant() {
        return Bitboard::EMPTY;
    }
    let (attacker, replied) = (!position.side_to_move(), position.play_move_unchecked(reply));
    let (board, king) = (replied.board(), replied.board().king(!attacker));
    let mut stay_empty = attacks::between(reply.from(), reply.to()) | reply.to();
    let mut stay_full = Bitboard::of(reply.from());
    let aimed = attacks::bishop(king, Bitboard::EMPTY) & board.diagonal_sliders()
        | attacks::rook(king, Bitboard::EMPTY) & board.straight_sliders();
    for slider in aimed & board.by_color(attacker) {
        stay_full |= attacks::between(king, slider);
    }
    // A pawn that can be pushed blocks no pawn, so a reply with no push gains none.
    if let Some(landing) = replied.safe_pushes().ahead(attacker).first() {
        stay_empty |= landing;
        if Bitboard::BACK_RANKS.contains(landing) {
            stay_full |= attacks::between(king, landing);
        }
    }
    !stay_full & !stay_empty.ahead(attacker)
}

#[cfg(test)]
mod tests {
    use avalanche_rules::{AfterMove, Role, Square, Variant, raw::RawAfterMove};

    use super::*;

    fn is_safe(position: &Position, reply: Move) -> bool {
        position.play_move(reply).is_ok_and(|replied| !replied.every_push_loses())
    }

    /// Returns how many claims it has checked.
    fn check_every_reply(moved: &AfterMove) -> usize {
        let (unpushed, mut checked) = (moved.finish_unchecked(None), 0);
        for &reply in unpushed.legal_moves().iter().filter(|&&reply| is_safe(&unpushed, reply)) {
            for pawn in moved.safe_pushes() & answered_by(&unpushed, reply) {
                let pushed = moved.push(pawn).unwrap();
                let chosen = pushed.choose(Role::Queen).unwrap_or(pushed);
                assert!(is_safe(&chosen, reply), "{reply} after pushing {pawn} in {unpushed:?}");
                checked += 1;
            }
        }
        checked
    }

    /// Random games seldom come to this.
    #[test]
    fn a_pawn_that_shields_its_king_from_a_coming_choice_is_not_answered() {
        let position = Position::from_fen("7k/8/8/8/3K4/2P4P/p7/7N w", Variant::STANDARD).unwrap();
        let answered = answered_by(&position, position.find_move(&"Nf2".parse().unwrap()).unwrap());
        assert!(!answered.contains(Square::C3) && answered.contains(Square::H3));
    }

    #[test]
    fn a_reply_stays_safe_after_every_push_that_it_claims_to_answer() {
        let (mut rng, mut checked) = (fastrand::Rng::with_seed(1977), 0);
        for _ in 0..60 {
            let mut position = Position::default();
            while position.outcome().is_none() && position.board().by_role(Role::Pawn).any() {
                for &mv in position.legal_moves().iter() {
                    checked += position.play_move(mv).map_or(0, |moved| check_every_reply(&moved));
                }
                let turns = position.legal_turns().into_iter().filter(|&turn| !position.loses_at_once(turn));
                let Some(turn) = rng.choice(turns.collect::<Vec<_>>()) else { break };
                position = position.play(turn).unwrap();
            }
        }
        assert!(checked > 100_000, "only {checked} claims were checked");
    }
}
