//! What a player's games against the adaptive engine mean for its strength.

use avalanche_rules::{GameResult, Position};

use super::{
    game::LiveGame,
    participant::Participant,
    strength::{Staircase, Strength},
};
use crate::fair;

/// How many of a player's latest games against it are read. Each holds the strength that the earlier ones led to.
pub const ADAPTIVE_GAMES: usize = 20;
/// A game that is left after so many turns counts as lost. Few people resign to a program: they start another game.
const GIVEN_UP_FROM: usize = 20;

/// Where a player's games against the adaptive engine have left it. The latest game comes first.
pub fn staircase_after(recent: &[LiveGame]) -> Staircase {
    let first = recent.last().and_then(LiveGame::staircase).unwrap_or(Staircase::FIRST);
    recent.iter().rev().filter_map(LiveGame::player_won).fold(first, Staircase::after)
}

impl LiveGame {
    fn staircase(&self) -> Option<Staircase> {
        self.engine()?.1.staircase()
    }

    pub fn is_adaptive(&self) -> bool {
        self.staircase().is_some()
    }

    /// Gives an adaptive engine the strength that follows from these games, the latest first.
    pub fn adapt_after(&mut self, recent: &[LiveGame]) {
        if let Some((side, Strength::Adaptive(_))) = self.engine() {
            self.participants[side.index()] =
                Participant::Engine(Strength::Adaptive(staircase_after(recent)));
        }
    }

    /// None where the game says nothing of who is stronger.
    fn player_won(&self) -> Option<bool> {
        let (engine, _) = self.engine().filter(|_| self.both_have_played() && is_start(self.game.start()))?;
        let is_given_up = !self.is_over() && self.game.turns().len() >= GIVEN_UP_FROM;
        let winner = if is_given_up { engine } else { self.result().and_then(GameResult::winner)? };
        Some(winner != engine)
    }
}

fn is_start(position: &Position) -> bool {
    let variant = position.variant();
    let shuffled = (0..).map_while(|number| Position::shuffled(variant, number, number));
    shuffled.chain([Position::start(variant)]).any(|start| start == *position)
        || fair::line_to(position).is_some()
}

#[cfg(test)]
mod tests {
    use avalanche_rules::Color::{self, Black, White};
    use serde_json::json;

    use super::*;
    use crate::live::{Command, NewGame};

    /// The player has White.
    fn game(mut request: serde_json::Value, turns: usize, resigner: Option<Color>) -> LiveGame {
        (request["opponent"], request["adaptive"]) = (json!("engine"), json!(true));
        let request: NewGame = serde_json::from_value(request).unwrap();
        let mut live = request.open(String::new(), 0, &mut fastrand::Rng::with_seed(1)).unwrap().0;
        for _ in 0..turns {
            let position = *live.game.position();
            let goes_on =
                |&turn: &_| !position.loses_at_once(turn) && position.play(turn).unwrap().outcome().is_none();
            live.game.play(position.legal_turns().into_iter().find(goes_on).unwrap()).unwrap();
        }
        if let Some(seat) = resigner {
            live.apply(Command::Resign { seat }, 0).unwrap();
        }
        live
    }

    fn elo(recent: &[&LiveGame]) -> u16 {
        staircase_after(&recent.iter().copied().cloned().collect::<Vec<_>>()).elo.get()
    }

    #[test]
    fn every_result_counts_whichever_game_was_begun_last() {
        let [won, lost, begun] =
            [Some(Black), Some(White), None].map(|resigner| game(json!({}), 2, resigner));
        assert_eq!(elo(&[]), 850);
        assert_eq!(elo(&[&begun, &won]), 1150);
        assert_eq!(elo(&[&won, &won]), 1450);
        assert_eq!(elo(&[&lost, &begun, &won]), 1000);
        assert_eq!(elo(&[&game(json!({"variant": "960"}), 2, Some(Black))]), 1150);
        assert_eq!(elo(&[&game(json!({"fair": true}), 2, Some(Black))]), 1150);
        assert_eq!(elo(&[&game(json!({}), GIVEN_UP_FROM, None)]), 550);
    }

    #[test]
    fn the_oldest_game_stands_for_those_before_it() {
        let (won, mut next) = (game(json!({}), 2, Some(Black)), game(json!({}), 2, Some(White)));
        next.adapt_after(std::slice::from_ref(&won));
        assert_eq!([elo(&[&next]), elo(&[&next, &won])], [1000, 1000]);
    }

    #[test]
    fn a_game_that_was_set_up_or_never_begun_counts_for_nothing() {
        assert_eq!(elo(&[&game(json!({"fen": "7k/8/8/8/8/8/8/KQ6 w"}), 2, Some(Black))]), 850);
        assert_eq!(elo(&[&game(json!({}), 0, Some(White))]), 850);
    }
}
