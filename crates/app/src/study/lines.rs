//! The engine's lines as it finds them: the best moves, the pushes after one move, or the threat.

use std::time::Duration;

use avalanche_engine::{Distinct, Limits, Report};
use avalanche_rules::Game;

use super::line::StudiedLine;
use crate::{
    Cause, Error, Result, Task,
    view::{self, Reached, Standing},
};

/// A search holds a thread that others may be waiting for.
const USUAL_TIME: Duration = Duration::from_secs(15);
const DEEPER_TIME: Duration = Duration::from_secs(120);
const MOST_MOVES: usize = 5;
const MOST_PUSHES: usize = 8;
const SHOWN_TURNS: usize = 10;
/// The first depths pass too quickly to be read.
const FIRST_SHOWN_DEPTH: u32 = 3;

requests! {
    pub struct LinesQuery {
        pub line: StudiedLine,
        /// How many lines, each with another move.
        pub lines: Option<usize>,
        /// Ranks these turns instead: the pushes that can follow one move.
        pub only: Option<Vec<String>>,
        /// Asks what the other side would play, were it their turn.
        pub threat: Option<bool>,
        pub deeper: Option<bool>,
    }
}

answers! {
    pub struct EngineLine {
        pub standing: Standing,
        pub turns: Vec<Reached>,
    }

    /// What the engine has found so far.
    #[derive(Default)]
    pub struct SearchInfo {
        pub depth: u32,
        pub lines: Vec<EngineLine>,
        pub done: bool,
        /// Whether the endgame tables gave the lines.
        pub is_exact: bool,
        /// Why there are no lines.
        pub notice: Option<String>,
    }
}

pub fn lines(query: &LinesQuery, game: Game) -> Result<Task<SearchInfo>> {
    let game = if query.threat == Some(true) { game.position().passed().map(Game::new) } else { Some(game) };
    let limits = game.as_ref().map(|game| limits(game, query)).transpose()?;
    Ok(Box::new(move |context| {
        let Some((game, limits)) = game.zip(limits) else {
            let notice = "A check or a choice must be answered first, so there is no threat to show.";
            return Ok(SearchInfo { done: true, notice: Some(notice.into()), ..SearchInfo::default() });
        };
        let report = context.engine.search(&game, &limits, context.control, |report| {
            if report.depth >= FIRST_SHOWN_DEPTH {
                (context.report)(info(&game, report));
            }
        });
        Ok(SearchInfo { done: true, ..info(&game, &report) })
    }))
}

fn limits(game: &Game, query: &LinesQuery) -> Result<Limits> {
    let mut limits = Limits::default();
    limits.time = Some(if query.deeper == Some(true) { DEEPER_TIME } else { USUAL_TIME });
    match &query.only {
        Some(turns) if turns.len() > MOST_PUSHES => {
            return Err(Cause::TooLarge.error(format!("at most {MOST_PUSHES} pushes can be ranked")));
        }
        Some(turns) if !turns.is_empty() => {
            let turns = turns.iter().map(|turn| game.position().parse_turn(turn));
            limits.turns = turns.collect::<Result<_, _>>().map_err(Error::invalid)?;
            limits.lines = limits.turns.len();
        }
        _ => {
            limits.lines = query.lines.unwrap_or(1).clamp(1, MOST_MOVES);
            limits.distinct = Distinct::Moves;
        }
    }
    Ok(limits)
}

fn info(game: &Game, report: &Report) -> SearchInfo {
    let lines = report.lines.iter().map(|line| EngineLine {
        standing: view::standing(game.position(), line.score),
        turns: view::line(game, &line.turns[..line.turns.len().min(SHOWN_TURNS)]),
    });
    SearchInfo {
        depth: report.depth,
        is_exact: report.is_exact,
        lines: lines.collect(),
        ..SearchInfo::default()
    }
}
