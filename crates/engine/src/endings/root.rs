//! Ranks the turns of a position that the tables hold, in place of a search.

use std::cmp::Reverse;

use avalanche_endings::{USUAL_MEN, Value};
use avalanche_rules::{Game, Position, Turn};

use super::{
    Allowance, Endings,
    fifty_moves::{Proof, unproved_win},
};
use crate::{Limits, Line, MAX_LINES, Score, chances::centipawns_of};

/// The nodes that are spent to see whether wins outlast the fifty-move rule, and the least for one turn.
const PROOF_NODES: u64 = 1_000_000;
const LEAST_PROOF_NODES: u64 = 5_000;
const DRAW: Score = Score::Centipawns(0);

/// What the tables say of a search's root.
pub struct Verdict {
    pub lines: Vec<Line>,
    /// Whether no line's score is in doubt.
    pub is_exact: bool,
}

/// Of two turns the greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// A win, with no distance. A win that must first reset the clock might otherwise go round in circles.
    wins_afresh: bool,
    score: Score,
    /// Where a rule draws the game, the tables' best turn still leaves the opponent the most to get wrong.
    value: Value,
    /// Among drawn turns: one that leaves nothing to be taken, then a capture, then the likeliest trap.
    keeps_men: bool,
    captures: bool,
    losing_replies_in_1000: usize,
}

impl Endings {
    /// None unless the tables know every turn.
    pub fn judge(&mut self, game: &Game, limits: &Limits, allowance: &mut dyn Allowance) -> Option<Verdict> {
        self.value(game.position())?;
        let mut turns = self.prober.probe(game.position()).ok()?.turns;
        turns.retain(|(turn, _)| limits.turns.is_empty() || limits.turns.contains(turn));
        let (wanted, mut spare) = (limits.lines.clamp(1, MAX_LINES), PROOF_NODES);
        let mut ranked: Vec<(Turn, Rank)> = Vec::new();
        for (turn, value) in turns {
            // No rule makes a turn better than a win of the tables, and later turns are no better in the tables.
            if leaders(&ranked, limits).filter(|(_, rank)| rank.wins_afresh).count() >= wanted {
                break;
            }
            let mut allowed = LEAST_PROOF_NODES.max(spare / 2);
            let rank = self.rank(game, turn, value, &mut |position: &Position| {
                if value == Value::Draw {
                    return allowance.has_time_for(position);
                }
                // Each turn is looked up, and in a large table few of their blocks are at hand.
                let nodes = if position.board().occupied().len() > USUAL_MEN { 100 } else { 5 };
                (allowed, spare) = (allowed.saturating_sub(nodes), spare.saturating_sub(nodes));
                allowed > 0 && allowance.spend(nodes)
            })?;
            ranked.push((turn, rank));
            ranked.sort_by_key(|&(_, rank)| Reverse(rank));
        }
        let mut lines: Vec<Line> = Vec::new();
        for (turn, Rank { score, .. }) in leaders(&ranked, limits).take(wanted) {
            let mut turns = vec![turn];
            if !matches!(score, Score::Centipawns(_)) {
                self.extend(game, &mut turns, allowance);
            }
            lines.push(Line { score: lines.last().map_or(score, |above| score.min(above.score)), turns });
        }
        let is_exact =
            lines.iter().all(|line| line.score == DRAW || !matches!(line.score, Score::Centipawns(_)));
        Some(Verdict { lines, is_exact })
    }

    /// `may_go_on` is asked before the turns of any position are looked up.
    fn rank(
        &mut self,
        game: &Game,
        turn: Turn,
        value: Value,
        may_go_on: &mut dyn FnMut(&Position) -> bool,
    ) -> Option<Rank> {
        let (position, next) = (game.position(), game.position().play(turn).ok()?);
        let mut rank = Rank {
            wins_afresh: false,
            score: DRAW,
            value,
            captures: next.board().occupied().len() < position.board().occupied().len(),
            // A push that loses only to the right choice at least leaves the opponent something to find.
            keeps_men: !next.is_self_check(),
            losing_replies_in_1000: 0,
        };
        let won = match value {
            Value::Draw if may_go_on(&next) => return self.with_traps(rank, &next).or(Some(rank)),
            Value::Draw => return Some(Rank { keeps_men: false, ..rank }),
            Value::Win(moves) => Score::WinIn(moves.into()),
            Value::Loss(moves) => Score::LossIn(moves.into()),
        };
        let is_win = value > Value::Draw;
        if value.distance() == Some(0) {
            return Some(Rank { wins_afresh: is_win, score: won, ..rank });
        }
        let mut can_be_repeated = false;
        next.for_each_turn(|_, later| can_be_repeated |= is_win && occurrences(game, later) >= 2);
        if occurrences(game, &next) >= 2 || can_be_repeated {
            return Some(rank);
        }
        let after = value.carried_on();
        let unproved = Score::Centipawns(centipawns_of(unproved_win(&next, after.plies()?)));
        rank.score = match (Proof { prober: &mut self.prober, known: &mut self.proofs, may_go_on })
            .holds(&next, after)
        {
            Some(true) => won,
            Some(false) => DRAW,
            None if is_win => unproved,
            None => -unproved,
        };
        rank.wins_afresh =
            is_win && rank.score == won && (after.beats_the_clock(&next) || occurrences(game, &next) == 0);
        Some(rank)
    }

    fn with_traps(&mut self, rank: Rank, next: &Position) -> Option<Rank> {
        let replies = self.prober.probe(next).ok()?.turns;
        let takes = |turn: Turn| turn.mv().is_some_and(|mv| next.captured(mv).is_some());
        let losing = replies.iter().filter(|(_, value)| *value < Value::Draw).count();
        Some(Rank {
            keeps_men: !replies.iter().any(|&(turn, value)| value == Value::Draw && takes(turn)),
            losing_replies_in_1000: 1000 * losing / replies.len().max(1),
            ..rank
        })
    }
}

/// The turns that may each begin a line.
fn leaders<'a>(ranked: &'a [(Turn, Rank)], limits: &'a Limits) -> impl Iterator<Item = (Turn, Rank)> + 'a {
    let leads = |index: usize| {
        ranked[..index].iter().all(|above| limits.distinct.separates(above.0, ranked[index].0))
    };
    (0..ranked.len()).filter(move |&index| leads(index)).map(|index| ranked[index])
}

fn occurrences(game: &Game, position: &Position) -> usize {
    let recent = game.positions().iter().rev().take(position.halfmove_clock() as usize);
    recent.filter(|earlier| earlier.key() == position.key()).count()
}
