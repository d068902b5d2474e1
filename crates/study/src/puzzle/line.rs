//! The main line of a win: the solver's keys, and the toughest defence to each.

use std::cmp::Reverse;

use avalanche_engine::raw::prover::{Prover, Stopped, successors};
use avalanche_rules::{Position, Turn};

/// One of the solver's turns, with the defence to it.
#[derive(Clone, Debug)]
pub struct Stage {
    pub position: Position,
    /// The moves that the win still takes. None is left where a choice wins at once.
    pub moves: u32,
    /// The turns that win that fast, in the order of their coordinate forms. There is at least one.
    pub keys: Vec<Turn>,
    /// The defence to the first key, unless that ends the game.
    pub reply: Option<Turn>,
}

impl Stage {
    /// The turn that the main line takes.
    pub fn key(&self) -> Turn {
        self.keys[0]
    }

    /// The position after a key.
    pub fn after(&self, key: Turn) -> Position {
        self.position.play(key).unwrap_or(self.position)
    }
}

/// Whether more than one move wins. Another choice or push with the same move is no cook.
pub fn has_cook(keys: &[Turn]) -> bool {
    keys.iter().any(|key| key.mv() != keys[0].mv())
}

/// The stages to the end of the game, from a position whose quickest win takes `moves` and has these `keys`.
pub fn main_line(
    prover: &mut Prover,
    position: &Position,
    mut moves: u32,
    mut keys: Vec<Turn>,
) -> Result<Vec<Stage>, Stopped> {
    let (mut position, mut line) = (*position, Vec::new());
    while !keys.is_empty() {
        keys.sort_by_cached_key(Turn::to_string);
        let mut stage = Stage { position, moves, keys, reply: None };
        moves = moves.saturating_sub(1);
        let defence = toughest_defence(prover, &stage.after(stage.key()), moves)?;
        stage.reply = defence.as_ref().map(|defence| defence.turn);
        line.push(stage);
        let Some(defence) = defence else { break };
        (position, keys) = (defence.position, defence.keys);
    }
    Ok(line)
}

pub(super) struct Defence {
    pub turn: Turn,
    position: Position,
    /// The turns that still win in time. There is none where the defence has ended the game.
    keys: Vec<Turn>,
}

/// In a position that is lost within `moves`: of the replies that hold out longest, one that leaves the
/// fewest winning turns. There is none once the game is over.
pub(super) fn toughest_defence(
    prover: &mut Prover,
    position: &Position,
    moves: u32,
) -> Result<Option<Defence>, Stopped> {
    // Counting the keys of a long win is too slow to do for many replies.
    let most_weighed = if moves < 3 { 12 } else { 2 };
    let mut toughest: Option<Defence> = None;
    for (turn, position) in longest_defences(prover, position, moves, most_weighed)? {
        let fewest = toughest.as_ref().map_or(usize::MAX, |defence| defence.keys.len());
        let keys = prover.keys(&position, moves, &|keys| keys.len() >= fewest)?;
        if keys.len() < fewest {
            toughest = Some(Defence { turn, position, keys });
        }
        if toughest.as_ref().is_some_and(|defence| defence.keys.len() <= 1) {
            break;
        }
    }
    Ok(toughest)
}

/// At most `most` of them, with those first that a person would try first.
fn longest_defences(
    prover: &mut Prover,
    position: &Position,
    moves: u32,
    most: usize,
) -> Result<Vec<(Turn, Position)>, Stopped> {
    let order = |&(turn, next): &(Turn, Position)| {
        let captured = turn.mv().and_then(|mv| position.captured(mv)).map(|role| role.index());
        let chosen = turn.choice().map(|choice| choice.role.index());
        (turn.mv().is_none(), next.pending_choice().is_some(), Reverse((captured, chosen)), turn.to_string())
    };
    let mut replies = successors(position);
    if replies.is_empty() {
        position.for_each_turn(|turn, next| replies.push((turn, *next)));
        replies.sort_by_cached_key(order);
        // Every turn loses at once, but a push to the last rank still leaves the winner a choice to find.
        if replies.iter().any(|(_, next)| next.outcome().is_none()) {
            replies.retain(|(_, next)| next.outcome().is_none());
        }
        replies.truncate(most);
        return Ok(replies);
    }
    replies.sort_by_cached_key(order);
    let mut longest = Vec::new();
    for &(turn, next) in &replies {
        if longest.len() < most && !prover.is_won(&next, moves.saturating_sub(1))? {
            longest.push((turn, next));
        }
    }
    // Only a win that is quicker than `moves` leaves none.
    Ok(if longest.is_empty() { replies[..1].to_vec() } else { longest })
}
