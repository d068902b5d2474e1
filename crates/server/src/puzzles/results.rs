//! What a solver's attempts add up to. Only the first attempt at a puzzle counts.

use avalanche_study::raw::puzzle::{Puzzle, rating};

use crate::api::{PuzzleOutcome, PuzzleProgress, PuzzleResult};

const RECENT: usize = 8;

#[derive(Clone, Copy)]
pub enum Event {
    Hinted,
    Won,
    /// By a wrong turn, or by asking for the solution.
    Lost,
}

impl PuzzleResult {
    pub(super) fn is_settled(&self) -> bool {
        self.outcome != PuzzleOutcome::Hinted
    }

    pub(super) fn is_solved(&self) -> bool {
        matches!(self.outcome, PuzzleOutcome::Solved | PuzzleOutcome::Helped)
    }
}

pub fn of<'a>(results: &'a [PuzzleResult], puzzle: &Puzzle) -> Option<&'a PuzzleResult> {
    results.iter().find(|result| result.id == puzzle.id)
}

pub fn rating(results: &[PuzzleResult]) -> i32 {
    rating::FIRST + results.iter().map(|result| result.change).sum::<i32>()
}

/// The puzzle's new result, unless the event changes nothing.
pub fn after(results: &[PuzzleResult], puzzle: &Puzzle, event: Event) -> Option<PuzzleResult> {
    let is_rated =
        |result: &&PuzzleResult| matches!(result.outcome, PuzzleOutcome::Solved | PuzzleOutcome::Failed);
    let earlier = results.iter().filter(is_rated).count();
    let change = |is_solved| rating::change(rating(results), earlier, puzzle.rating, is_solved);
    let (outcome, change) = match (of(results, puzzle).map(|result| result.outcome), event) {
        (None, Event::Hinted) => (PuzzleOutcome::Hinted, 0),
        (None, Event::Won) => (PuzzleOutcome::Solved, change(true)),
        (Some(PuzzleOutcome::Hinted), Event::Won) => (PuzzleOutcome::Helped, 0),
        (None | Some(PuzzleOutcome::Hinted), Event::Lost) => (PuzzleOutcome::Failed, change(false)),
        _ => return None,
    };
    Some(PuzzleResult { id: puzzle.id.clone(), outcome, change })
}

pub fn progress(results: &[PuzzleResult]) -> PuzzleProgress {
    let settled: Vec<&PuzzleResult> = results.iter().filter(|result| result.is_settled()).collect();
    PuzzleProgress {
        rating: rating(results),
        played: settled.len(),
        solved: settled.iter().filter(|result| result.is_solved()).count(),
        recent: settled[settled.len().saturating_sub(RECENT)..].iter().copied().cloned().collect(),
    }
}
