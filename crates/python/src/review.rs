//! The engine's opinion of a game.

use avalanche_records::Record;
use avalanche_rules::Color;
use avalanche_study as study;
use pyo3::prelude::*;

use crate::{
    analysis::Score,
    convert::is_white,
    report::report,
    turn::{Turn, turns},
};

report! {
    /// The engine's opinion of one turn. From `mark` on, the fields are None or empty unless it was a fault.
    struct Judgement {
        color: bool,
        turn: Turn,
        best: Turn,
        /// For White, after the turn. None where it ended the game.
        score: Option<Score>,
        /// The expected points that it gave away, from 0 to 1.
        loss: f64,
        /// `inaccuracy`, `mistake` or `blunder`.
        mark: Option<String>,
        /// The step at fault: `choice`, `move` or `push`.
        blame: Option<String>,
        advice: Option<String>,
        /// What goes wrong, where the lines show it.
        reason: Option<String>,
        /// A better turn, and the play that would follow.
        better: Vec<Turn>,
        /// The best play after the turn.
        refutation: Vec<Turn>,
    }
}

report! {
    /// The fault that best explains a game's result.
    struct Decisive {
        /// Its place in `Review.judgements`.
        ply: usize,
        /// `lost-the-game`, `let-the-win-go` or `cost-the-most`.
        consequence: String,
        /// Such as `Where White lost the game`.
        heading: String,
        /// Where the review is unsure, the ply of a fault that may have mattered as much.
        runner_up: Option<usize>,
    }
}

report! {
    /// The engine's opinion of a whole game.
    struct Review {
        /// One for each turn.
        judgements: Vec<Judgement>,
        decisive: Option<Decisive>,
        /// From 1 to 100, or None for a side that played no turn.
        white_accuracy: Option<f64>,
        black_accuracy: Option<f64>,
        /// The game with the review's marks, comments and variations.
        pgn: String,
    }
}

impl Review {
    pub fn new(review: &study::Review, annotated: &Record) -> Review {
        let judgements = review.judgements.iter().zip(&review.evaluations[1..]).map(|(judged, after)| {
            let mistake = judged.mistake.as_ref();
            Judgement {
                color: is_white(judged.side),
                turn: Turn(judged.turn),
                best: Turn(judged.best),
                score: after.score.map(|score| Score { score, side: Color::White, to_move: !judged.side }),
                loss: judged.loss,
                mark: mistake.map(|mistake| mistake.mark.to_string()),
                blame: mistake.map(|mistake| mistake.blame.to_string()),
                advice: mistake.map(|mistake| mistake.advice.clone()),
                reason: mistake.and_then(|mistake| Some(mistake.reason.as_ref()?.text().to_string())),
                better: turns(mistake.iter().flat_map(|mistake| mistake.better.clone())),
                refutation: turns(mistake.iter().flat_map(|mistake| mistake.refutation.clone())),
            }
        });
        Review {
            judgements: judgements.collect(),
            decisive: review.decisive.map(|study::Decisive { ply, consequence, runner_up, .. }| Decisive {
                ply,
                consequence: String::from(match consequence {
                    study::Consequence::LostTheGame => "lost-the-game",
                    study::Consequence::LetTheWinGo => "let-the-win-go",
                    _ => "cost-the-most",
                }),
                heading: consequence.heading(review.judgements[ply].side),
                runner_up,
            }),
            white_accuracy: review.accuracy(Color::White),
            black_accuracy: review.accuracy(Color::Black),
            pgn: annotated.to_string(),
        }
    }
}
