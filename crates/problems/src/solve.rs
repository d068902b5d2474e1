//! Solving one problem whole.

use std::{collections::HashSet, fmt};

use avalanche_rules::{Position, Turn};

use crate::{
    Genre, Problem,
    play::{HelpLines, Row, Variations, Writer},
    search::{Search, Stopped},
    turns::{before_push, safe_turns},
    verdict::{Findings, Limit, Verdict},
};

/// The most solutions that are kept, with each push counted.
pub const MAX_SOLUTIONS: usize = 100_000;
/// The most lines that are written, unless the caller says otherwise.
pub const DEFAULT_LINES: usize = 2_000;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub most_lines: usize,
    /// Leaves out the variations, the tries and the set play.
    pub is_brief: bool,
    /// It is asked about a thousand times a second.
    pub should_stop: &'a dyn Fn() -> bool,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Options { most_lines: DEFAULT_LINES, is_brief: false, should_stop: &|| false }
    }
}

/// How many of the first turns have been judged for one part of the work.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// A stipulation, `Variations`, `Set play` or `Tries`.
    pub stage: String,
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: String,
    /// As against tries and set play.
    pub is_solution: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    /// The keys, or in help play the lines of the stipulated length.
    pub solutions: Vec<Vec<Turn>>,
    /// Whether those are all.
    pub complete: bool,
    /// Those that have rows, in the order in which they are printed.
    pub sections: Vec<Section>,
    /// The rows of the solution that mark a dual, if it is written whole.
    pub duals: Option<usize>,
    pub limit: Option<Limit>,
    pub verdict: Verdict,
    /// The verdict in sentences, with what was left out.
    pub summary: String,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Section { title, rows, .. } in &self.sections {
            writeln!(f, "{title}")?;
            rows.iter().try_for_each(|row| writeln!(f, "  {row}"))?;
        }
        f.write_str(&self.summary)
    }
}

pub fn solve(problem: &Problem, options: Options, progress: &mut dyn FnMut(Progress)) -> Solution {
    let mut solver = Solver {
        problem,
        options,
        progress,
        search: Search::new(problem.stipulation, options.should_stop),
        writer: Writer::new(&problem.position, options.most_lines),
        sections: Vec::new(),
        findings: Findings::new(problem),
    };
    let solutions = if problem.stipulation.genre == Genre::Help { solver.help() } else { solver.battle() };
    let Solver { mut sections, mut findings, writer, .. } = solver;
    if writer.is_cut {
        findings.limit.get_or_insert(Limit::Lines(options.most_lines));
    }
    // The solution had the first claim on time and room, and is printed last, beside the verdict.
    sections.reverse();
    let (verdict, summary) = findings.verdict();
    let Findings { complete, duals, limit, .. } = findings;
    Solution { solutions, complete, sections, duals, limit, verdict, summary }
}

struct Solver<'a> {
    problem: &'a Problem,
    options: Options<'a>,
    progress: &'a mut dyn FnMut(Progress),
    search: Search<'a>,
    writer: Writer,
    sections: Vec<Section>,
    findings: Findings,
}

fn teller(progress: &mut dyn FnMut(Progress), stage: impl ToString) -> impl FnMut(usize, usize) {
    move |done, total| progress(Progress { stage: stage.to_string(), done, total })
}

fn add(sections: &mut Vec<Section>, title: &str, is_solution: bool, rows: Vec<Row>) {
    sections.extend((!rows.is_empty()).then(|| Section { title: title.into(), is_solution, rows }));
}

impl Solver<'_> {
    fn battle(&mut self) -> Vec<Vec<Turn>> {
        let (Problem { position, stipulation, .. }, mut keys) = (self.problem, Vec::new());
        self.findings.complete = self.find_keys(&mut keys).is_ok();
        let moves: HashSet<_> = keys.iter().map(|&(turn, ..)| before_push(turn)).collect();
        (self.findings.distinct, self.findings.with_pushes) = (moves.len(), keys.len());
        let is_full = self.findings.complete && !self.options.is_brief;
        let mut variations = Variations::new(&mut self.search, self.options.most_lines);
        variations.is_stopped = !is_full;
        teller(self.progress, "Variations")(0, 1);
        let rows = self.writer.keys(&variations.keys(position, &keys));
        let is_whole = !variations.is_stopped && !variations.is_too_long && !self.writer.is_cut;
        self.findings.duals = is_whole.then(|| rows.iter().filter(|row| row.has_dual).count());
        add(&mut self.sections, "Solution", true, rows);
        let set_play = position.passed().map(|passed| variations.set_play(&passed, stipulation.moves()));
        let set_play = self.writer.set_play(&set_play.filter(|_| is_full).unwrap_or_default());
        let tries = variations.tries(position, stipulation.moves(), &mut teller(self.progress, "Tries"));
        add(&mut self.sections, "Tries", false, self.writer.tries(&tries));
        add(&mut self.sections, "Set play", false, set_play);
        if !self.findings.complete || is_full && variations.is_stopped {
            self.findings.limit = Some(Limit::Time);
        } else if variations.is_too_long {
            self.findings.limit = Some(Limit::Lines(self.options.most_lines));
        }
        keys.iter().map(|&(turn, ..)| vec![turn]).collect()
    }

    /// Each with the fewest moves that it takes, the shortest first.
    fn find_keys(&mut self, keys: &mut Vec<(Turn, Position, u32)>) -> Result<(), Stopped> {
        let firsts = safe_turns(&self.problem.position);
        for length in self.problem.stipulation.lengths() {
            let mut tell = teller(self.progress, length);
            for (done, &(turn, next)) in firsts.iter().enumerate() {
                tell(done, firsts.len());
                if keys.iter().all(|key| key.0 != turn)
                    && self.search.is_defenceless(&next, length.moves() - 1)?
                {
                    keys.push((turn, next, length.moves()));
                    self.findings.shortest.get_or_insert(length);
                }
            }
            self.findings.searched = Some(length);
        }
        Ok(())
    }

    fn help(&mut self) -> Vec<Vec<Turn>> {
        let (Problem { position, stipulation, .. }, mut short) = (self.problem, Vec::new());
        // Of the shorter lengths, the first that has a solution says all that there is to say.
        for length in stipulation.lengths().filter(|length| length != stipulation) {
            let found = self.lines(position, length.plies(), length);
            if !found.lines.is_empty() {
                self.findings.shortest = Some(length);
                short = self.writer.help(&found.folded(position), length.plies(), false);
                break;
            }
            self.findings.searched = Some(length).filter(|_| !found.is_stopped).or(self.findings.searched);
        }
        let found = self.lines(position, stipulation.plies(), stipulation);
        self.findings.complete = !found.is_stopped && !found.is_too_long;
        (self.findings.distinct, self.findings.with_pushes) = (found.distinct(), found.lines.len());
        if let Some(shortest) = self.findings.shortest {
            add(&mut self.sections, &format!("Short solution, {shortest}"), true, short);
        }
        let rows = self.writer.help(&found.folded(position), stipulation.plies(), false);
        let is_whole = self.findings.complete && !self.writer.is_cut;
        self.findings.duals = is_whole.then(|| rows.iter().filter(|row| row.has_dual).count());
        add(&mut self.sections, "Solution", true, rows);
        let plies = stipulation.plies() - 1;
        if let Some(passed) =
            position.passed().filter(|_| plies > 0 && self.findings.complete && !self.options.is_brief)
        {
            let set_play = self.lines(&passed, plies, "Set play").folded(&passed);
            add(&mut self.sections, "Set play", false, self.writer.help(&set_play, plies, true));
        }
        found.lines
    }

    fn lines(&mut self, position: &Position, plies: u32, stage: impl ToString) -> HelpLines {
        let found = HelpLines::find(
            &mut self.search,
            position,
            plies,
            MAX_SOLUTIONS,
            &mut teller(self.progress, stage),
        );
        if found.is_stopped {
            self.findings.limit = Some(Limit::Time);
        } else if found.is_too_long {
            self.findings.limit = Some(Limit::Solutions(MAX_SOLUTIONS));
        }
        found
    }
}
