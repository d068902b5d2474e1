//! An ending that the board did not decide.

use std::str::FromStr;

use avalanche_rules::Color;

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Resigned(Color),
    Flagged(Color),
    Agreed,
    Aborted,
}

impl Verdict {
    /// What stands for it in storage and in links.
    pub fn word(self) -> &'static str {
        match self {
            Verdict::Resigned(loser) => loser.pick("white-resigned", "black-resigned"),
            Verdict::Flagged(late) => late.pick("white-flagged", "black-flagged"),
            Verdict::Agreed => "agreed",
            Verdict::Aborted => "aborted",
        }
    }
}

impl FromStr for Verdict {
    type Err = Error;

    fn from_str(word: &str) -> Result<Verdict, Error> {
        let losses =
            Color::ALL.into_iter().flat_map(|side| [Verdict::Resigned(side), Verdict::Flagged(side)]);
        let found = losses.chain([Verdict::Agreed, Verdict::Aborted]).find(|verdict| verdict.word() == word);
        found.ok_or_else(|| Error::invalid("an unknown ending"))
    }
}
