//! Random openings.

use avalanche_engine::{Control, Engine, Limits, Score};
use avalanche_rules::{Game, Position, Turn, Variant};
use fastrand::Rng;

pub fn start(variant: Variant, rng: &mut Rng) -> Position {
    Position::shuffled(variant, rng.u16(..960), rng.u16(..960)).unwrap_or(Position::start(variant))
}

/// Any variant, with the two most played ones more often.
pub fn any_variant(rng: &mut Rng) -> Variant {
    let variant = match rng.u8(..10) {
        0..3 => Variant::STANDARD,
        3..5 => Variant::BALANCED,
        5 => Variant::REVERSED,
        6 => Variant::BALANCED_REVERSED,
        7..9 => Variant::CHESS960,
        _ => Variant::BALANCED_960,
    };
    variant.with_en_passant(rng.u8(..4) > 0)
}

/// A random turn that neither ends the game nor lets a choice end it.
pub fn random_turn(position: &Position, rng: &mut Rng) -> Option<Turn> {
    let mut turns = position.legal_turns();
    rng.shuffle(&mut turns);
    turns.into_iter().find(|&turn| {
        !position.loses_at_once(turn) && position.play(turn).is_ok_and(|next| next.outcome().is_none())
    })
}

/// A game with this many random turns played, or fewer if it would otherwise end.
pub fn random_opening(variant: Variant, turns: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(start(variant, rng));
    while game.turns().len() < turns
        && let Some(turn) = random_turn(game.position(), rng)
        && game.play(turn).is_ok()
    {}
    game
}

fn is_within(engine: &mut Engine, opening: &Game, nodes: u64, margin: i32) -> bool {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    let score = engine.search(opening, &limits, &Control::new(), |_| {}).score();
    matches!(score, Some(Score::Centipawns(score)) if score.abs() <= margin)
}

/// A random opening that looks level at a glance. It costs about as much as three turns of self-play.
pub fn close_opening(
    engine: &mut Engine,
    variant: Variant,
    turns: usize,
    mut margin: i32,
    rng: &mut Rng,
) -> Game {
    engine.clear();
    loop {
        let opening = random_opening(variant, turns, rng);
        if is_within(engine, &opening, 250, margin) {
            return opening;
        }
        // A poor network might find none level.
        margin += 5;
    }
}

/// Makes random openings that the engine finds level. A pair of games from a lopsided one ends 1-1, whoever plays.
pub struct LevelOpenings {
    engine: Engine,
    turns: usize,
    margin: i32,
}

impl LevelOpenings {
    /// The usual margin, in centipawns.
    pub const MARGIN: u16 = 80;
    /// The start itself may be further from level than the margin, so each failure widens it a little.
    const TRIES_A_CENTIPAWN: i32 = 4;

    pub fn new(turns: usize, margin: u16) -> LevelOpenings {
        let mut engine = Engine::new();
        // An engine that cannot have a smaller table keeps its own.
        let _ = engine.set_hash_mb(1);
        LevelOpenings { engine, turns, margin: margin.into() }
    }

    pub fn next(&mut self, variant: Variant, rng: &mut Rng) -> Game {
        self.engine.clear();
        let mut tries = 0;
        loop {
            let opening = random_opening(variant, self.turns, rng);
            let margin = self.margin + tries / LevelOpenings::TRIES_A_CENTIPAWN;
            // A glance turns most of them down.
            if self.turns == 0
                || is_within(&mut self.engine, &opening, 400, margin + 120)
                    && is_within(&mut self.engine, &opening, 6_000, margin)
            {
                return opening;
            }
            tries += 1;
        }
    }
}

#[test]
fn level_openings_are_seeded_and_nearer_level_than_random_ones() {
    let distance = |opening: &Game| {
        let mut limits = Limits::default();
        limits.nodes = Some(20_000);
        let score = Engine::new().search(opening, &limits, &Control::new(), |_| {}).score().unwrap();
        (score.expected_points() - 0.5).abs()
    };
    let (mut openings, mut totals) = (LevelOpenings::new(4, LevelOpenings::MARGIN), [0.0; 2]);
    for seed in 0..20 {
        let [opening, again] = [(); 2].map(|()| openings.next(Variant::STANDARD, &mut Rng::with_seed(seed)));
        assert_eq!((&opening, opening.turns().len()), (&again, 4));
        totals[0] += distance(&opening);
        totals[1] += distance(&random_opening(Variant::STANDARD, 4, &mut Rng::with_seed(seed)));
    }
    assert!(2.0 * totals[0] < totals[1], "{totals:?}");
}
