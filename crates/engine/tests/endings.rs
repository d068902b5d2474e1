//! The engine with endgame tables.

use std::{path::Path, sync::LazyLock};

use avalanche_endings::{Material, Prober, Tables, build::Plan, census};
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
    limits.nodes = Some(300_000);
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
    assert_eq!(converts_every_longest_win(&made("all-endings", &Material::up_to(4))), 45);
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
    let mut quick = limits();
    quick.nodes = Some(20_000);
    let report = search(&game, &quick);
    assert!(
        matches!(report.score(), Some(Score::WinIn(15..))) && report.table_hits > 0 && !report.is_exact,
        "{report:?}"
    );
    let mut played = game.clone();
    report.lines[0].turns.iter().for_each(|&turn| played.play(turn).unwrap());
    assert_eq!(played.outcome().map(|outcome| outcome.reason()), Some(Reason::Checkmate));

    let mut weaker = quick;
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
    let mut hurried = limits();
    hurried.nodes = Some(100);
    let unproved = search(&game(queen), &hurried);
    assert_eq!((unproved.score(), unproved.is_exact), (Some(Score::Centipawns(228)), false));
    assert!((0..3).all(|seed| convert(&TABLES, game(queen), seed).is_some()));
}

#[test]
fn the_winner_avoids_a_repetition_and_the_loser_takes_one() {
    let best = |game: &Game| search(game, &limits()).lines.remove(0);
    let mut game = game("k7/8/2K5/8/8/8/8/7R w");
    let quickest = best(&game).turns[0];
    assert_eq!(quickest.to_string(), "c6b6");
    game.play_line("Kb6 Kb8 Kc6 Ka8 Kb6 Kb8 Kc6").unwrap();
    assert_eq!((best(&game).turns[0].to_string(), best(&game).score), ("b8a8".into(), Score::Centipawns(0)));

    // The position after Kb6 has stood twice, and the one before it only once.
    let mut game = self::game("k7/8/1K6/8/8/8/8/7R b");
    game.play_line("Kb8 Ka6 Ka8 Kb6 Kb8 Kc6 Ka8").unwrap();
    let other = best(&game);
    assert!(other.turns[0] != quickest && matches!(other.score, Score::WinIn(_)), "{other:?}");
}

#[test]
fn a_missing_table_does_not_keep_the_engine_from_a_capture() {
    let mut tables = TABLES.clone();
    tables.retain(|material| material.men() == 4);
    let mut quick = limits();
    quick.nodes = Some(5_000);
    let report = engine(&tables).search(&game("8/8/3k4/8/8/2r5/8/K1Q5 w"), &quick, &Control::new(), |_| {});
    assert_eq!(report.best().unwrap().to_string(), "c1c3");
}

#[test]
fn a_line_with_a_mate_score_does_not_end_in_a_draw() {
    let mut game = game("8/2k5/8/8/1K6/8/1r6/5Q2 w - - 58 90");
    let line = search(&game, &limits()).lines.remove(0);
    assert_eq!(line.score, Score::WinIn(23));
    line.turns.iter().for_each(|&turn| game.play(turn).unwrap());
    assert!(game.outcome().is_none_or(|outcome| outcome.result().winner().is_some()));
}
