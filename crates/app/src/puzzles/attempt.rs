//! Judges a solver's turn, and gives hints and solutions.

use avalanche_rules::Turn;
use avalanche_study::raw::puzzle::{Attempt, AttemptError, Puzzle, Verdict};

use super::results::{self, Attempted, PuzzleProgress, PuzzleResult, PuzzleStreak};
use crate::{
    Error, Result, Task,
    position::Begun,
    view::{self, Reached},
};

unit_enums! {
    /// A verdict on the last of the turns, the next key, or all the rest of the solution.
    pub enum Ask { Turn, Hint, Solution }
}

requests! {
    /// The solver's turns and the defences, from the puzzle's position.
    pub struct PuzzleTurns {
        pub turns: Vec<String>,
        /// For a hint or the solution: the steps made since.
        pub begun: Option<Begun>,
    }
}

answers! {
    /// Why a turn is wrong.
    pub struct PuzzleFault {
        /// The same move wins with another push.
        pub right_move: bool,
        /// The turn seems to win too, but not as fast.
        pub wins_later: bool,
    }

    pub struct PuzzleAnswer {
        /// For a turn: it, and its defence or refutation. For a hint: the key. For the solution: all the rest.
        pub line: Vec<Reached>,
        pub fault: Option<PuzzleFault>,
        /// Whether the line ends the puzzle.
        pub is_over: bool,
        /// No turn wins with the steps that were begun, so the line starts otherwise.
        pub begun_is_wrong: bool,
        pub result: Option<PuzzleResult>,
        pub progress: PuzzleProgress,
        pub streak: PuzzleStreak,
    }
}

/// What the prover made of a request. It becomes an answer once what was attempted is among the results.
pub struct Proved {
    pub attempted: Option<Attempted>,
    line: Vec<Reached>,
    fault: Option<PuzzleFault>,
    begun_is_wrong: bool,
}

impl Proved {
    pub fn answer(self, puzzle: &Puzzle, results: &[PuzzleResult]) -> PuzzleAnswer {
        let Proved { line, fault, begun_is_wrong, attempted } = self;
        let is_over = fault.is_none() && matches!(attempted, Some(Attempted::Won | Attempted::Lost));
        let (result, progress) = (results::of(results, puzzle).cloned(), results::progress(results));
        PuzzleAnswer {
            line,
            fault,
            is_over,
            begun_is_wrong,
            result,
            progress,
            streak: results::streak(results),
        }
    }
}

pub fn attempt(puzzle: &'static Puzzle, ask: Ask, request: PuzzleTurns) -> Result<Task<Proved>> {
    if ask == Ask::Turn {
        return judge(puzzle, request.turns);
    }
    let attempt = Attempt::new(puzzle, &request.turns)?;
    Ok(Box::new(move |context| {
        // The solution keeps the steps that were begun if they can win.
        let begun = request.begun.unwrap_or_default().turns(attempt.game().position());
        let begun = begun.map_err(AttemptError::from)?;
        let mut turns = attempt.solution(&begun, context.control)?;
        let begun_is_wrong = !begun.is_empty() && !turns.first().is_some_and(|key| begun.contains(key));
        let (shown, attempted) =
            if ask == Ask::Hint { (1, Attempted::Hinted) } else { (turns.len(), Attempted::Lost) };
        turns.truncate(shown);
        let line = view::line(attempt.game(), &turns);
        Ok(Proved { attempted: Some(attempted), line, fault: None, begun_is_wrong })
    }))
}

fn judge(puzzle: &'static Puzzle, mut turns: Vec<String>) -> Result<Task<Proved>> {
    let turn = turns.pop().ok_or_else(|| Error::invalid("there is no turn to judge"))?;
    let attempt = Attempt::new(puzzle, &turns)?;
    let turn = attempt.game().position().parse_turn(&turn).map_err(AttemptError::from)?;
    Ok(Box::new(move |context| {
        let (reply, fault, attempted) = match attempt.judge(turn, context.engine, context.control)? {
            Verdict::Right { defence, is_solved } => {
                (Vec::from_iter(defence), None, is_solved.then_some(Attempted::Won))
            }
            Verdict::Key { onward } => (onward, None, Some(Attempted::Won)),
            Verdict::Wrong { refutation, is_right_move: right_move, wins_later } => (
                Vec::from_iter(refutation),
                Some(PuzzleFault { right_move, wins_later }),
                Some(Attempted::Lost),
            ),
        };
        let turns: Vec<Turn> = [turn].into_iter().chain(reply).collect();
        Ok(Proved { attempted, line: view::line(attempt.game(), &turns), fault, begun_is_wrong: false })
    }))
}

impl From<AttemptError> for Error {
    fn from(error: AttemptError) -> Error {
        if matches!(error, AttemptError::Stopped) { Error::stopped() } else { Error::invalid(error) }
    }
}
