use crate::{Outcome, Position, Turn, TurnError};

/// A position with the turns that led to it, which is all that the rules need to end a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// Always one more than the turns.
    positions: Vec<Position>,
    turns: Vec<Turn>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game with no turn played yet.
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], turns: Vec::new(), outcome: start.outcome() }
    }

    /// The position before the first turn.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after the last turn.
    pub fn position(&self) -> &Position {
        &self.positions[self.turns.len()]
    }

    /// The start, and then the position after each turn.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The turns played.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Every legal turn. Unlike a position, a game has none after a draw by rule.
    pub fn legal_turns(&self) -> Vec<Turn> {
        if self.outcome.is_none() { self.position().legal_turns() } else { Vec::new() }
    }

    /// Plays a turn.
    ///
    /// # Errors
    ///
    /// The game is over, or the turn is not legal. The game is then as it was.
    pub fn play(&mut self, turn: Turn) -> Result<(), TurnError> {
        if self.outcome.is_some() {
            return Err(TurnError::GameOver);
        }
        let next = self.position().play(turn)?;
        let since_last_reset = self.positions.iter().rev().take(next.halfmove_clock() as usize);
        let repeats = since_last_reset.filter(|earlier| earlier.key() == next.key()).count();
        self.outcome = next.judge(repeats >= 2);
        self.positions.push(next);
        self.turns.push(turn);
        Ok(())
    }

    /// Takes back the last turn, and returns it.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        self.positions.pop();
        self.outcome = None;
        Some(turn)
    }

    /// Takes back every turn after the first `turns`.
    pub fn truncate(&mut self, turns: usize) {
        while self.turns.len() > turns {
            self.undo();
        }
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::default())
    }
}
