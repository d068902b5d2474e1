//! What a problem asks for.

use std::{fmt, str::FromStr};

use avalanche_engine::solve::MAX_MOVES;
use avalanche_rules::{Color, notation::Excerpt};

use crate::goal::Goal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    /// The side to move forces the goal on the other.
    Direct,
    /// It forces the other to bring the goal on it.
    SelfPlay,
    /// Both sides work for the goal.
    Help,
}

/// It displays and parses as `#2`, `s=3` or `h#2.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    pub genre: Genre,
    pub goal: Goal,
    /// The turns of both sides in the longest line.
    plies: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{0}\" is not a stipulation that is known here: use #N, =N, s#N, s=N, h#N, h=N, h#N.5 or h=N.5, with up \
     to {MAX_MOVES} moves"
)]
pub struct UnknownStipulation(Excerpt);

impl Stipulation {
    pub fn plies(self) -> u32 {
        self.plies
    }

    /// The turns of the side that begins.
    pub fn moves(self) -> u32 {
        self.plies.div_ceil(2)
    }

    /// The same in every number of moves, from the shortest to its own.
    pub(crate) fn lengths(self) -> impl Iterator<Item = Stipulation> {
        (2 - self.plies % 2..=self.plies).step_by(2).map(move |plies| Stipulation { plies, ..self })
    }

    /// Help play without Black's first turn.
    pub(crate) fn begun_by_white(self) -> Stipulation {
        Stipulation { plies: self.plies - u32::from(self.usual_beginner() == Color::Black), ..self }
    }

    /// Who begins where the diagram does not say.
    pub fn usual_beginner(self) -> Color {
        if self.genre == Genre::Help && self.plies.is_multiple_of(2) { Color::Black } else { Color::White }
    }
}

impl FromStr for Stipulation {
    type Err = UnknownStipulation;

    fn from_str(text: &str) -> Result<Stipulation, UnknownStipulation> {
        parse(&text.to_lowercase().replace(char::is_whitespace, ""))
            .ok_or_else(|| UnknownStipulation(Excerpt::new(text)))
    }
}

fn parse(text: &str) -> Option<Stipulation> {
    // Magazines print mate as ‡ or ≠, and mark set play with * and tries with v.
    let (genre, length) = text.trim_end_matches(['*', 'v']).split_once(['#', '‡', '≠', '='])?;
    let goal = if text.contains('=') { Goal::Stalemate } else { Goal::Mate };
    let whole = [".5", ",5", "½"].iter().find_map(|half| length.strip_suffix(half));
    let moves: u32 = whole.unwrap_or(length).parse::<u8>().ok()?.into();
    let (genre, plies) = match (genre, whole) {
        ("", None) => (Genre::Direct, (2 * moves).checked_sub(1)?),
        ("s", None) => (Genre::SelfPlay, 2 * moves),
        ("h", _) => (Genre::Help, 2 * moves + u32::from(whole.is_some())),
        _ => return None,
    };
    (1..=2 * MAX_MOVES).contains(&plies).then_some(Stipulation { genre, goal, plies })
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (goal, moves) = (self.goal.sign(), self.moves());
        match self.genre {
            Genre::Direct => write!(f, "{goal}{moves}"),
            Genre::SelfPlay => write!(f, "s{goal}{moves}"),
            Genre::Help if self.plies.is_multiple_of(2) => write!(f, "h{goal}{moves}"),
            Genre::Help => write!(f, "h{goal}{}.5", moves - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stipulation_reads_as_magazines_print_it() {
        for (typed, plain, plies) in [
            ("#2", "#2", 3),
            ("= 3", "=3", 5),
            ("S‡2", "s#2", 4),
            ("s=20", "s=20", 40),
            ("H≠2*", "h#2", 4),
            ("h#2,5", "h#2.5", 5),
            ("h=1½", "h=1.5", 3),
            ("h#0.5", "h#0.5", 1),
            ("#2vv", "#2", 3),
        ] {
            let stipulation: Stipulation = typed.parse().unwrap();
            assert_eq!((stipulation.to_string().as_str(), stipulation.plies()), (plain, plies));
        }
    }

    #[test]
    fn any_other_is_refused_with_those_that_are_known() {
        for typed in
            ["", "2", "#", "#0", "h#0", "#21", "h#20.5", "#2.5", "s#1.5", "r#2", "hs#3", "ser-h#4", "h==2"]
        {
            let error = typed.parse::<Stipulation>().unwrap_err().to_string();
            assert!(error.starts_with(&format!("\"{typed}\"")) && error.contains("s=N, h#N"), "{error}");
        }
    }
}
