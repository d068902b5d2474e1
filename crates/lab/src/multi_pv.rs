//! A root's best moves and pushes with their scores. A policy that learnt only the turn played, by a search
//! that it pruned, would never hear of what it overlooks.

use avalanche_engine::{
    Control, Distinct, Engine, Limits, MAX_LINES, Report, Score,
    raw::{self, Parameters},
};
use avalanche_rules::{Game, Turn};

const MOVES: usize = 4;
/// A few roots with many captures would otherwise take most of the time.
const MOST_NODES: u64 = 200_000;

/// The best turn, the other safe pushes after its move, and then the next best moves.
pub fn search(engine: &mut Engine, game: &Game, depth: u32) -> Vec<(Turn, Score)> {
    let mut limits = Limits::default();
    (limits.depth, limits.nodes) = (Some(depth), Some(MOST_NODES));

    raw::set_parameters(engine, Parameters::default().without_push_pruning_at_root());
    let unpruned = first_turns(&engine.search(game, &limits, &Control::new(), |_| {}));
    raw::set_parameters(engine, Parameters::default());
    let Some(&(best, score)) = unpruned.first() else { return unpruned };

    let position = game.position();
    let (mut pushes, mut others): (Vec<Turn>, Vec<Turn>) = (position.legal_turns().into_iter())
        .filter(|&turn| !position.loses_at_once(turn))
        .partition(|turn| (turn.choice(), turn.mv()) == (best.choice(), best.mv()));
    pushes.retain(|&turn| turn != best);
    others.retain(|turn| turn.choice() == best.choice());

    let mut lines = vec![(best, score)];
    for (turns, count, distinct) in
        [(pushes, MAX_LINES, Distinct::Turns), (others, MOVES - 1, Distinct::Moves)]
    {
        if !turns.is_empty() {
            (limits.turns, limits.lines, limits.distinct) = (turns, count, distinct);
            lines.extend(first_turns(&engine.search(game, &limits, &Control::new(), |_| {})));
        }
    }
    lines
}

/// The first turn of each of a search's lines, with its score.
pub fn first_turns(report: &Report) -> Vec<(Turn, Score)> {
    report.lines.iter().map(|line| (line.turns[0], line.score)).collect()
}
