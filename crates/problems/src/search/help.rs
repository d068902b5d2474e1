//! Help play, where any turn of either side will do.

use avalanche_rules::{
    Position,
    raw::{RawAfterMove, RawPosition},
};

use super::{Search, Stopped, last_turn::has_last_turn, net};
use crate::turns::{choices, safe_pushes};

impl Search<'_> {
    /// Whether some line of exactly so many turns ends in the goal.
    pub fn can_help(&mut self, position: &Position, plies: u32) -> Result<bool, Stopped> {
        self.count_node()?;
        match plies {
            0 => return Ok(self.goal.is_reached(position)),
            1 => return Ok(has_last_turn(self.goal, position)),
            _ => {}
        }
        if let Some(known) = self.table.get(position, plies) {
            return Ok(known);
        }
        let can = net::is_possible(self.goal, position, plies) && self.has_helpful_turn(position, plies)?;
        self.table.put(position, plies, can);
        Ok(can)
    }

    fn has_helpful_turn(&mut self, position: &Position, plies: u32) -> Result<bool, Stopped> {
        for (_, chosen) in choices(position) {
            for &mv in chosen.moves().iter() {
                let moved = chosen.play_move_unchecked(mv);
                for pawn in safe_pushes(&moved) {
                    if self.can_help(&moved.finish_unchecked(pawn), plies - 1)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}
