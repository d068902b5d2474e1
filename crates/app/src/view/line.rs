//! Describes lines of play, and how they stand.

use avalanche_engine::Score;
use avalanche_rules::{Game, Position, Turn};

use super::{
    ending::{Ending, board_ending},
    frame::{Frame, frame},
};

answers! {
    /// A position in a line of play.
    pub struct Reached {
        pub frame: Frame,
        pub ending: Option<Ending>,
    }

    /// How a position stands, from White's side.
    pub struct Standing {
        /// Such as `+0.35` or `#-2`. Null where the game is over.
        pub score: Option<String>,
        /// From 0 to 1.
        pub white_points: f64,
    }
}

/// A game's last position.
pub fn reached(game: &Game) -> Reached {
    Reached { frame: frame(game, game.turns().len()), ending: board_ending(game) }
}

/// The position after each of these turns. A line may run on past a draw by rule, and ends there.
pub fn line(game: &Game, turns: &[Turn]) -> Vec<Reached> {
    let mut game = game.clone();
    turns.iter().map_while(|&turn| game.play(turn).ok().map(|()| reached(&game))).collect()
}

/// Turns a score for the side to move into one for White.
pub fn standing(position: &Position, score: Score) -> Standing {
    let score = position.side_to_move().pick(score, -score);
    Standing { score: Some(score.to_string()), white_points: score.expected_points() }
}
