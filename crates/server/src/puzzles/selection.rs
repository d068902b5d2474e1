//! Which puzzle a solver gets next.

use std::collections::{HashMap, HashSet};

use avalanche_study::raw::puzzle::{self, MAX_MOVES, Puzzle, Theme};

use super::results;
use crate::api::{PuzzleResult, PuzzleTheme};

/// The next puzzle is one of so many that are nearest to the solver's rating.
const NEAREST: usize = 24;

/// What a solver may ask to practise.
#[derive(Clone, Copy)]
pub enum Topic {
    Theme(Theme),
    Length(u32),
}

impl Topic {
    fn all() -> impl Iterator<Item = Topic> {
        Theme::ALL.into_iter().map(Topic::Theme).chain((1..=MAX_MOVES).map(Topic::Length))
    }

    pub fn named(name: &str) -> Option<Topic> {
        Topic::all().find(|topic| topic.name() == name)
    }

    fn name(self) -> String {
        match self {
            Topic::Theme(theme) => theme.name().into(),
            Topic::Length(moves) => format!("win-in-{moves}"),
        }
    }

    fn covers(self, puzzle: &Puzzle) -> bool {
        match self {
            Topic::Theme(theme) => puzzle.themes.contains(&theme),
            Topic::Length(moves) => puzzle.moves == moves,
        }
    }
}

fn settled_by_id(results: &[PuzzleResult]) -> HashMap<&str, &PuzzleResult> {
    results.iter().filter(|result| result.is_settled()).map(|result| (result.id.as_str(), result)).collect()
}

/// A new puzzle while there is one, then one that was failed, and then any.
pub fn next(topic: Option<Topic>, results: &[PuzzleResult], after: Option<&str>) -> Option<&'static Puzzle> {
    let (settled, rating) = (settled_by_id(results), results::rating(results));
    let staleness = |puzzle: &Puzzle| settled.get(puzzle.id.as_str()).map(|result| result.is_solved());
    let fits = |puzzle: &&Puzzle| {
        topic.is_none_or(|topic| topic.covers(puzzle)) && Some(puzzle.id.as_str()) != after
    };
    let mut puzzles: Vec<&Puzzle> = puzzle::shipped().iter().filter(fits).collect();
    let freshest = puzzles.iter().map(|puzzle| staleness(puzzle)).min()?;
    puzzles.retain(|puzzle| staleness(puzzle) == freshest);
    // A second attempt changes no rating, so among old puzzles the same few would come round for ever.
    if freshest.is_none() {
        fastrand::shuffle(&mut puzzles);
        puzzles.sort_by_key(|puzzle| puzzle.rating.abs_diff(rating));
        puzzles.truncate(NEAREST);
    }
    // Drawing a theme first gives the rare ones their turn.
    let has_puzzle = |theme: &Theme| puzzles.iter().any(|puzzle| puzzle.themes.contains(theme));
    let theme = fastrand::choice(Theme::ALL.into_iter().filter(has_puzzle).collect::<Vec<_>>())?;
    puzzles.retain(|puzzle| puzzle.themes.contains(&theme));
    fastrand::choice(puzzles)
}

/// Each topic, with how far the solver has come in it.
pub fn census(results: &[PuzzleResult]) -> Vec<PuzzleTheme> {
    let settled = settled_by_id(results);
    let mut shown = HashSet::new();
    let count = |topic: Topic| {
        let puzzles: Vec<&Puzzle> = puzzle::shipped().iter().filter(|puzzle| topic.covers(puzzle)).collect();
        let played = puzzles.iter().filter_map(|puzzle| settled.get(puzzle.id.as_str()));
        // A puzzle has several topics, but is the example of only one.
        let example = puzzles.iter().find(|puzzle| shown.insert(puzzle.id.as_str())).or(puzzles.first())?;
        Some(PuzzleTheme {
            name: topic.name(),
            puzzles: puzzles.len(),
            played: played.clone().count(),
            solved: played.filter(|result| result.is_solved()).count(),
            example: example.position().fen(),
        })
    };
    Topic::all().filter_map(count).collect()
}
