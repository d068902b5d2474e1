//! Judges a solver's turns. Those of a forced win are proved as they come, so every turn that wins as fast is accepted.

use avalanche_engine::{
    Control, Engine, Limits, Report, Score,
    raw::prover::{ProofTable, Prover, Stopped, successors},
};
use avalanche_rules::{Color, Game, Turn, TurnError};

use super::{Puzzle, line::toughest_defence, main_line};
use crate::analyst::has_same_move;

const PROOF_SLOTS: usize = 1 << 18;
/// Far more than any turn of a shipped puzzle needs, and a few seconds at most.
const MOST_NODES: u64 = 100_000_000;
/// Enough for the engine to prefer a refutation that a person would believe.
const REFUTATION_NODES: u64 = 20_000;

/// A puzzle, as far as it has been solved. It is the solver's turn.
#[derive(Debug)]
pub struct Attempt {
    puzzle: &'static Puzzle,
    game: Game,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The turn wins as fast as any. The defence is missing where the turn itself ended the game.
    Right { defence: Option<Turn>, is_solved: bool },
    /// The turn is a key of a tactic, which this play shows.
    Key { onward: Vec<Turn> },
    Wrong {
        /// After this there is no win in time. It is missing where the turn itself ended the game.
        refutation: Option<Turn>,
        /// Whether the same move wins with another push.
        is_right_move: bool,
        /// Whether the solver still wins, but too late.
        wins_later: bool,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum AttemptError {
    #[error(transparent)]
    Illegal(#[from] TurnError),
    #[error("these turns do not lead to a turn of the solver's that can still win in time")]
    Astray,
    #[error("the proof was stopped")]
    Stopped,
}

impl From<Stopped> for AttemptError {
    fn from(_: Stopped) -> AttemptError {
        AttemptError::Stopped
    }
}

impl Attempt {
    /// `turns` are the solver's and the defences so far, in either form.
    pub fn new(puzzle: &'static Puzzle, turns: &[String]) -> Result<Attempt, AttemptError> {
        let most = if puzzle.tactic.is_some() { 0 } else { 2 * puzzle.moves as usize };
        if !turns.len().is_multiple_of(2) || turns.len() > most {
            return Err(AttemptError::Astray);
        }
        let mut game = puzzle.game.clone();
        for turn in turns {
            game.play(game.position().parse_turn(turn)?)?;
        }
        if game.outcome().is_some() { Err(AttemptError::Astray) } else { Ok(Attempt { puzzle, game }) }
    }

    /// It begins with the opponent's turn before the puzzle.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves within which the solver must now win.
    pub fn moves_left(&self) -> u32 {
        self.puzzle.moves - self.game.turns().len() as u32 / 2
    }

    pub fn judge(&self, turn: Turn, engine: &mut Engine, control: &Control) -> Result<Verdict, AttemptError> {
        let (position, moves, mut game) = (self.game.position(), self.moves_left(), self.game.clone());
        game.play(turn)?;
        if let Some(tactic) = &self.puzzle.tactic {
            return Ok(match tactic.line_of(turn) {
                Some(line) => Verdict::Key { onward: line[1..].to_vec() },
                None => Verdict::Wrong {
                    refutation: reply(&game, engine, control).best(),
                    is_right_move: has_same_move(turn, self.puzzle.key),
                    wins_later: false,
                },
            });
        }
        self.with_prover(control, |prover| {
            if prover.wins(position, turn, moves)? {
                let defence = toughest_defence(prover, game.position(), moves.saturating_sub(1))?;
                let defence = defence.map(|defence| defence.turn);
                defence.map(|defence| game.play(defence)).transpose()?;
                return Ok(Verdict::Right { defence, is_solved: game.outcome().is_some() });
            }
            let mut is_right_move = false;
            for other in position.legal_turns() {
                is_right_move =
                    is_right_move || has_same_move(other, turn) && prover.wins(position, other, moves)?;
            }
            let (refutation, wins_later) =
                refute(prover, &game, position.side_to_move(), moves.saturating_sub(1), engine, control)?;
            Ok(Verdict::Wrong { refutation, is_right_move, wins_later })
        })
    }

    /// The main line from here to its end. It starts with one of the `preferred` turns if any wins.
    pub fn solution(&self, preferred: &[Turn], control: &Control) -> Result<Vec<Turn>, AttemptError> {
        if let Some(tactic) = &self.puzzle.tactic {
            let line = preferred.iter().find_map(|&turn| tactic.line_of(turn));
            return Ok(line.unwrap_or(&tactic.lines[0]).to_vec());
        }
        let (position, moves) = (self.game.position(), self.moves_left());
        self.with_prover(control, |prover| {
            let mut keys = Vec::new();
            for &turn in preferred {
                keys.extend(prover.wins(position, turn, moves)?.then_some(turn));
            }
            if keys.is_empty() {
                let is_start = moves == self.puzzle.moves;
                keys = if is_start {
                    vec![self.puzzle.key]
                } else {
                    prover.keys(position, moves, &|_| false)?
                };
            }
            let line = main_line(prover, position, moves, keys)?;
            let turns: Vec<Turn> =
                line.iter().flat_map(|stage| [Some(stage.key()), stage.reply]).flatten().collect();
            if turns.is_empty() { Err(AttemptError::Astray) } else { Ok(turns) }
        })
    }

    fn with_prover<T>(&self, control: &Control, work: impl FnOnce(&mut Prover) -> T) -> T {
        let mut should_stop = |nodes| nodes > MOST_NODES || control.is_stopped();
        work(&mut Prover::new(&mut ProofTable::new(PROOF_SLOTS), &self.game, &mut should_stop))
    }
}

fn reply(game: &Game, engine: &mut Engine, control: &Control) -> Report {
    let mut limits = Limits::default();
    limits.nodes = Some(REFUTATION_NODES);
    engine.search(game, &limits, control, |_| {})
}

/// The engine's reply if it is proved to outlast `moves`, or else any that does; and whether the engine
/// sees its side lose all the same.
fn refute(
    prover: &mut Prover,
    game: &Game,
    solver: Color,
    moves: u32,
    engine: &mut Engine,
    control: &Control,
) -> Result<(Option<Turn>, bool), Stopped> {
    if let Some(outcome) = game.outcome() {
        // A mate is a move too late where a choice would have won at once.
        return Ok((None, outcome.result().winner() == Some(solver)));
    }
    let mut replies = successors(game.position());
    if let Some(&(choice, _)) = replies.iter().find(|(_, next)| next.is_self_check()) {
        return Ok((Some(choice), false));
    }
    let report = reply(game, engine, control);
    let is_lost = report.lines.first().is_some_and(|line| matches!(line.score, Score::LossIn(_)));
    replies.sort_by_key(|(turn, _)| Some(*turn) != report.best());
    for (turn, next) in replies {
        if turn.mv().is_none() || !prover.is_won(&next, moves)? {
            return Ok((Some(turn), is_lost));
        }
    }
    // The solver passed over a choice that won at once, and wins a move late.
    Ok((None, true))
}
