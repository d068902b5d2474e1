use avalanche_rules::{Color, Position};

use crate::{Material, Tables, Unknown, Value, survey};

/// How many positions the side to move wins, draws and loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shares {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    /// The longest win, and a position that has it.
    pub longest: Option<(u16, Position)>,
}

impl Shares {
    pub fn positions(&self) -> u64 {
        self.won + self.drawn + self.lost
    }

    fn note_win(&mut self, moves: u16, position: &Position) {
        // The FEN breaks a tie, so that the threads' timing does not.
        let beats =
            |(most, held): (u16, Position)| moves > most || moves == most && position.fen() > held.fen();
        if self.longest.is_none_or(beats) {
            self.longest = Some((moves, *position));
        }
    }
}

/// A table's positions over the whole board, with en passant as a rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census([Shares; 2]);

impl Census {
    pub fn to_move(&self, color: Color) -> &Shares {
        &self.0[color.index()]
    }
}

pub fn census(tables: &Tables, material: Material, threads: usize) -> Result<Census, Unknown> {
    let parts = survey(tables, material, threads, |part: &mut Census, prober, position, weight| {
        let shares = &mut part.0[position.side_to_move().index()];
        match prober.value(position)? {
            _ if weight == 0 => {}
            Value::Loss(_) => shares.lost += weight,
            Value::Draw => shares.drawn += weight,
            Value::Win(moves) => {
                shares.won += weight;
                shares.note_win(moves, position);
            }
        }
        Ok::<(), Unknown>(())
    })?;
    let mut whole = Census::default();
    for part in parts {
        for (sum, shares) in whole.0.iter_mut().zip(part.0) {
            (sum.won, sum.drawn, sum.lost) =
                (sum.won + shares.won, sum.drawn + shares.drawn, sum.lost + shares.lost);
            if let Some((moves, position)) = shares.longest {
                sum.note_win(moves, &position);
            }
        }
    }
    Ok(whole)
}
