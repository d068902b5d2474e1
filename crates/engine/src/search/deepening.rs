//! Iterative deepening with aspiration windows and MultiPV, and when to stop.

use std::sync::atomic::Ordering::Relaxed;

use avalanche_rules::Position;
use fearless_simd::{Level, dispatch};

use super::{
    Worker,
    mate_search::Proofs,
    node::Window,
    root_line::RootLine,
    value::{self, INFINITE},
};
use crate::{Line, MAX_LINES, Report, Score, solve::prover::ProofTable};

impl Worker<'_> {
    /// Searches until a limit is reached, and says what it found.
    pub fn run_main(mut self, table: &mut ProofTable, progress: &mut dyn FnMut(&Report)) -> Report {
        let is_forced = self.time.is_on_a_clock() && safe_turns(self.shared.game.position()) <= 1;
        let (mut lines, mut report, mut stable_depths) = (Vec::new(), Report::default(), 0);
        let mut proofs = Proofs { table, ruled_out: 0, wins: Vec::new() };
        let to_line =
            |line: &RootLine| Line { score: value::to_score(line.value), turns: line.turns.clone() };
        for depth in 1..=self.shared.max_depth {
            let before: Option<RootLine> = lines.first().cloned();
            self.shared.main_depth.store(depth, Relaxed);
            lines = self.search_lines(depth, &lines);
            self.take_better_line(&mut lines);
            let nodes = self.report_nodes();
            let is_proved = self.mate_search(&mut proofs, &mut lines, nodes);
            report.selective_depth = self.seldepth as u32;
            report.lines = lines.iter().map(to_line).collect();
            self.finish_by_tables(&mut report.lines);
            if self.stopped {
                break;
            }
            report.depth = depth as u32;
            self.shared.update_counters(&mut report);
            progress(&report);

            let (best, before) = (&lines[0], before.as_ref().unwrap_or(&lines[0]));
            stable_depths = if best.turns[0].mv() == before.turns[0].mv() { stable_depths + 1 } else { 0 };
            if is_proved
                || self.is_settled(&lines)
                || is_forced && depth >= 4
                || self.shared.limits.soft_nodes.is_some_and(|limit| nodes >= limit)
                || self.time.is_past_soft_limit(self.shared.control, stable_depths, before.value - best.value)
            {
                break;
            }
        }
        report
    }

    /// Lazy SMP: searches the same tree as the main thread, and every other helper does so one turn deeper.
    pub fn run_helper(mut self, number: usize) {
        self.number = number;
        let (mut lines, lead) = (Vec::new(), (number % 2) as i32);
        while !self.stopped {
            let depth = (self.root_depth + 1).max(self.shared.main_depth.load(Relaxed) + lead);
            if depth > self.shared.max_depth {
                break;
            }
            self.take_better_line(&mut lines);
            lines = self.search_lines(depth, &lines);
        }
        self.report_nodes();
    }

    fn take_better_line(&self, lines: &mut [RootLine]) {
        if let (Some(best), [line]) = (&self.shared.best_line, lines) {
            best.improve(self.number, line);
        }
    }

    /// Whether deeper search can find nothing better than the results already proved.
    fn is_settled(&self, lines: &[RootLine]) -> bool {
        let is_final = |line: &RootLine| {
            value::is_decisive(line.value) && self.root_depth >= 3 * value::final_ply(line.value) + 2
        };
        let wanted_win = self.shared.limits.win_in.map(Score::WinIn);
        lines.iter().all(is_final) && !self.awaits_prover(lines)
            || wanted_win.is_some_and(|wanted| value::to_score(lines[0].value) >= wanted)
    }

    /// The best lines at one depth, and at least one. After a stop, `earlier` stands in for what is missing.
    fn search_lines(&mut self, depth: i32, earlier: &[RootLine]) -> Vec<RootLine> {
        self.root_depth = depth;
        self.poll();
        self.root.allowed.clone_from(&self.shared.root_turns);
        let distinct = self.shared.limits.distinct;
        let mut lines: Vec<RootLine> = Vec::new();
        let mut fresh = 0;
        while lines.len() < self.shared.limits.lines.clamp(1, MAX_LINES) {
            let allowed = self.root.allowed.as_deref();
            let previous =
                earlier.iter().find(|line| allowed.is_none_or(|turns| turns.contains(&line.turns[0])));
            let found = self.aspiration_search(previous);
            fresh += usize::from(found.is_some());
            let fallback = || if self.stopped && !lines.is_empty() { None } else { self.any_line() };
            let Some(line) = found.or_else(|| previous.filter(|_| self.stopped).cloned()).or_else(fallback)
            else {
                break;
            };
            if let Some(allowed) = &mut self.root.allowed {
                allowed.retain(|&turn| distinct.separates(turn, line.turns[0]));
            }
            lines.push(line);
        }
        // Values from two depths do not compare, so a line left over from the last one keeps its place.
        let sorted = if self.stopped { fresh } else { lines.len() };
        lines[..sorted].sort_by_key(|line| -line.value);
        for index in 1..lines.len() {
            lines[index].value = lines[index].value.min(lines[index - 1].value);
        }
        lines
    }

    /// Searches in a window around the last value, widening it until the value falls inside.
    fn aspiration_search(&mut self, previous: Option<&RootLine>) -> Option<RootLine> {
        self.root.pv_turn = previous.map(|line| line.turns[0]);
        let centre = previous
            .map(|line| line.value)
            .filter(|&value| self.root_depth >= 3 && !value::is_decisive(value));
        let mut delta = self.params.aspiration_window.max(1) + centre.map_or(0, |value| value.abs() / 16);
        let mut window = centre.map_or(Window::FULL, |value| Window::new(value - delta, value + delta));
        let (position, mut found) = (self.shared.game.position(), None);
        while !self.stopped {
            let depth = self.root_depth;
            let value = dispatch!(Level::new(), simd => self.search(simd, position, window, depth, 0, false));
            let pv = &self.td.stack[0].pv;
            // A loss is not proved while other turns are unsearched.
            if let Some(&first) = pv.first().filter(|_| !(self.stopped && value::is_loss(value))) {
                self.root.pv_turn = Some(first);
                // A value above the window comes with the first turn alone, and may be all there is time for.
                let longer = previous.filter(|line| {
                    value >= window.beta && line.turns[0] == first && !value::is_decisive(value)
                });
                let turns = longer.map_or(pv.to_vec(), |line| line.turns.clone());
                let line = found.insert(RootLine { depth, value, turns });
                self.shared.best_line.iter().for_each(|best| best.offer(self.number, line));
            }
            delta = (delta * 2).min(2 * INFINITE);
            if value <= window.alpha && window.alpha > -INFINITE && !self.stopped {
                found = None;
                self.shared.best_line.iter().for_each(|best| best.withdraw(self.number, depth));
                window.alpha = (value - delta).max(-INFINITE);
            } else if value >= window.beta && window.beta < INFINITE {
                window.beta = (value + delta).min(INFINITE);
            } else {
                break;
            }
        }
        found
    }

    /// A line where the search gave none, because every turn left loses at once or time ran out.
    fn any_line(&self) -> Option<RootLine> {
        let position = self.shared.game.position();
        let turns = self.root.allowed.clone().unwrap_or_else(|| position.legal_turns());
        // A push that loses only to the right choice at least leaves the opponent something to find.
        let ends_game = |turn| position.play(turn).is_ok_and(|next| next.is_self_check());
        let turn = turns.into_iter().min_by_key(|&turn| (position.loses_at_once(turn), ends_game(turn)))?;
        let value = if position.loses_at_once(turn) { value::loss_at(0) } else { value::DRAW };
        Some(RootLine { depth: 0, value, turns: vec![turn] })
    }
}

/// Counts no further than two.
fn safe_turns(position: &Position) -> usize {
    position.legal_turns().into_iter().filter(|&turn| !position.loses_at_once(turn)).take(2).count()
}

#[test]
fn a_helpers_deeper_line_reaches_the_report() {
    use super::{Parameters, SharedState, ThreadData, TranspositionTable};
    use crate::{Control, Limits, nnue::weights::Network};

    let (game, control, params) = (avalanche_rules::Game::default(), Control::new(), Parameters::default());
    let (limits, tt) = (Limits { depth: Some(2), ..Limits::default() }, TranspositionTable::new(1).unwrap());
    let shared = SharedState::new(&game, &limits, &control, &tt, &params);
    // No search would choose it: Black mates at once.
    let turns = vec![game.position().parse_turn("g4/e6").unwrap()];
    shared.best_line.as_ref().unwrap().offer(1, &RootLine { depth: 3, value: 0, turns: turns.clone() });
    let mut td = ThreadData::new(Network::embedded(), &avalanche_endings::Tables::default());
    let report = Worker::new(&shared, &mut td).run_main(&mut ProofTable::new(1 << 10), &mut |_| {});
    assert_eq!(report.lines[0].turns, turns);
}
