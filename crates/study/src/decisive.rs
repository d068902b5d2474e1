//! Which marked turn best explains a game's result.

use std::ops::RangeInclusive;

use avalanche_rules::{Color, GameResult};

use crate::{Evaluation, Judgement, judgement::marked};

/// Expected points between still holding a game and having lost it.
const CRITICAL: RangeInclusive<f64> = 0.15..=0.4;
/// A side that expects this many points should win.
const WINNING: f64 = 0.75;
/// A fault that leaves less than this much lasting harm explains no loss.
const LEAST_HARM: f64 = 0.01;
/// A second fault with this share of the first one's weight might come first in a deeper review.
const CLOSE: f64 = 0.6;

/// What a decisive turn did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Consequence {
    /// Of the loser's faults, it did the most harm that was never undone.
    LostTheGame,
    /// It gave up a winning position in a game that was drawn.
    LetTheWinGo,
    /// No fault explains the result, and this one lost the most.
    CostTheMost,
}

/// The marked turn that best explains a game's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decisive {
    /// The number of turns before it.
    pub ply: usize,
    /// What it did.
    pub consequence: Consequence,
    /// Where the review is unsure, the ply of another marked turn that may have mattered as much.
    pub runner_up: Option<usize>,
}

impl Consequence {
    /// A heading for a turn of `side`, such as `Where White lost the game`.
    pub fn heading(self, side: Color) -> String {
        match self {
            Consequence::LostTheGame => format!("Where {side} lost the game"),
            Consequence::LetTheWinGo => format!("Where {side} let the win go"),
            Consequence::CostTheMost => "The costliest turn".into(),
        }
    }
}

/// The faults that could explain a result.
pub(crate) struct Suspects {
    consequence: Consequence,
    /// Each one's ply and weight, the heaviest first.
    ranked: Vec<(usize, f64)>,
}

impl Suspects {
    pub fn of(evaluations: &[Evaluation], judgements: &[Judgement], result: Option<GameResult>) -> Suspects {
        let rank = |consequence, weight: &dyn Fn(usize, &Judgement) -> Option<f64>| {
            let mut ranked: Vec<_> =
                marked(judgements).filter_map(|ply| Some((ply, weight(ply, &judgements[ply])?))).collect();
            ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
            Suspects { consequence, ranked }
        };
        let of_result = result.map(|result| match result.winner() {
            Some(winner) => rank(Consequence::LostTheGame, &|ply, turn| {
                let [before, after] = [ply, ply + 1].map(|ply| best_chances(&evaluations[ply..], turn.side));
                let critical = |points: f64| points.clamp(*CRITICAL.start(), *CRITICAL.end());
                let harm = before - after + critical(before) - critical(after);
                (turn.side != winner && after < 0.5 && harm >= LEAST_HARM).then_some(harm)
            }),
            None => rank(Consequence::LetTheWinGo, &|ply, turn| {
                let before = evaluations[ply].points(turn.side);
                (before >= WINNING && before - turn.loss < WINNING).then_some(turn.loss)
            }),
        });
        (of_result.filter(|suspects| !suspects.ranked.is_empty()))
            .unwrap_or_else(|| rank(Consequence::CostTheMost, &|_, turn| Some(turn.loss)))
    }

    /// The plies of the heaviest fault, and of those that come close.
    pub fn leaders(&self) -> impl Iterator<Item = usize> {
        let most = self.ranked.first().map_or(0.0, |&(_, weight)| weight);
        self.ranked.iter().take_while(move |(_, weight)| *weight >= CLOSE * most).map(|&(ply, _)| ply)
    }

    /// `earlier` is the ply that a shallower search put first.
    pub fn verdict(&self, earlier: Option<usize>) -> Option<Decisive> {
        let ply = self.leaders().next()?;
        let overtaken = self.ranked[1..].iter().map(|&(ply, _)| ply).find(|&ply| Some(ply) == earlier);
        Some(Decisive { ply, consequence: self.consequence, runner_up: self.leaders().nth(1).or(overtaken) })
    }
}

/// The most points that a side can expect in any of these positions.
fn best_chances(evaluations: &[Evaluation], side: Color) -> f64 {
    evaluations.iter().map(|evaluation| evaluation.points(side)).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use avalanche_rules::Position;

    use super::*;

    /// The verdict on a game that White begins, from White's expected points in each position.
    fn verdict(points: &[f64], result: &str) -> Option<(usize, Consequence, Option<usize>)> {
        let evaluations: Vec<_> =
            points.iter().map(|&white_points| Evaluation { score: None, white_points }).collect();
        let turn = Position::default().legal_turns()[0];
        let judgements: Vec<_> = (evaluations.windows(2).zip(Color::ALL.into_iter().cycle()))
            .map(|(pair, side)| {
                let loss = pair[0].points(side) - pair[1].points(side);
                Judgement { side, turn, best: turn, loss, mistake: None }
            })
            .collect();
        let found = Suspects::of(&evaluations, &judgements, GameResult::from_text(result)).verdict(None)?;
        Some((found.ply, found.consequence, found.runner_up))
    }

    #[test]
    fn a_fault_that_the_loser_recovered_from_did_not_lose_the_game() {
        let points = [0.6, 0.05, 0.55, 0.2, 0.2, 0.0];
        assert_eq!(verdict(&points, "0-1"), Some((2, Consequence::LostTheGame, None)));
        assert_eq!(verdict(&points, "*"), Some((0, Consequence::CostTheMost, Some(1))));
    }

    #[test]
    fn giving_up_a_win_is_not_yet_losing() {
        assert_eq!(verdict(&[1.0, 0.55, 0.55, 0.2], "0-1"), Some((2, Consequence::LostTheGame, None)));
        assert_eq!(verdict(&[1.0, 0.55, 0.55, 0.5], "1/2-1/2"), Some((0, Consequence::LetTheWinGo, None)));
    }

    #[test]
    fn two_faults_of_like_weight_leave_the_review_unsure() {
        assert_eq!(verdict(&[0.5, 0.26, 0.26, 0.02], "0-1"), Some((0, Consequence::LostTheGame, Some(2))));
    }

    #[test]
    fn a_loss_on_time_in_a_good_position_is_blamed_on_no_turn() {
        assert_eq!(verdict(&[0.9, 0.7, 0.7], "0-1"), Some((0, Consequence::CostTheMost, None)));
        assert_eq!(verdict(&[0.6, 0.6, 0.6], "0-1"), None);
    }
}
