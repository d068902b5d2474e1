//! `solve --in`: every turn that forces a win, proved.

use std::{io::Write, time::Duration};

use anyhow::Result;
use avalanche_app::study::{SolveKey, SolveReport, SolveTurn, solve_report};
use avalanche_engine::{
    Control,
    solve::{Problem, Progress, Solution, Solver},
};
use avalanche_rules::{Game, Position, Turn, notation::numbered_line};
use indicatif::ProgressBar;
use serde_json::json;

use super::progress;
use crate::{output, position};

pub struct Win {
    pub most_moves: u32,
    pub time: Option<Duration>,
    pub defences: bool,
    pub tries: bool,
    pub json: bool,
}

impl Win {
    pub fn run(self, game: Game) -> Result<()> {
        let mut problem = Problem::new(self.most_moves)?;
        (problem.time, problem.defences, problem.tries) = (self.time, self.defences, self.tries);
        let bar = progress::bar()?;
        let is_watched = !bar.is_hidden();
        let solution = Solver::new().solve(&game, &problem, &Control::new(), |progress| {
            if is_watched {
                show_progress(&bar, game.position(), &progress);
            }
        });
        bar.finish_and_clear();
        if !self.json {
            return self.write_text(&game, &solution);
        }
        if game.outcome().is_some() {
            output::note(position::state(&game));
        }
        Ok(writeln!(output::stdout(), "{}", to_json(&solution))?)
    }

    fn write_text(&self, game: &Game, solution: &Solution) -> Result<()> {
        let (mut out, position, most_moves) = (output::stdout(), game.position(), self.most_moves);
        if game.outcome().is_some() {
            return Ok(writeln!(out, "{}", position::state(game))?);
        }
        let (side, SolveReport { keys: groups, tries, .. }) =
            (position.side_to_move(), solve_report(position, solution, usize::MAX));
        let has_every_key = solution.searched == most_moves;
        let at_least = if has_every_key { "" } else { "at least " };
        match groups.len() {
            0 if has_every_key => writeln!(out, "{side} has no forced win in {most_moves}.")?,
            0 => {
                writeln!(out, "Unknown: time ran out before a win in {most_moves} was proved or ruled out.")?
            }
            1 => writeln!(out, "{side} wins within {most_moves}, with {at_least}one key:")?,
            count => writeln!(out, "{side} wins within {most_moves}, with {at_least}{count} keys:")?,
        }
        for keys in &groups {
            let named = keys.iter().map(|key| format!("{} (in {})", key.turn.written, key.moves));
            writeln!(out, "  {}", named.collect::<Vec<_>>().join(", "))?;
            keys.iter().try_for_each(|key| write_defences(&mut out, position, key))?;
        }
        for tried in tries {
            writeln!(out, "Try {}, refuted by {}", written(&tried.turns), written(&tried.refutations))?;
        }
        match solution.searched {
            _ if solution.complete => {}
            _ if has_every_key => writeln!(out, "Time ran out, so defences or tries may be missing.")?,
            0 if groups.is_empty() => {}
            moves if groups.is_empty() => writeln!(out, "There is none in {moves}.")?,
            moves => {
                writeln!(out, "Time ran out, so there may be more keys that win in {} or more.", moves + 1)?;
                if self.defences || self.tries {
                    writeln!(
                        out,
                        "Defences and tries are listed only once every key is known: ask for fewer moves."
                    )?;
                }
            }
        }
        Ok(())
    }
}

fn show_progress(bar: &ProgressBar, position: &Position, progress: &Progress) {
    bar.set_length(progress.total as u64);
    bar.set_position(progress.done as u64);
    bar.set_prefix(if progress.explaining {
        "Variations".into()
    } else {
        format!("Win in {}", progress.moves)
    });
    if let Some(key) = progress.so_far.keys.first()
        && let Ok(written) = position.write_turn(key.turn)
    {
        bar.set_message(format!(", {written} wins in {}", key.moves));
    }
}

fn write_defences(out: &mut impl Write, position: &Position, key: &SolveKey) -> Result<()> {
    for defence in key.defences.iter().flatten() {
        let line = numbered_line(position, &[key.turn.turn, defence.turns[0].turn, defence.answer.turn])?;
        let line = match defence.moves {
            1 if line.ends_with('#') => line,
            1 => format!("{line}, and every reply loses by self-check"),
            moves => format!("{line}, and wins in {} more", moves - 1),
        };
        match &defence.turns[1..] {
            [] => writeln!(out, "      {line}")?,
            others => writeln!(out, "      {line}  (also after {})", written(others))?,
        }
    }
    Ok(())
}

fn written(turns: &[SolveTurn]) -> String {
    turns.iter().map(|turn| turn.written.as_str()).collect::<Vec<_>>().join(" or ")
}

fn to_json(solution: &Solution) -> serde_json::Value {
    let wins = solution.keys.iter().map(|key| {
        let defences = key.defences.iter().map(|defence| {
            json!({ "turn": defence.turn.to_string(), "answer": defence.answer.to_string(), "in": defence.moves })
        });
        json!({ "key": key.turn.to_string(), "in": key.moves, "defences": defences.collect::<Vec<_>>() })
    });
    let tries = solution.tries.iter().map(|attempt| {
        let refutations: Vec<String> = attempt.refutations.iter().map(Turn::to_string).collect();
        json!({ "turn": attempt.turn.to_string(), "refutations": refutations })
    });
    let groups = solution
        .keys_by_move()
        .into_iter()
        .map(|keys| keys.iter().map(|key| key.turn.to_string()).collect::<Vec<_>>());
    json!({
        "keys": solution.keys.iter().map(|key| key.turn.to_string()).collect::<Vec<_>>(),
        "complete": solution.complete,
        "searched": solution.searched,
        "groups": groups.collect::<Vec<_>>(),
        "wins": wins.collect::<Vec<_>>(),
        "tries": tries.collect::<Vec<_>>(),
    })
}
