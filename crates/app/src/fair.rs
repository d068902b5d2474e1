//! Fair starts: short openings of the standard game after which neither side is ahead. One is drawn by lot.

use std::sync::LazyLock;

use avalanche_rules::{Game, Position, Variant};
use fastrand::Rng;

use crate::{Error, Result};

/// The turns that each has.
pub const TURNS: usize = 4;

struct FairStart {
    line: &'static str,
    position: Position,
}

/// The file is in the format of `avalanche-lab theory fair-starts`. Stored games are known by it, so no start may leave it.
static STARTS: LazyLock<Vec<FairStart>> = LazyLock::new(|| {
    let rows = include_str!("fair-starts.txt").lines().filter(|row| !row.starts_with('#'));
    let start = |line| {
        let mut game = Game::new(Position::default());
        game.play_line(line).expect("a test reads every fair start");
        FairStart { line, position: *game.position() }
    };
    rows.filter_map(|row| row.split(';').next()).map(start).collect()
});

pub fn expect_variant(variant: Variant) -> Result<()> {
    let fault =
        || Error::invalid(format!("the fair starts are for the standard game, and not for {variant}"));
    (variant == Variant::STANDARD).then_some(()).ok_or_else(fault)
}

/// The start with this number in a random order, so that none comes again until all have.
pub fn draw(rng: &mut Rng, number: usize) -> Position {
    let mut order: Vec<Position> = STARTS.iter().map(|start| start.position).collect();
    rng.shuffle(&mut order);
    order[number % order.len()]
}

/// The opening that leads to a position, if that is a fair start.
pub fn line_to(position: &Position) -> Option<&'static str> {
    STARTS.iter().find(|start| start.position == *position).map(|start| start.line)
}

#[test]
fn the_list_has_fifty_distinct_starts_and_none_that_the_lab_would_refuse() {
    let drawn = |number| draw(&mut Rng::with_seed(1), number);
    let distinct: std::collections::HashSet<Position> = (0..STARTS.len()).map(drawn).collect();
    assert!(distinct.len() == STARTS.len() && distinct.len() >= 50);
    for position in distinct {
        let read_back = Position::from_fen(&position.fen(), Variant::STANDARD).unwrap();
        assert!(line_to(&read_back).is_some() && position.move_number() as usize == 1 + TURNS / 2);
    }
    assert_eq!(line_to(&Position::default()), None);
    for row in include_str!("fair-starts.txt").lines().skip(1) {
        let numbers: Vec<f64> = row.split(';').skip(1).map(|field| field.parse().unwrap()).collect();
        let [score, games, percent] = numbers[..] else { panic!("{row}") };
        assert!(score.abs() <= 0.25 && games >= 100.0 && (40.0..=60.0).contains(&percent), "{row}");
    }
}
