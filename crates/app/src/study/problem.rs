//! Solves the position on the board as a composed problem.

use avalanche_problems::{Options, Problem, Progress, Row, Solution, Span, play_or_pass, solve};
use avalanche_rules::{Game, Position, Turn};

use super::{
    line::StudiedLine,
    solve::{REPORT_INTERVAL_MS, TIME},
};
use crate::{Error, Result, Task};

/// Each of their turns is a button.
const MOST_LINES: usize = 500;

requests! {
    pub struct ProblemQuery {
        pub line: StudiedLine,
        pub stipulation: String,
        /// How many are intended, if more than one.
        pub solutions: Option<usize>,
    }
}

answers! {
    /// How many of the first turns have been judged for one part of the work.
    pub struct ProblemProgress {
        pub stage: String,
        pub done: usize,
        pub total: usize,
    }

    pub struct ProblemSolution {
        /// What stands under the diagram.
        pub caption: String,
        pub verdict: &'static str,
        pub summary: String,
        /// In the order in which they are printed.
        pub sections: Vec<ProblemSection>,
    }

    pub struct ProblemSection {
        pub title: String,
        /// As against tries and set play.
        pub is_solution: bool,
        pub rows: Vec<ProblemRow>,
    }

    pub struct ProblemRow {
        pub depth: usize,
        pub spans: Vec<ProblemSpan>,
    }

    /// Words, or a turn with the way to it.
    pub struct ProblemSpan {
        pub text: String,
        pub pushed: bool,
        /// From the diagram, as far as a game can follow. Null for words.
        pub turns: Option<Vec<String>>,
        pub aside: Option<Aside>,
    }

    /// A turn that no game reaches, because a pass or a draw comes before it.
    pub struct Aside {
        /// The position before `turn`, or after it if that is null.
        pub fen: String,
        pub turn: Option<String>,
        pub follows_pass: bool,
    }

    /// The last has the solution, and the others the progress.
    pub struct ProblemReport {
        pub progress: Option<ProblemProgress>,
        pub solution: Option<ProblemSolution>,
    }
}

pub fn problem(query: &ProblemQuery, mut game: Game) -> Result<Task<ProblemReport>> {
    let stipulation = query.stipulation.parse().map_err(Error::invalid)?;
    let mut problem = Problem::new(*game.position(), stipulation).map_err(Error::invalid)?;
    problem.intended = query.solutions.unwrap_or(1).max(1);
    Ok(Box::new(move |context| {
        let (end, mut reported) = ((context.now)() + TIME.as_millis() as u64, (String::new(), 0));
        let should_stop = &|| context.control.is_stopped() || (context.now)() >= end;
        let options = Options { most_lines: MOST_LINES, is_brief: false, should_stop };
        let solution = solve(&problem, options, &mut |Progress { stage, done, total }| {
            if stage != reported.0 || (context.now)() >= reported.1 + REPORT_INTERVAL_MS {
                reported = (stage.clone(), (context.now)());
                let progress = Some(ProblemProgress { stage, done, total });
                (context.report)(ProblemReport { progress, solution: None });
            }
        });
        Ok(ProblemReport { progress: None, solution: Some(described(&problem, solution, &mut game)) })
    }))
}

fn described(problem: &Problem, solution: Solution, game: &mut Game) -> ProblemSolution {
    let mut row = |Row { depth, spans, .. }| ProblemRow {
        depth,
        spans: spans.into_iter().map(|span| walked(span, game)).collect(),
    };
    let sections = solution.sections.into_iter().map(|section| ProblemSection {
        title: section.title,
        is_solution: section.is_solution,
        rows: section.rows.into_iter().map(&mut row).collect(),
    });
    ProblemSolution {
        caption: problem.caption(),
        verdict: solution.verdict.as_str(),
        summary: solution.summary,
        sections: sections.collect(),
    }
}

/// It leaves the game as it was.
fn walked(Span { text, path }: Span, game: &mut Game) -> ProblemSpan {
    let start = game.turns().len();
    let followed = path.iter().map_while(|turn| turn.filter(|&turn| game.play(turn).is_ok()));
    let turns: Vec<String> = followed.map(|turn| turn.to_string()).collect();
    let aside = aside(*game.position(), &path[turns.len()..]);
    game.truncate(start);
    let pushed = path.last().is_some_and(|turn| turn.is_some_and(|turn| turn.push().is_some()));
    ProblemSpan { text, pushed, turns: (!path.is_empty()).then_some(turns), aside }
}

fn aside(position: Position, rest: &[Option<Turn>]) -> Option<Aside> {
    let (last, earlier) = rest.split_last()?;
    let before = earlier.iter().copied().try_fold(position, play_or_pass)?;
    // The board plays no turn from a position that is drawn.
    let (shown, turn) =
        if before.outcome().is_none() { (before, *last) } else { (play_or_pass(before, *last)?, None) };
    Some(Aside {
        fen: shown.fen(),
        turn: turn.map(|turn| turn.to_string()),
        follows_pass: rest.contains(&None),
    })
}
