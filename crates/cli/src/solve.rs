//! `solve`: every turn that forces a win, proved.

use std::{io::Write, time::Duration};

use anyhow::{Context, Result};
use avalanche_engine::{
    Control,
    solve::{Key, MAX_MOVES, Problem, Solution, Solver},
};
use avalanche_rules::{Game, Position, Turn, notation::numbered_line};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::{
    output,
    position::{self, PositionArguments},
    search,
};

/// Prove a forced win, and list every first turn that achieves it
#[derive(Args)]
#[command(after_help = "\
A win in N counts the winner's moves. After the last, the loser is mated or has only turns that lose
by self-check. Nothing is pruned, so a second key (a cook) always shows.

Examples:
  avalanche-chess solve --in 1 --moves \"1. e3/g6 a6/a3 2. Nc3/g5 a5/h3\"
  avalanche-chess solve --in 3 --fen \"Q6r/3Qbk2/4N3/8/7p/5p1P/5K2/8 w\" --defences --tries")]
pub struct Solve {
    /// The most moves that the win may take
    #[arg(long = "in", value_name = "N", value_parser = search::up_to::<u32>(MAX_MOVES as usize))]
    most_moves: u32,

    /// Give up after this long, as in 30s or 5m
    #[arg(long, value_parser = search::time)]
    time: Option<Duration>,

    /// List each key's defences, with the answer to each
    #[arg(long)]
    defences: bool,

    /// List the tries: first turns that just one move refutes
    #[arg(long)]
    tries: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: PositionArguments,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let game = self.position.game()?;
        let mut problem = Problem::new(self.most_moves).context("too many moves")?;
        (problem.time, problem.defences, problem.tries) = (self.time, self.defences, self.tries);
        let bar = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len} first turns, {msg}")?);
        let solution = Solver::new().solve(&game, &problem, &Control::new(), |progress| {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
            bar.set_prefix(format!("Win in {}", progress.moves));
            bar.set_message(format!("{} keys", progress.keys));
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
        let (side, groups) = (position.side_to_move(), by_move(&solution.keys));
        match (groups.len(), solution.complete) {
            (0, true) => writeln!(out, "{side} has no forced win in {most_moves}.")?,
            (0, false) => {
                writeln!(out, "Unknown: time ran out before a win in {most_moves} was proved or ruled out.")?
            }
            (1, _) => writeln!(out, "{side} wins within {most_moves} by one move:")?,
            (count, _) => writeln!(out, "{side} wins within {most_moves} by {count} different moves:")?,
        }
        for keys in groups {
            let written =
                keys.iter().map(|key| Ok(format!("{} (in {})", position.write_turn(key.turn)?, key.moves)));
            writeln!(out, "  {}", written.collect::<Result<Vec<_>>>()?.join(", "))?;
            for (key, defence) in
                keys.iter().flat_map(|key| key.defences.iter().map(move |defence| (key, defence)))
            {
                writeln!(
                    out,
                    "      {}",
                    numbered_line(position, &[key.turn, defence.turn, defence.answer])?
                )?;
            }
        }
        for attempt in &solution.tries {
            let refutations = written(&position.play(attempt.turn)?, &attempt.refutations)?;
            writeln!(out, "Try {}, refuted by {refutations}", position.write_turn(attempt.turn)?)?;
        }
        if !solution.complete && !solution.keys.is_empty() {
            writeln!(out, "Time ran out, so there may be more.")?;
        }
        Ok(())
    }
}

fn written(position: &Position, turns: &[Turn]) -> Result<String> {
    Ok(turns.iter().map(|&turn| position.write_turn(turn)).collect::<Result<Vec<_>, _>>()?.join(" or "))
}

/// One move with five working pushes is not five cooks.
fn by_move(keys: &[Key]) -> Vec<Vec<&Key>> {
    let mut groups: Vec<Vec<&Key>> = Vec::new();
    for key in keys {
        let steps = |key: &Key| (key.turn.choice(), key.turn.mv());
        match groups.iter_mut().find(|group| steps(group[0]) == steps(key)) {
            Some(group) => group.push(key),
            None => groups.push(vec![key]),
        }
    }
    groups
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
    json!({
        "keys": solution.keys.iter().map(|key| key.turn.to_string()).collect::<Vec<_>>(),
        "complete": solution.complete,
        "wins": wins.collect::<Vec<_>>(),
        "tries": tries.collect::<Vec<_>>(),
    })
}
