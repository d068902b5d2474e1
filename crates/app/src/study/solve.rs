//! Proves a forced win, and reports what is proved as it goes. The turns of one list differ only in their push.

use std::time::Duration;

use avalanche_engine::solve::{Key, Problem, Progress, Solution, Solver, Try};
use avalanche_rules::{Game, Position, Turn};

use super::line::{StudiedLine, expect_in_play};
use crate::{Error, Result, Task, json::as_text};

/// A proof holds a thread that others may be waiting for.
pub(super) const TIME: Duration = Duration::from_secs(120);
pub(super) const REPORT_INTERVAL_MS: u64 = 200;
/// Where everything wins, all the defences would be megabytes that nobody reads.
const MOST_EXPLAINED_MOVES: usize = 8;

requests! {
    pub struct SolveQuery {
        pub line: StudiedLine,
        pub moves: u32,
        /// Asks for the defences and the tries too.
        pub explain: Option<bool>,
    }
}

answers! {
    pub struct SolveTurn {
        /// In coordinate form.
        #[serde(serialize_with = "as_text")]
        #[cfg_attr(test, ts(as = "String"))]
        pub turn: Turn,
        pub written: String,
        pub pushed: bool,
    }

    pub struct SolveKey {
        pub turn: SolveTurn,
        pub moves: u32,
        /// Null where they are not listed.
        pub defences: Option<Vec<SolveDefence>>,
    }

    pub struct SolveDefence {
        pub turns: Vec<SolveTurn>,
        /// It meets them all.
        pub answer: SolveTurn,
        /// The moves that the answer needs, itself included.
        pub moves: u32,
    }

    pub struct SolveTry {
        pub turns: Vec<SolveTurn>,
        pub refutations: Vec<SolveTurn>,
    }

    /// How many of the first turns have been judged for a win in `moves`.
    pub struct SolveProgress {
        pub moves: u32,
        pub done: usize,
        pub total: usize,
        /// Every key is known, and the defences and tries are being listed.
        pub explaining: bool,
    }

    /// What has been proved so far.
    pub struct SolveReport {
        /// The keys, grouped by move.
        pub keys: Vec<Vec<SolveKey>>,
        pub tries: Vec<SolveTry>,
        /// The number of moves up to which every key is listed.
        pub searched: u32,
        pub complete: bool,
        /// Null in the last report.
        pub progress: Option<SolveProgress>,
    }
}

pub fn solve(query: &SolveQuery, game: Game) -> Result<Task<SolveReport>> {
    let mut problem = Problem::new(query.moves).map_err(Error::invalid)?;
    let explains = query.explain == Some(true);
    (problem.time, problem.defences, problem.tries) = (Some(TIME), explains, explains);
    expect_in_play(&game)?;
    Ok(Box::new(move |context| {
        let (mut reported_at, mut reported) = (0, None);
        let solution = Solver::new().solve(&game, &problem, context.control, |progress| {
            let Progress { moves, done, total, explaining, so_far, .. } = progress;
            // News must not wait, since the next first turn may take all the time that is left.
            let news = Some((moves, explaining, so_far.keys.len().min(2 * MOST_EXPLAINED_MOVES)));
            if news != reported || (context.now)() >= reported_at + REPORT_INTERVAL_MS {
                let progress = Some(SolveProgress { moves, done, total, explaining });
                (context.report)(SolveReport { progress, ..solve_report(game.position(), so_far, 0) });
                (reported_at, reported) = ((context.now)(), news);
            }
        });
        Ok(solve_report(game.position(), &solution, if explains { MOST_EXPLAINED_MOVES } else { 0 }))
    }))
}

/// Lists the defences to the first `explained` moves, and the tries unless that is none.
pub fn solve_report(position: &Position, solution: &Solution, explained: usize) -> SolveReport {
    let group = |(index, keys): (usize, Vec<&Key>)| {
        let describe = |key: &Key| {
            // A key that time did not reach has no defence listed, and yet has some.
            let is_listed = index < explained && (solution.complete || !key.defences.is_empty());
            let defences = is_listed.then(|| defences(position, key));
            SolveKey { turn: named(position, key.turn), moves: key.moves, defences }
        };
        keys.into_iter().map(describe).collect()
    };
    let tries = if explained > 0 { solution.tries_by_move() } else { Vec::new() };
    SolveReport {
        keys: solution.keys_by_move().into_iter().enumerate().map(group).collect(),
        tries: tries.iter().map(|tries| refuted(position, tries)).collect(),
        searched: solution.searched,
        complete: solution.complete,
        progress: None,
    }
}

fn defences(position: &Position, key: &Key) -> Vec<SolveDefence> {
    let next = after(position, key.turn);
    let groups = key.defences_by_move().into_iter().map(|defences| SolveDefence {
        turns: defences.iter().map(|defence| named(&next, defence.turn)).collect(),
        answer: named(&after(&next, defences[0].turn), defences[0].answer),
        moves: defences[0].moves,
    });
    groups.collect()
}

fn refuted(position: &Position, tries: &[&Try]) -> SolveTry {
    let next = after(position, tries[0].turn);
    SolveTry {
        turns: tries.iter().map(|tried| named(position, tried.turn)).collect(),
        refutations: tries[0].refutations.iter().map(|&turn| named(&next, turn)).collect(),
    }
}

fn after(position: &Position, turn: Turn) -> Position {
    position.play(turn).unwrap_or(*position)
}

fn named(position: &Position, turn: Turn) -> SolveTurn {
    let written = position.write_turn(turn).unwrap_or_default();
    SolveTurn { turn, written, pushed: turn.push().is_some() }
}
