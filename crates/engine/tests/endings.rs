//! The engine with endgame tables.

use std::{path::Path, sync::LazyLock};

use avalanche_endings::{Material, Prober, Tables, Value, build::Plan, census};
use avalanche_engine::{Control, Distinct, Engine, Level, Limits, Report, Score, raw};
use avalanche_rules::{Color, Game, Position, Reason, Variant};

fn made(name: &str, wanted: &[Material]) -> Tables {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    Plan::new(&folder, wanted, 2).unwrap().run(drop).unwrap();
    Tables::open(&folder).unwrap()
}

static TABLES: LazyLock<Tables> =
    LazyLock::new(|| made("some-endings", &["KPvK", "KQvKR", "KRvKB"].map(|name| name.parse().unwrap())));

fn engine(tables: &Tables) -> Engine {
    let mut engine = Engine::new();
    raw::set_endings(&mut engine, tables.clone());
    engine
}

fn game(fen: &str) -> Game {
    Game::new(Position::from_fen(fen, Variant::STANDARD).unwrap())
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(60_000);
    limits
}

fn search(game: &Game, limits: &Limits) -> Report {
    engine(&TABLES).search(game, limits, &Control::new(), |_| {})
}

/// The engine has the side to move, and the tables defend. Returns the engine's moves, if it won.
fn convert(tables: &Tables, mut game: Game, seed: u64) -> Option<u16> {
    let (mut engine, mut defender) = (engine(tables), Prober::new(tables.clone()));
    let (winner, mut rng, mut moves) = (game.position().side_to_move(), fastrand::Rng::with_seed(seed), 0);
    while game.outcome().is_none() {
        let turn = if game.position().side_to_move() == winner {
            engine.search(&game, &limits(), &Control::new(), |_| {}).best().unwrap()
        } else {
            rng.choice(defender.probe(game.position()).unwrap().best().collect::<Vec<_>>()).unwrap()
        };
        moves += u16::from(game.position().side_to_move() == winner && turn.mv().is_some());
        game.play(turn).unwrap();
    }
    (game.outcome()?.result().winner() == Some(winner)).then_some(moves)
}

fn converts_every_longest_win(tables: &Tables) -> usize {
    let censuses = tables.materials().map(|material| census(tables, material, 2).unwrap());
    let wins: Vec<_> =
        censuses.flat_map(|census| Color::ALL.map(|side| census.to_move(side).longest)).flatten().collect();
    for &(moves, position) in &wins {
        for seed in 0..3 {
            assert_eq!(convert(tables, Game::new(position), seed), Some(moves), "{position}");
        }
    }
    wins.len()
}

#[test]
fn the_longest_wins_are_converted_against_best_defence() {
    assert_eq!(converts_every_longest_win(&TABLES), 6);
}

#[test]
#[ignore = "it makes all tables of up to four men, which takes minutes"]
fn the_longest_wins_of_all_four_man_tables_are_converted() {
    assert_eq!(converts_every_longest_win(&made("all-endings", &Material::up_to(4))), 46);
}

#[test]
fn a_position_of_the_tables_gets_exact_lines() {
    let (rook, mut limits) = (game("8/8/R7/8/8/3K4/8/1k4b1 w"), limits());
    (limits.lines, limits.distinct) = (256, Distinct::Moves);
    let report = search(&rook, &limits);
    assert!(report.is_exact && report.table_hits > 0);
    assert_eq!(report.lines.len(), rook.position().legal_moves().len());
    assert!(report.lines.is_sorted_by(|one, other| one.score >= other.score));
    let (best, worst) = (&report.lines[0], report.lines.last().unwrap());
    assert_eq!((best.score, best.turns.len(), worst.score), (Score::WinIn(29), 57, Score::Centipawns(0)));

    limits.turns = vec![worst.turns[0]];
    assert_eq!(search(&rook, &limits).lines, std::slice::from_ref(worst));
}

#[test]
fn a_drawn_ending_is_played_on_and_not_given_away() {
    let mut game = game("8/8/8/3kb3/8/8/8/1K4R1 w");
    for _ in 0..30 {
        let report = search(&game, &limits());
        assert_eq!((report.score(), report.is_exact), (Some(Score::Centipawns(0)), true));
        game.play(report.best().unwrap()).unwrap();
        if game.outcome().is_some() {
            break;
        }
    }
    assert_eq!(game.position().board().occupied().len(), 4);
}

#[test]
fn the_search_sees_into_the_tables_and_a_limited_strength_does_not() {
    let game = game("8/8/8/3r4/3k4/8/n7/K1Q5 w");
    let report = search(&game, &limits());
    assert!(
        matches!(report.score(), Some(Score::WinIn(15..))) && report.table_hits > 0 && !report.is_exact,
        "{report:?}"
    );
    let mut played = game.clone();
    report.lines[0].turns.iter().for_each(|&turn| played.play(turn).unwrap());
    assert_eq!(played.outcome().map(|outcome| outcome.reason()), Some(Reason::Checkmate));

    let mut weaker = limits();
    weaker.level = Level::new(7).unwrap();
    assert_eq!(search(&game, &weaker).table_hits, 0);
}

#[test]
fn a_win_that_the_fifty_move_rule_forbids_is_a_draw() {
    let score = |fen: &str| search(&game(fen), &limits()).score().unwrap();
    let rook = "8/8/8/8/8/5k2/6R1/K7 w - -";
    assert_eq!(score(&format!("{rook} 69 90")), Score::WinIn(16));
    assert_eq!(convert(&TABLES, game(&format!("{rook} 69 90")), 0), Some(16));
    assert_eq!(score(&format!("{rook} 70 90")), Score::Centipawns(0));
    assert_eq!(score("8/8/8/8/8/5k2/R7/K7 b - - 90 90"), Score::Centipawns(0));
}

#[test]
fn a_win_is_kept_by_resetting_the_clock_in_time() {
    let late = game("k7/8/2K5/8/8/8/7r/7Q w - - 99 90");
    let report = search(&late, &limits());
    assert_eq!(report.best().unwrap().to_string(), "h1h2");
    assert!(convert(&TABLES, late, 0).is_some());

    // Mate is 69 turns away, but the rook falls within 61.
    let queen = "8/8/r7/8/3k4/8/8/K1Q5 w - - 34 90";
    assert_eq!(search(&game(queen), &limits()).score(), Some(Score::WinIn(35)));
    assert!((0..3).all(|seed| convert(&TABLES, game(queen), seed).is_some()));
}

#[test]
fn a_win_is_not_thrown_away_by_repetition() {
    let mut game = game("8/8/8/8/8/5k2/R7/K7 w");
    let mut prober = Prober::new(TABLES.clone());
    let best: Vec<_> = prober.probe(game.position()).unwrap().best().collect();
    let played = search(&game, &limits()).best().unwrap();
    assert!(best.contains(&played));
    let (from, to) = (played.mv().unwrap().from(), played.mv().unwrap().to());
    game.play_line(&format!("{played} f3g3 {to}{from} g3f3 {played} f3g3 {to}{from} g3h3")).unwrap();
    assert!(matches!(prober.value(game.position()), Ok(Value::Win(_))));
    assert!(convert(&TABLES, game, 0).is_some());
}
