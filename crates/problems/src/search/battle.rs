//! Direct and self play, where the attacker must meet every defence. Lengths count the attacker's turns.

use arrayvec::ArrayVec;
use avalanche_rules::{
    Move, Position, Role,
    raw::{self, RawAfterMove, RawPosition, attacks},
};

use super::{Search, Stopped, last_turn::has_last_turn, net};
use crate::{
    Genre,
    turns::{choices, safe_pushes},
};

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Attacker,
    Defender,
}

impl Search<'_> {
    /// The fewest moves in which the side to move forces the goal, if it does within `moves`.
    pub fn shortest_attack(&mut self, position: &Position, moves: u32) -> Result<Option<u32>, Stopped> {
        // A shorter attack is far cheaper to find.
        for length in 1..=moves {
            if self.has_attack(position, length)? {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    /// Whether the attacker's turn to this position succeeds, with so many more to come.
    pub fn is_defenceless(&mut self, position: &Position, moves: u32) -> Result<bool, Stopped> {
        self.count_node()?;
        if self.genre == Genre::Direct {
            let is_reached = self.goal.is_reached(position);
            if is_reached || moves == 0 {
                return Ok(is_reached);
            }
        }
        // A defender with no turn at all has escaped the goal.
        Ok(self.goal.escapes(position).next().is_none()
            && self.has_good_turn(position, moves, Side::Defender)? == Some(false))
    }

    /// Whether the defender's turn to this position fails.
    pub fn is_met(&mut self, position: &Position, moves: u32) -> Result<bool, Stopped> {
        Ok(self.ends_the_play(position) || self.shortest_attack(position, moves)?.is_some())
    }

    /// Whether the defender's turn to this position has itself reached the goal.
    pub fn ends_the_play(&self, position: &Position) -> bool {
        self.genre == Genre::SelfPlay && self.goal.is_reached(position)
    }

    fn has_attack(&mut self, position: &Position, moves: u32) -> Result<bool, Stopped> {
        self.count_node()?;
        if (self.genre, moves) == (Genre::Direct, 1) {
            return Ok(has_last_turn(self.goal, position));
        }
        if let Some(known) = self.table.get(position, moves) {
            return Ok(known);
        }
        // What both sides together cannot do, one cannot force.
        let has = (self.genre == Genre::Direct || net::is_possible(self.goal, position, 2 * moves))
            && self.has_good_turn(position, moves - 1, Side::Attacker)? == Some(true);
        self.table.put(position, moves, has);
        Ok(has)
    }

    /// Whether some turn succeeds for the side to move, unless it has none to try.
    fn has_good_turn(
        &mut self,
        position: &Position,
        moves: u32,
        side: Side,
    ) -> Result<Option<bool>, Stopped> {
        let (killer, mut has) = (self.killers[moves as usize][side as usize], None);
        for (_, chosen) in choices(position) {
            let first = killer.map(|(mv, _)| mv).filter(|&mv| chosen.is_legal_move(&chosen.check_info(), mv));
            let others = std::iter::once(()).flat_map(|()| in_order(&chosen)).filter(|&mv| Some(mv) != first);
            for mv in first.into_iter().chain(others) {
                let moved = chosen.play_move_unchecked(mv);
                let mut pawns: ArrayVec<_, 8> = safe_pushes(&moved).collect();
                if let Some(index) =
                    pawns.iter().position(|&pawn| killer.is_some_and(|killer| killer.1 == pawn))
                {
                    pawns.swap(0, index);
                }
                for pawn in pawns {
                    let next = moved.finish_unchecked(pawn);
                    let is_good = match side {
                        Side::Attacker => self.is_defenceless(&next, moves)?,
                        Side::Defender => !self.is_met(&next, moves)?,
                    };
                    if is_good {
                        self.killers[moves as usize][side as usize] = Some((mv, pawn));
                        return Ok(Some(true));
                    }
                    has = Some(false);
                }
            }
        }
        Ok(has)
    }
}

/// Checks, captures and the king's moves first. The order decides only how soon the answer comes.
fn in_order(position: &Position) -> ArrayVec<Move, { raw::MAX_MOVES }> {
    let (board, us) = (position.board(), position.side_to_move());
    let rank = |mv: Move| {
        let role = board.role_at(mv.from()).unwrap_or(Role::Pawn);
        let checks = attacks::piece(us, role, mv.to(), board.occupied()).contains(board.king(!us));
        let captures = position.captured(mv).map_or(0, |role| 2 + 2 * role.index());
        8 * usize::from(checks) + captures + usize::from(role == Role::King)
    };
    let mut ranked: ArrayVec<_, { raw::MAX_MOVES }> =
        position.moves().iter().map(|&mv| (rank(mv), mv)).collect();
    ranked.sort_unstable_by_key(|&(rank, _)| std::cmp::Reverse(rank));
    ranked.into_iter().map(|(_, mv)| mv).collect()
}
