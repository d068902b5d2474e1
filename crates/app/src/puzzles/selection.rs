//! Which puzzle a solver gets next.

use std::{
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use avalanche_rules::Game;
use avalanche_study::raw::puzzle::{self, Aim, MAX_MOVES, Puzzle, Theme};
use fastrand::Rng;

use super::results::{self, PuzzleProgress, PuzzleResult, PuzzleStreak};
use crate::{
    Cause, Result,
    view::{self, Reached, Side},
};

/// The next puzzle is one of so many that are nearest to the solver's rating.
const NEAREST: usize = 24;

/// The ratings of a puzzle of the day.
const DAILY: RangeInclusive<i32> = 900..=1_500;
/// A prime, so that every such puzzle has a day before any has two.
const DAILY_STRIDE: u64 = 1_000_003;

unit_enums! {
    pub enum PuzzleAim { Win, Material, Save }
}

requests! {
    pub struct PuzzleRequest {
        /// The name of a theme, or a length such as `win-in-2`.
        pub theme: Option<String>,
        /// The id of a puzzle that should not come again at once.
        pub after: Option<String>,
        /// Asks for the puzzle of this day, counted from 1970.
        pub day: Option<u32>,
    }
}

answers! {
    pub struct PuzzleView {
        pub id: String,
        pub solver: Side,
        pub aim: PuzzleAim,
        pub moves: u32,
        pub rating: i32,
        pub themes: Vec<String>,
        /// The position before the opponent's last turn, and the puzzle's own.
        pub line: Vec<Reached>,
        pub result: Option<PuzzleResult>,
        pub progress: PuzzleProgress,
        pub streak: PuzzleStreak,
    }

    pub struct PuzzleTheme {
        pub name: String,
        pub puzzles: usize,
        pub played: usize,
        pub solved: usize,
        /// The FEN of one of its puzzles.
        pub example: String,
    }
}

/// What a solver may ask to practise.
#[derive(Clone, Copy)]
enum Topic {
    Theme(Theme),
    Length(u32),
}

impl Topic {
    fn all() -> impl Iterator<Item = Topic> {
        Theme::ALL.into_iter().map(Topic::Theme).chain((1..=MAX_MOVES).map(Topic::Length))
    }

    fn named(name: &str) -> Option<Topic> {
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
            Topic::Length(moves) => puzzle.tactic.is_none() && puzzle.moves == moves,
        }
    }
}

fn settled_by_id(results: &[PuzzleResult]) -> HashMap<&str, &PuzzleResult> {
    results.iter().filter(|result| result.is_settled()).map(|result| (result.id.as_str(), result)).collect()
}

pub fn next(request: &PuzzleRequest, results: &[PuzzleResult], seed: u64) -> Result<PuzzleView> {
    let no_such_theme = || Cause::NotFound.error("there is no such theme");
    let topic =
        request.theme.as_ref().map(|name| Topic::named(name).ok_or_else(no_such_theme)).transpose()?;
    let puzzle = match request.day {
        Some(day) => daily(day),
        None => pick(topic, results, request.after.as_deref(), &mut Rng::with_seed(seed)),
    };
    Ok(describe(puzzle.ok_or_else(no_such_theme)?, results))
}

pub fn find(id: &str) -> Result<&'static Puzzle> {
    puzzle::find(id).ok_or_else(|| Cause::NotFound.error("there is no such puzzle"))
}

pub fn describe(puzzle: &Puzzle, results: &[PuzzleResult]) -> PuzzleView {
    PuzzleView {
        id: puzzle.id.clone(),
        solver: puzzle.position().side_to_move().into(),
        aim: match puzzle.tactic.as_ref().map(|tactic| tactic.aim) {
            None => PuzzleAim::Win,
            Some(Aim::Material) => PuzzleAim::Material,
            Some(Aim::Save) => PuzzleAim::Save,
        },
        moves: puzzle.moves,
        rating: puzzle.rating,
        themes: puzzle.themes.iter().map(|theme| theme.name().into()).collect(),
        line: vec![view::reached(&Game::new(*puzzle.game.start())), view::reached(&puzzle.game)],
        result: results::of(results, puzzle).cloned(),
        progress: results::progress(results),
        streak: results::streak(results),
    }
}

/// The same for everyone.
fn daily(day: u32) -> Option<&'static Puzzle> {
    let fit: Vec<_> = puzzle::shipped().iter().filter(|puzzle| DAILY.contains(&puzzle.rating)).collect();
    Some(fit[(u64::from(day) * DAILY_STRIDE).checked_rem(fit.len() as u64)? as usize])
}

/// A new puzzle while there is one, then one that was failed, and then any.
fn pick(
    topic: Option<Topic>,
    results: &[PuzzleResult],
    after: Option<&str>,
    rng: &mut Rng,
) -> Option<&'static Puzzle> {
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
        rng.shuffle(&mut puzzles);
        puzzles.sort_by_key(|puzzle| puzzle.rating.abs_diff(rating));
        puzzles.truncate(NEAREST);
    }
    // Drawing a theme first gives the rare ones their turn.
    let has_puzzle = |theme: &Theme| puzzles.iter().any(|puzzle| puzzle.themes.contains(theme));
    let theme = rng.choice(Theme::ALL.into_iter().filter(has_puzzle).collect::<Vec<_>>())?;
    puzzles.retain(|puzzle| puzzle.themes.contains(&theme));
    rng.choice(puzzles)
}

/// Each topic, with how far the solver has come in it.
pub fn themes(results: &[PuzzleResult]) -> Vec<PuzzleTheme> {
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

#[test]
fn a_year_has_no_puzzle_of_the_day_twice() {
    let ids: HashSet<_> = (20_800..21_166).map(|day| &daily(day).unwrap().id).collect();
    assert_eq!(ids.len(), 366);
}
