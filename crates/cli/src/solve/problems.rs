//! Solves problems one after another, and prints each with its solution.

use std::{
    collections::BTreeMap,
    io::Write,
    time::{Duration, Instant},
};

use anyhow::Result;
use avalanche_problems::{Limit, Options, Problem, Solution, solve};
use avalanche_rules::Turn;
use serde_json::json;

use super::progress;
use crate::{
    diagram::Diagram,
    output::{self, counted, safe},
};

pub struct Problems {
    pub time: Option<Duration>,
    pub brief: bool,
    pub lines: usize,
    pub json: bool,
}

impl Problems {
    pub fn run(self, problems: Vec<Result<Problem, String>>) -> Result<()> {
        let (mut out, mut verdicts) = (output::stdout(), BTreeMap::<_, u64>::new());
        for problem in &problems {
            let verdict = match problem {
                Ok(problem) if self.json => {
                    let solution = self.solve(problem)?;
                    writeln!(out, "{}", to_json(problem, &solution))?;
                    solution.verdict.as_str()
                }
                Ok(problem) => {
                    write_problem(&mut out, problem)?;
                    let solution = self.solve(problem)?;
                    writeln!(out, "{solution}{}", if problems.len() > 1 { "\n" } else { "" })?;
                    solution.verdict.as_str()
                }
                Err(fault) => {
                    output::error(fault);
                    if self.json {
                        writeln!(out, "{}", json!({"error": fault}))?;
                    }
                    "refused"
                }
            };
            *verdicts.entry(verdict).or_default() += 1;
        }
        if problems.len() > 1 && !self.json {
            let counts = verdicts.iter().map(|(verdict, count)| {
                format!("{count} {}", verdict.replace("no-", "with no ").replace("too-", "with too "))
            });
            writeln!(
                out,
                "{}: {}.",
                counted(problems.len() as u64, "position"),
                counts.collect::<Vec<_>>().join(", ")
            )?;
        }
        if problems.iter().all(Result::is_ok) { Ok(()) } else { Err(output::Reported.into()) }
    }

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (bar, start) = (progress::bar()?, Instant::now());
        let should_stop = &|| self.time.is_some_and(|time| start.elapsed() >= time);
        let options = Options { most_lines: self.lines, is_brief: self.brief, should_stop };
        let solution = solve(problem, options, &mut |progress| {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
            bar.set_prefix(progress.stage);
        });
        bar.finish_and_clear();
        Ok(solution)
    }
}

fn write_problem(out: &mut impl Write, problem: &Problem) -> Result<()> {
    problem.heading.iter().chain(&problem.twin).try_for_each(|line| writeln!(out, "{}", safe(line)))?;
    for line in Diagram::of_position(problem.position()).lines(false) {
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(writeln!(out, "{}\n{}\n", problem.position(), problem.caption())?)
}

fn to_json(problem: &Problem, solution: &Solution) -> serde_json::Value {
    let line = |turns: &Vec<Turn>| turns.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ");
    json!({
        "heading": problem.heading,
        "twin": problem.twin,
        "variant": problem.position().variant().to_string(),
        "fen": problem.position().fen(),
        "stipulation": problem.stipulation.to_string(),
        "solutions": solution.solutions.iter().map(line).collect::<Vec<_>>(),
        "complete": solution.complete,
        "verdict": solution.verdict.as_str(),
        "duals": solution.duals,
        "limit": solution.limit.map(Limit::as_str),
        "text": solution.to_string(),
    })
}
