//! An ending that the board did not decide.

use std::str::FromStr;

use avalanche_rules::{Color, GameResult};

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Resigned(Color),
    Flagged(Color),
    Agreed,
    Aborted,
    /// By the side that has left its tournament, or else by both.
    Forfeited(Option<Color>),
    /// By a tournament's organiser. With no result, both lose.
    Ruled(Option<GameResult>),
}

impl Verdict {
    /// What stands for it in storage and in links.
    pub fn word(self) -> &'static str {
        match self {
            Verdict::Resigned(loser) => loser.pick("white-resigned", "black-resigned"),
            Verdict::Flagged(late) => late.pick("white-flagged", "black-flagged"),
            Verdict::Agreed => "agreed",
            Verdict::Aborted => "aborted",
            Verdict::Forfeited(Some(loser)) => loser.pick("white-forfeited", "black-forfeited"),
            Verdict::Forfeited(None) => "both-forfeited",
            Verdict::Ruled(Some(GameResult::Draw)) => "ruled-drawn",
            Verdict::Ruled(result) => match result.and_then(GameResult::winner) {
                Some(winner) => winner.pick("ruled-for-white", "ruled-for-black"),
                None => "ruled-for-neither",
            },
        }
    }

    /// Reads a word from a link or a browser's storage, where no organiser has a say.
    pub(crate) fn outside_tournament(word: &str) -> Result<Verdict, Error> {
        word.parse().ok().filter(|verdict: &Verdict| !verdict.is_of_tournament()).ok_or_else(unknown)
    }

    pub fn is_of_tournament(self) -> bool {
        matches!(self, Verdict::Forfeited(_) | Verdict::Ruled(_))
    }
}

impl FromStr for Verdict {
    type Err = Error;

    fn from_str(word: &str) -> Result<Verdict, Error> {
        use Verdict::*;
        let losses = Color::ALL.map(|side| {
            [Resigned(side), Flagged(side), Forfeited(Some(side)), Ruled(Some(GameResult::win_for(!side)))]
        });
        let others = [Agreed, Aborted, Forfeited(None), Ruled(None), Ruled(Some(GameResult::Draw))];
        let found = losses.into_iter().flatten().chain(others).find(|verdict| verdict.word() == word);
        found.ok_or_else(unknown)
    }
}

fn unknown() -> Error {
    Error::invalid("an unknown ending")
}
