//! The engine in a live game: as a participant, and as the giver of hints.

use std::time::Duration;

use avalanche_engine::{Clock, Limits};
use avalanche_rules::Turn;
use avalanche_study::{Mark, book};

use super::{
    command::{Command, NewTurn},
    game::LiveGame,
    strength::Strength,
};
use crate::{
    Context, Error, Result, Task,
    position::Begun,
    view::{Played, played},
};

/// The longest that the engine thinks in a game on the page.
pub const THINKING_TIME: Duration = Duration::from_millis(1500);
const HINT_TIME: Duration = Duration::from_millis(500);
/// For storing the turn.
const OVERHEAD: Duration = Duration::from_millis(100);

answers! {
    /// The best turn that goes on from the steps already made.
    pub struct Hint {
        #[serde(flatten)]
        pub played: Played,
        /// Set if those steps are a mistake whatever follows: the turn to play in their place.
        pub better: Option<Played>,
    }
}

impl LiveGame {
    /// Plays this turn for the side to move, unless the game has been taken back in the meantime.
    pub fn command_for(&self, turn: Turn) -> Command {
        let (ply, revision) = (self.game.turns().len(), Some(self.revision));
        Command::Play { seat: self.side_to_move(), turn: NewTurn { ply, turn: turn.to_string(), revision } }
    }

    /// The engine's turn: from the book, so that games vary, or else by a search of at most `time`.
    pub fn engines_turn(&self, time: Option<Duration>, context: Context<Turn>) -> Result<Turn> {
        let side = self.side_to_move();
        let mut limits = Limits::default();
        let strength = self.participants[side.index()].strength().unwrap_or(Strength::FULL);
        (limits.level, limits.elo) = (strength.level(), strength.elo());
        (limits.time, limits.overhead, limits.seed) = (time, OVERHEAD, context.seed);
        limits.clock = self.clock.map(|clock| {
            let remaining = Duration::from_millis(clock.remaining(side, (context.now)()));
            Clock::new(remaining, Duration::from_millis(clock.control.increment()))
        });
        let search = || context.engine.search(&self.game, &limits, context.control, |_| {}).best();
        book::pick(self.game.position(), limits.level, limits.seed).or_else(search).ok_or_else(Error::stopped)
    }

    pub fn hint(&self, begun: &Begun) -> Result<Task<Hint>> {
        let (game, begun) = (self.game.clone(), begun.turns(self.game.position()).map_err(Error::invalid)?);
        Ok(Box::new(move |mut context| {
            let mut search = |turns| context.best_of(&game, turns, HINT_TIME);
            let (best, best_score) = search(Vec::new())?;
            let is_begun = begun.is_empty() || begun.contains(&best);
            let (turn, score) = if is_begun { (best, best_score) } else { search(begun)? };
            let is_mistake =
                best_score.expected_points() - score.expected_points() >= Mark::Mistake.threshold();
            let position = game.position();
            Ok(Hint { played: played(position, turn), better: is_mistake.then(|| played(position, best)) })
        }))
    }
}
