//! Judges another try at a turn that a review marked.

use avalanche_engine::Limits;
use avalanche_rules::Game;
use avalanche_study::{Budget, raw::Retry};

use super::{
    line::{StudiedLine, expect_in_play},
    review::{BlameName, blame_name},
};
use crate::{
    Context, Error, Result, Task,
    view::{self, Reached},
};

const REFUTATION_NODES: u64 = 50_000;

requests! {
    /// The line ends before the marked turn.
    pub struct RetryQuery {
        pub line: StudiedLine,
        pub turn: String,
        pub played: String,
        /// The `answers` of the review's finding.
        pub answers: Vec<String>,
    }
}

answers! {
    pub struct RetryVerdict {
        pub solved: bool,
        /// The step at fault in a try that failed, if the engine blames one.
        pub blame: Option<BlameName>,
        /// The reply to a try that failed, unless the try itself ended the game.
        pub refutation: Option<Reached>,
    }
}

pub const SOLVED: RetryVerdict = RetryVerdict { solved: true, blame: None, refutation: None };

/// One of the review's own answers is [`SOLVED`] with no search, and gives no task.
pub fn retry(query: &RetryQuery, mut game: Game) -> Result<Option<Task<RetryVerdict>>> {
    expect_in_play(&game)?;
    let read = |text: &str| game.position().parse_turn(text).map_err(Error::invalid);
    let (advised, best) = (query.answers.first().zip(query.answers.last()))
        .ok_or_else(|| Error::invalid("a retry needs the review's answers"))?;
    let (tried, played) = (read(&query.turn)?, read(&query.played)?);
    let retry = Retry { played, advised: read(advised)?, best: read(best)? };
    if retry.is_answer(tried) {
        return Ok(None);
    }
    Ok(Some(Box::new(move |Context { engine, control, .. }| {
        let blame = retry.blame(&game, tried, engine, Budget::default(), control);
        let Some(blame) = blame.map_err(|_| Error::stopped())? else { return Ok(SOLVED) };
        game.play(tried).map_err(Error::invalid)?;
        let mut limits = Limits::default();
        limits.nodes = Some(REFUTATION_NODES);
        let reply = engine.search(&game, &limits, control, |_| {}).best();
        let refutation = view::line(&game, reply.as_slice()).pop();
        Ok(RetryVerdict { solved: false, blame: Some(blame_name(blame)), refutation })
    })))
}
