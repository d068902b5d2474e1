//! Reviews a game.

use avalanche_records::Record;
use avalanche_rules::{Game, GameResult, Position, Role};
use avalanche_study::{Blame, Budget, Judgement, Mark, Review, Reviewer, raw::reason::claim};

use super::line::StudiedLine;
use crate::{
    Cause, Error, Result, Task, limits,
    view::{self, Arrow, BySide, GameTree, Standing},
};

unit_enums! {
    pub enum MarkName { Inaccuracy, Mistake, Blunder }

    pub enum BlameName { Choice, Move, Push }

    pub enum Phase { Opening, Middlegame, Ending }
}

requests! {
    pub struct ReviewQuery {
        #[serde(flatten)]
        pub line: StudiedLine,
        /// Such as `1-0`, where the game ended off the board.
        pub result: Option<String>,
        pub deeper: Option<bool>,
    }
}

answers! {
    /// What goes wrong after a marked turn.
    pub struct ShownReason {
        pub text: String,
        /// For the position after the turn.
        pub arrows: Vec<Arrow>,
    }

    pub struct LineTurn {
        /// In coordinate form.
        pub turn: String,
        pub written: String,
    }

    /// A turn that earned a mark.
    pub struct Finding {
        /// The number of turns before it.
        pub ply: usize,
        pub mark: MarkName,
        pub blame: BlameName,
        pub advice: String,
        /// The turns that put it right: the advised one, and then the best.
        pub answers: Vec<String>,
        #[cfg_attr(test, ts(optional = nullable))]
        pub phase: Option<Phase>,
        #[cfg_attr(test, ts(optional = nullable))]
        pub reason: Option<ShownReason>,
        /// The best play after it.
        #[cfg_attr(test, ts(optional = nullable))]
        pub refutation: Option<Vec<LineTurn>>,
    }

    /// The marked turn that best explains the result.
    pub struct DecisiveTurn {
        pub ply: usize,
        /// Such as `Where White lost the game`.
        pub heading: String,
        /// Where the review is unsure, the ply of a marked turn that may have mattered as much.
        pub runner_up: Option<usize>,
        /// The result that it explains.
        pub result: String,
    }

    /// Browsers store these, so a new field must be optional.
    pub struct ReviewReport {
        /// The turns that were judged.
        pub turns: Vec<String>,
        /// For the start, and after each turn.
        pub standings: Vec<Standing>,
        pub accuracy: BySide<Option<f64>>,
        pub findings: Vec<Finding>,
        #[cfg_attr(test, ts(optional = nullable))]
        pub decisive: Option<DecisiveTurn>,
        #[cfg_attr(test, ts(optional = nullable))]
        pub deeper: Option<bool>,
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum ReviewEvent {
        Progress { done: usize, total: usize },
        /// The tree is the line with the review's remarks and better lines.
        Done { report: Box<ReviewReport>, tree: GameTree },
    }
}

impl ReviewQuery {
    pub fn check_length(&self) -> Result<()> {
        let (most, name) = match self.deeper {
            Some(true) => (limits::REVIEWED_TURNS_DEEPER, "a deeper review"),
            _ => (limits::REVIEWED_TURNS, "a review"),
        };
        if self.line.turns.len() > most {
            return Err(Cause::TooLarge.error(format!("{name} takes a game of at most {most} turns")));
        }
        Ok(())
    }

    pub(super) fn budget(&self) -> Budget {
        if self.deeper == Some(true) { Budget::DEEP } else { Budget::default() }
    }

    pub(super) fn result_of(&self, game: &Game) -> Option<GameResult> {
        let declared = self.result.as_deref().and_then(GameResult::from_text);
        game.outcome().map(|outcome| outcome.result()).or(declared)
    }

    pub(super) fn done(&self, game: &Game, review: &Review) -> ReviewEvent {
        let mut record = Record::from(game);
        review.annotate(&mut record);
        let report = report(game, review, self.result_of(game), self.deeper == Some(true));
        ReviewEvent::Done { report: report.into(), tree: view::tree_of(&record) }
    }
}

pub fn review(query: ReviewQuery, game: Game) -> Task<ReviewEvent> {
    Box::new(move |context| {
        let progress = |done, total| (context.report)(ReviewEvent::Progress { done, total });
        let mut reviewer = Reviewer::new(context.engine, query.budget(), context.control);
        let review = reviewer.review_with_result(&game, query.result_of(&game), progress);
        Ok(query.done(&game, &review.map_err(|_| Error::stopped())?))
    })
}

fn report(game: &Game, review: &Review, result: Option<GameResult>, deeper: bool) -> ReviewReport {
    let standings = review.evaluations.iter().map(|evaluation| Standing {
        score: evaluation.score.map(|score| score.to_string()),
        white_points: evaluation.white_points,
    });
    let decisive = review.decisive.map(|turn| DecisiveTurn {
        ply: turn.ply,
        heading: turn.consequence.heading(review.judgements[turn.ply].side),
        runner_up: turn.runner_up,
        result: view::result_text(result).into(),
    });
    ReviewReport {
        turns: review.judgements.iter().map(|judgement| judgement.turn.to_string()).collect(),
        standings: standings.collect(),
        accuracy: BySide::from_fn(|side| review.accuracy(side)),
        findings: review
            .judgements
            .iter()
            .enumerate()
            .filter_map(|(ply, turn)| finding(game, ply, turn))
            .collect(),
        decisive,
        deeper: Some(deeper),
    }
}

fn finding(game: &Game, ply: usize, judgement: &Judgement) -> Option<Finding> {
    let mistake = judgement.mistake.as_ref()?;
    let mark = match mistake.mark {
        Mark::Inaccuracy => MarkName::Inaccuracy,
        Mark::Mistake => MarkName::Mistake,
        Mark::Blunder => MarkName::Blunder,
    };
    let answers =
        mistake.better.first().into_iter().chain([&judgement.best]).map(ToString::to_string).collect();
    let reason = mistake.reason.as_ref().map(|reason| ShownReason {
        text: reason.text().into(),
        arrows: claim(reason)
            .arrows(&game.positions()[ply + 1])
            .into_iter()
            .map(|(from, to)| Arrow::new(from, to))
            .collect(),
    });
    let refutation = mistake.refutation.iter().scan(game.positions()[ply + 1], |position, &turn| {
        let written = position.write_turn(turn).ok()?;
        *position = position.play(turn).ok()?;
        Some(LineTurn { turn: turn.to_string(), written })
    });
    let (blame, advice) = (blame_name(mistake.blame), mistake.advice.clone());
    Some(Finding {
        ply,
        mark,
        blame,
        advice,
        answers,
        phase: Some(phase(&game.positions()[ply])),
        reason,
        refutation: Some(refutation.collect()),
    })
}

/// By the knights, bishops, rooks and queens of both sides. Pawns meet twice as fast as in chess, so the opening is short.
fn phase(position: &Position) -> Phase {
    let board = position.board();
    match (board.occupied() ^ board.by_role(Role::Pawn) ^ board.by_role(Role::King)).len() {
        ..=6 => Phase::Ending,
        12.. if position.move_number() <= 6 => Phase::Opening,
        _ => Phase::Middlegame,
    }
}

pub(super) fn blame_name(blame: Blame) -> BlameName {
    match blame {
        Blame::Choice => BlameName::Choice,
        Blame::Move => BlameName::Move,
        Blame::Push => BlameName::Push,
    }
}
