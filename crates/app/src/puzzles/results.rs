//! What a solver's attempts add up to. Only the first attempt at a puzzle counts.

use avalanche_study::raw::puzzle::{self, Puzzle, rating};

const RECENT: usize = 8;

unit_enums! {
    /// How the first attempt at a puzzle went. `hinted` is still open, and `helped` was solved after a hint.
    /// The database stores these words too.
    pub enum PuzzleOutcome { Hinted, Solved, Helped, Failed }
}

stored! {
    pub struct PuzzleResult {
        pub id: String,
        pub outcome: PuzzleOutcome,
        /// What it added to the solver's rating.
        pub change: i32,
    }
}

answers! {
    /// How many of the latest puzzles were solved with no hint, and the most that ever were in a row.
    pub struct PuzzleStreak {
        pub now: usize,
        pub best: usize,
    }

    pub struct PuzzleProgress {
        pub rating: i32,
        pub played: usize,
        /// With or without a hint.
        pub solved: usize,
        /// The last few results, the oldest first.
        pub recent: Vec<PuzzleResult>,
    }
}

/// What an attempt has come to.
#[derive(Clone, Copy)]
pub enum Attempted {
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

pub(super) fn of<'a>(results: &'a [PuzzleResult], puzzle: &Puzzle) -> Option<&'a PuzzleResult> {
    results.iter().find(|result| result.id == puzzle.id)
}

pub(super) fn rating(results: &[PuzzleResult]) -> i32 {
    rating::FIRST + results.iter().map(|result| result.change).sum::<i32>()
}

/// The puzzle's new result, unless the attempt changes nothing.
pub fn result_after(results: &[PuzzleResult], puzzle: &Puzzle, attempted: Attempted) -> Option<PuzzleResult> {
    let is_rated =
        |result: &&PuzzleResult| matches!(result.outcome, PuzzleOutcome::Solved | PuzzleOutcome::Failed);
    let earlier = results.iter().filter(is_rated).count();
    let change = |is_solved| rating::change(rating(results), earlier, puzzle.rating, is_solved);
    let (outcome, change) = match (of(results, puzzle).map(|result| result.outcome), attempted) {
        (None, Attempted::Hinted) => (PuzzleOutcome::Hinted, 0),
        (None, Attempted::Won) => (PuzzleOutcome::Solved, change(true)),
        (Some(PuzzleOutcome::Hinted), Attempted::Won) => (PuzzleOutcome::Helped, 0),
        (None | Some(PuzzleOutcome::Hinted), Attempted::Lost) => (PuzzleOutcome::Failed, change(false)),
        _ => return None,
    };
    Some(PuzzleResult { id: puzzle.id.clone(), outcome, change })
}

/// Makes a result the latest, in place of any earlier one for its puzzle.
pub fn add(results: &mut Vec<PuzzleResult>, result: PuzzleResult) {
    results.retain(|earlier| earlier.id != result.id);
    results.push(result);
}

/// Those of a backup's results that are for puzzles not yet attempted. Each counts as an attempt made now, since
/// its change was that of another rating.
pub fn restored(results: &[PuzzleResult], backup: &[PuzzleResult]) -> Vec<PuzzleResult> {
    let mut all = results.to_vec();
    for PuzzleResult { id, outcome, .. } in backup {
        let Some(puzzle) = puzzle::find(id).filter(|puzzle| of(&all, puzzle).is_none()) else { continue };
        let result = match outcome {
            PuzzleOutcome::Solved => result_after(&all, puzzle, Attempted::Won),
            PuzzleOutcome::Failed => result_after(&all, puzzle, Attempted::Lost),
            &outcome => Some(PuzzleResult { id: id.clone(), outcome, change: 0 }),
        };
        all.extend(result);
    }
    all.split_off(results.len())
}

pub(super) fn streak(results: &[PuzzleResult]) -> PuzzleStreak {
    let settled = results.iter().filter(|result| result.is_settled());
    settled.fold(PuzzleStreak { now: 0, best: 0 }, |PuzzleStreak { now, best }, result| {
        let now = if result.outcome == PuzzleOutcome::Solved { now + 1 } else { 0 };
        PuzzleStreak { now, best: best.max(now) }
    })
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

#[test]
fn a_hint_or_a_failure_ends_a_streak_and_an_open_puzzle_does_not() {
    use PuzzleOutcome::*;
    let streaks = |outcomes: &[PuzzleOutcome]| {
        let results: Vec<_> =
            outcomes.iter().map(|&outcome| PuzzleResult { id: String::new(), outcome, change: 0 }).collect();
        (streak(&results).now, streak(&results).best)
    };
    assert_eq!(streaks(&[]), (0, 0));
    assert_eq!(streaks(&[Solved, Solved, Solved, Failed, Solved, Hinted, Solved]), (2, 3));
    assert_eq!(streaks(&[Solved, Helped]), (0, 1));
}
