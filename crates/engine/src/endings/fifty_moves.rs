//! Whether a win of the tables can be had before the fifty-move rule ends the game.
//!
//! A win that is too long for the clock still holds if the winner can force a capture, a pawn move or a push in
//! time. That is searched for, with the tables to say which turns keep the win.

use std::collections::HashMap;

use avalanche_endings::{Material, Prober, Value};
use avalanche_rules::{Color, Position, Role, Turn};

use crate::{chances::VALUE_OF_ONE, hash::rules_salt};

const MOST_KEPT: usize = 1 << 18;
/// How many moves longer than the best the winner's turns may be, in each attempt. Refuting a turn costs far more
/// than proving one, so the first attempts refute few.
const SLACKS: [u16; 5] = [0, 1, 2, 4, u16::MAX];

/// For each position that has been searched, the clocks at which its win holds and fails.
#[derive(Default)]
pub struct Proofs(HashMap<u64, Clocks>);

#[derive(Clone, Copy)]
struct Clocks {
    holds_below: u32,
    fails_from: u32,
    /// The slack of the attempt that failed.
    slack: u16,
}

pub struct Proof<'a> {
    pub prober: &'a mut Prober,
    pub known: &'a mut Proofs,
    /// Asked before each position is searched.
    pub may_go_on: &'a mut dyn FnMut(&Position) -> bool,
}

impl Proof<'_> {
    /// For a position that the tables give as won or lost. None where the search was stopped.
    pub fn holds(&mut self, position: &Position, value: Value) -> Option<bool> {
        if self.known.0.len() > MOST_KEPT {
            self.known.0.clear();
        }
        for slack in SLACKS {
            if self.search(position, value, slack, 0)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn search(&mut self, position: &Position, value: Value, slack: u16, ply: usize) -> Option<bool> {
        let (clock, is_winner) = (position.halfmove_clock(), value > Value::Draw);
        if value.beats_the_clock(position) {
            return Some(true);
        }
        let winner = if is_winner { position.side_to_move() } else { !position.side_to_move() };
        if clock >= 100 || !can_reset_the_clock(position, winner) {
            return Some(position.outcome().is_some_and(|outcome| outcome.result().winner().is_some()));
        }
        let key = position.key() ^ rules_salt(position.variant());
        match self.known.0.get(&key) {
            Some(clocks) if clock < clocks.holds_below => return Some(true),
            Some(clocks) if clock >= clocks.fails_from && slack <= clocks.slack => return Some(false),
            // The bound on the plies is one on the stack.
            _ if ply >= 400 || !(self.may_go_on)(position) => return None,
            _ => {}
        }
        let mut turns = self.prober.probe(position).ok()?.turns;
        let least = Value::Win(value.distance()?.saturating_add(slack));
        turns.retain(|&(turn, worth)| {
            turn.mv().is_some()
                && (!is_winner || worth >= least || worth > Value::Draw && is_reset(position, turn))
        });
        turns.sort_by_cached_key(|&(turn, _)| is_winner && !is_reset(position, turn));
        // The winner needs one turn that holds, and the loser one that does not.
        let mut holds = !is_winner;
        for (turn, worth) in turns {
            if self.search(&position.play(turn).ok()?, worth.carried_on(), slack, ply + 1)? == is_winner {
                holds = is_winner;
                break;
            }
        }
        let clocks =
            self.known.0.entry(key).or_insert(Clocks { holds_below: 0, fails_from: u32::MAX, slack });
        if holds {
            clocks.holds_below = clock + 1;
        } else {
            (clocks.fails_from, clocks.slack) = (clock, slack);
        }
        Some(holds)
    }
}

/// The winner's value for a win that is neither proved nor disproved. The less it overruns the clock, the likelier it holds.
pub fn unproved_win(position: &Position, plies: u16) -> i32 {
    let overrun = (position.halfmove_clock() as i32 + i32::from(plies) - 100).max(0);
    (16 * VALUE_OF_ONE / (4 + overrun)).max(1)
}

fn is_reset(position: &Position, turn: Turn) -> bool {
    let is_pawn = |square| position.board().role_at(square) == Some(Role::Pawn);
    turn.push().is_some() || turn.mv().is_some_and(|mv| is_pawn(mv.from()) || position.captured(mv).is_some())
}

/// Whether any capture or pawn move could leave the winner enough to mate.
fn can_reset_the_clock(position: &Position, winner: Color) -> bool {
    let board = position.board();
    board.by_role(Role::Pawn).any()
        || board.by_color(!winner).several()
        || Material::of(board).is_some_and(|material| Material::with_needs(&[material]).len() > 1)
}
