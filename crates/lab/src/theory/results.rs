//! What a run of games shows. Two games that leave the opening in one position are one piece of evidence.

use std::collections::HashSet;

use anyhow::{Context, Result};
use avalanche_matches::statistics::Estimate;
use avalanche_rules::{Color, Game, GameResult, Outcome, Position, Reason};
use indicatif::HumanCount;

use crate::{book::tree::VARIED_TURNS, shard::ScoredGame};

#[derive(Default)]
pub struct Results {
    openings: HashSet<Position>,
    /// With each game's length in turns.
    endings: Vec<(Outcome, usize)>,
    pub repeats: u64,
}

impl Results {
    pub const HEADS: [&str; 5] = ["Games", "White's score, %", "Draws, %", "Self-checks, %", "Turns"];

    pub fn add(&mut self, scored: &ScoredGame) -> Result<()> {
        let mut game = Game::new(scored.start);
        scored.turns.iter().try_for_each(|&(turn, _)| game.play(turn))?;
        let (outcome, length) =
            (game.outcome().context("a game was not played to its end")?, game.turns().len());
        if self.openings.insert(game.positions()[length.min(VARIED_TURNS)]) {
            self.endings.push((outcome, length));
        } else {
            self.repeats += 1;
        }
        Ok(())
    }

    pub fn games(&self) -> u64 {
        self.endings.len() as u64
    }

    fn percent(&self, share: impl Fn(Outcome) -> f64) -> Estimate {
        Estimate::mean(self.endings.iter().map(|&(outcome, _)| 100.0 * share(outcome)))
    }

    pub fn white_score(&self) -> Estimate {
        self.percent(|outcome| {
            outcome.result().winner().map_or(0.5, |winner| f64::from(winner == Color::White))
        })
    }

    pub fn cells(&self) -> Vec<String> {
        let draws = self.percent(|outcome| f64::from(outcome.result() == GameResult::Draw));
        let self_checks = self.percent(|outcome| f64::from(outcome.reason() == Reason::SelfCheck));
        let turns = Estimate::mean(self.endings.iter().map(|&(_, length)| length as f64));
        let figures = [self.white_score(), draws, self_checks, turns].map(|figure| format!("{figure:.1}"));
        [&[HumanCount(self.games()).to_string()][..], &figures].concat()
    }
}

#[test]
fn a_transposition_is_a_repeat() {
    let mut results = Results::default();
    for line in ["e3/g6 g5/a3 Qh5/f6#", "e3/f6 g6/a3 Qh5/g5#", "e4/f6 Kf7/e5 a3/a6 a5/e6"] {
        let mut game = Game::new(Position::default());
        game.play_line(line).unwrap();
        let turns = game.turns().iter().map(|&turn| (turn, None)).collect();
        results.add(&ScoredGame::new(*game.start(), turns, GameResult::WhiteWins)).unwrap();
    }
    assert_eq!((results.games(), results.repeats), (2, 1));
    let figures: Vec<_> =
        results.cells().iter().map(|cell| cell.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(figures, ["2", "100.0", "0.0", "50.0", "3.5"]);
}
