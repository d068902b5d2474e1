//! A review for a shell that shares its searches among workers, which have no memory in common.

use avalanche_engine::Score;
use avalanche_rules::{Game, Position, Turn};
use avalanche_study::raw::staged::{self, BestLine, Search, Stage};

use super::review::{ReviewEvent, ReviewQuery};
use crate::{Error, Result, Task};

stored! {
    pub struct ReviewSearch {
        pub ply: usize,
        pub nodes: u64,
        pub turns: Vec<String>,
    }

    pub struct ReviewLine {
        pub turns: Vec<String>,
        pub score: ScoreParts,
    }

    pub enum ScoreParts { Centipawns(i32), WinIn(u32), LossIn(u32) }
}

answers! {
    pub struct ReviewStage {
        /// They can be made in any order. There is none once the review is done.
        pub searches: Vec<ReviewSearch>,
        /// The progress once they are made, or the review.
        pub event: ReviewEvent,
    }
}

/// Takes the review as far as the searches made so far allow.
pub fn review_stage(query: &ReviewQuery, found: &[(ReviewSearch, ReviewLine)]) -> Result<ReviewStage> {
    query.check_length()?;
    let game = query.line.play()?;
    let read = |(search, line): &(ReviewSearch, ReviewLine)| {
        Ok((search.read(&game)?, line.read(*search.position(&game)?)?))
    };
    let found = found.iter().map(read).collect::<Result<_>>()?;
    Ok(match staged::review(&game, query.result_of(&game), query.budget(), found) {
        Stage::Done(review) => ReviewStage { searches: Vec::new(), event: query.done(&game, &review) },
        Stage::Wants { searches, done } => {
            let write = |Search { ply, nodes, turns }| ReviewSearch { ply, nodes, turns: written(&turns) };
            let event = ReviewEvent::Progress { done, total: game.turns().len() };
            ReviewStage { searches: searches.into_iter().map(write).collect(), event }
        }
    })
}

pub fn review_search(search: &ReviewSearch, game: Game) -> Result<Task<ReviewLine>> {
    let search = search.read(&game)?;
    Ok(Box::new(move |context| {
        let (turns, score) = search.run(game, context.engine, context.control).ok_or_else(Error::stopped)?;
        let score = match score {
            Score::Centipawns(score) => ScoreParts::Centipawns(score),
            Score::WinIn(moves) => ScoreParts::WinIn(moves),
            Score::LossIn(moves) => ScoreParts::LossIn(moves),
        };
        Ok(ReviewLine { turns: written(&turns), score })
    }))
}

fn written(turns: &[Turn]) -> Vec<String> {
    turns.iter().map(Turn::to_string).collect()
}

impl ReviewSearch {
    fn position<'a>(&self, game: &'a Game) -> Result<&'a Position> {
        game.positions().get(self.ply).ok_or_else(|| Error::invalid("the game has no such ply"))
    }

    fn read(&self, game: &Game) -> Result<Search> {
        let position = self.position(game)?;
        let turns = self.turns.iter().map(|turn| position.parse_turn(turn)).collect::<Result<_, _>>();
        Ok(Search { ply: self.ply, nodes: self.nodes, turns: turns.map_err(Error::invalid)? })
    }
}

impl ReviewLine {
    fn read(&self, mut position: Position) -> Result<BestLine> {
        let mut turns = Vec::new();
        for text in &self.turns {
            let turn = position.parse_turn(text).map_err(Error::invalid)?;
            position = position.play(turn).map_err(Error::invalid)?;
            turns.push(turn);
        }
        let score = match self.score {
            ScoreParts::Centipawns(score) => Score::Centipawns(score),
            ScoreParts::WinIn(moves) => Score::WinIn(moves),
            ScoreParts::LossIn(moves) => Score::LossIn(moves),
        };
        if turns.is_empty() { Err(Error::invalid("a line needs a turn")) } else { Ok((turns, score)) }
    }
}

#[test]
fn it_is_the_review_that_one_engine_makes() {
    use avalanche_engine::{Control, Engine};

    fn run<T>(task: Task<T>, engine: &mut Engine) -> T {
        task(crate::Context { engine, control: &Control::new(), seed: 0, now: &|| 0, report: &drop }).unwrap()
    }
    let turns = "e3/g6 a6/a3 Nc3/g5 a5/h3 Qg4/d6".split(' ').map(Into::into).collect();
    let line =
        super::StudiedLine { variant: "standard".into(), fen: Position::default().fen(), turns, game: None };
    let (game, engine) = (line.play().unwrap(), &mut Engine::new());
    let query = ReviewQuery { line, result: Some("0-1".into()), deeper: None };

    let (mut found, mut stages) = (Vec::new(), 0);
    let staged = loop {
        let ReviewStage { searches, event } = review_stage(&query, &found).unwrap();
        if searches.is_empty() {
            break event;
        }
        stages += 1;
        for search in searches.into_iter().rev() {
            let line = run(review_search(&search, game.clone()).unwrap(), engine);
            found.push((search, line));
        }
    };
    assert!(stages > 2 && matches!(&staged, ReviewEvent::Done { report, .. } if !report.findings.is_empty()));
    assert_eq!(staged, run(super::review(query, game), engine));
}
