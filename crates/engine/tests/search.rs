//! What a caller can rely on from a search.

use std::{
    panic::{RefUnwindSafe, UnwindSafe},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use avalanche_engine::{
    Control, Distinct, Elo, Engine, Level, Limits, Report, Score,
    raw::bench,
    solve::{Problem, Solver},
};
use avalanche_rules::{Game, GameResult, Position, Turn, Variant};

fn game(fen: &str) -> Game {
    Game::new(Position::from_fen(fen, Variant::STANDARD).unwrap())
}

fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

fn search(game: &Game, change: impl FnOnce(&mut Limits)) -> Report {
    Engine::new().search(game, &limits(change), &Control::new(), |_| {})
}

#[test]
fn it_plays_a_key_of_every_forced_win_and_counts_the_moves() {
    for line in include_str!("data/forced-wins.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let variant = case["variant"].as_str().unwrap().parse().unwrap();
        let game = Game::new(Position::from_fen(case["fen"].as_str().unwrap(), variant).unwrap());
        let moves = case["in"].as_u64().unwrap() as u32;
        let report = search(&game, |limits| limits.nodes = Some(1_000_000));
        assert_eq!(report.lines[0].score, Score::WinIn(moves), "{line}");
        assert!(
            case["keys"].as_array().unwrap().contains(&report.best().unwrap().to_string().into()),
            "{line}"
        );
    }
}

#[test]
fn at_any_strength_and_limit_lines_are_legal_and_no_avoidable_push_loses() {
    let mut rng = fastrand::Rng::with_seed(1977);
    let mut engine = Engine::new();
    for variant in Variant::all().chain(Variant::all()) {
        let start = Position::shuffled(variant, rng.u16(..960), rng.u16(..960));
        let mut game = Game::new(start.unwrap_or(Position::start(variant)));
        while game.outcome().is_none() {
            let limits = limits(|limits| {
                (limits.level, limits.seed) = (Level::new(rng.u8(1..=8)).unwrap(), rng.u64(..));
                limits.elo = Elo::new(rng.u16(..2 * Elo::MAX.get()));
                (limits.nodes, limits.lines) = (Some(rng.u64(..1500)), rng.usize(..4));
            });
            let report = engine.search(&game, &limits, &Control::new(), |_| {});
            for line in &report.lines {
                let mut continued = game.clone();
                line.turns.iter().for_each(|&turn| continued.play(turn).unwrap());
            }
            assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score));
            let (position, best) = (game.position(), report.best().unwrap());
            if position.loses_at_once(best) {
                assert!(
                    position.legal_turns().iter().all(|&turn| position.loses_at_once(turn)),
                    "{position:?}"
                );
            }
            game.play(best).unwrap();
        }
    }
}

#[test]
fn more_threads_never_cost_the_first_depth() {
    let (game, limits) =
        (game("6k1/p6p/3p4/4n3/8/8/P6P/4R1K1 w"), limits(|limits| limits.nodes = Some(20_000)));
    let first_depth = |threads| {
        let (mut engine, mut first) = (Engine::new(), None);
        engine.set_threads(threads);
        engine.search(&game, &limits, &Control::new(), |report| {
            first.get_or_insert((report.nodes, report.lines.clone()));
        });
        first.expect("no depth was finished")
    };
    assert_eq!(first_depth(64), first_depth(1));
}

#[test]
fn it_takes_a_piece_that_only_an_unblocked_pawn_defends() {
    let game = game("6k1/p6p/3p4/4n3/8/8/P6P/4R1K1 w");
    assert_eq!(search(&game, |limits| limits.depth = Some(1)).best().unwrap().to_string(), "e1e5,d6d5");
}

#[test]
fn a_choice_that_wins_is_a_win_in_no_moves() {
    let report = search(&game("4k3/8/8/8/8/1K6/5N2/p7 b"), |_| {});
    assert_eq!(
        (report.best().unwrap().to_string().as_str(), report.lines[0].score),
        ("N@a1", Score::WinIn(0))
    );
}

#[test]
fn with_only_losing_turns_it_still_plays_one() {
    let report = search(&game("8/8/8/8/8/1k6/7p/K7 w"), |_| {});
    assert_eq!(
        (report.best().unwrap().to_string().as_str(), report.lines[0].score),
        ("a1b1,h2h1", Score::LossIn(0))
    );
}

#[test]
fn a_choice_that_leaves_the_chooser_mated_is_a_loss_at_any_depth() {
    let report = search(&game("R6k/8/6PK/8/8/8/8/3p4 b"), |limits| limits.depth = Some(1));
    assert!(report.lines[0].score < Score::Centipawns(-500), "{report:?}");
}

#[test]
fn it_mates_a_bare_king_with_a_queen_a_rook_or_two_bishops() {
    for fen in ["8/8/8/3k4/8/8/8/KQ6", "8/8/8/3k4/8/8/8/KR6", "8/8/8/3k4/8/8/8/KBB5"] {
        let (mut game, mut engine) = (game(fen), Engine::new());
        let limits = limits(|limits| limits.nodes = Some(20_000));
        while let Some(turn) = engine.search(&game, &limits, &Control::new(), |_| {}).best() {
            game.play(turn).unwrap();
        }
        assert_eq!(game.outcome().unwrap().result(), GameResult::WhiteWins, "{fen}");
    }
}

#[test]
fn two_knights_only_draw_against_a_bare_king() {
    let report = search(&game("8/8/8/3k4/8/8/8/KNN5 w"), |limits| limits.depth = Some(6));
    assert_eq!(report.lines[0].score, Score::Centipawns(0));
}

#[test]
fn the_line_of_a_proved_win_goes_on_to_the_end() {
    let game = game("Q6r/3Qbk2/4N3/8/7p/5p1P/5K2/8 w");
    for line in search(&game, |limits| (limits.nodes, limits.lines) = (Some(300_000), 5)).lines {
        let Score::WinIn(moves) = line.score else { panic!("{line:?}") };
        assert_eq!(line.turns.len(), 2 * moves as usize - 1, "{line:?}");
    }
}

#[test]
fn a_finished_game_has_no_line() {
    assert_eq!(search(&game("k6R/8/1K6/8/8/8/8/8 b"), |_| {}).lines, []);
}

#[test]
fn no_turn_is_played_that_was_not_asked_for() {
    let illegal = Position::default().parse_turn("e4/a6").unwrap();
    assert_eq!(search(&game("8/8/8/3k4/8/8/8/KR6"), |limits| limits.turns = vec![illegal]).lines, []);
}

#[test]
fn a_search_for_a_win_ends_where_there_is_none() {
    let report = search(&Game::default(), |limits| limits.win_in = Some(1));
    assert!(matches!(report.score(), Some(Score::Centipawns(_))), "{report:?}");
}

#[test]
fn a_search_stopped_before_it_began_still_has_a_turn() {
    let (control, mut engine) = (Control::new(), Engine::new());
    control.stop();
    engine.set_threads(3);
    let report = engine.search(&Game::new(Position::default()), &Limits::default(), &control, |_| {});
    assert!(Position::default().legal_turns().contains(&report.best().unwrap()));
}

/// Says to stop at one poll alone, so the stop has to latch.
fn stopping_at_poll(number: u32) -> Control {
    let polls = AtomicU32::new(1);
    Control::polling(move || polls.fetch_add(1, Relaxed) == number)
}

#[test]
fn polling_stops_a_search_and_a_proof_within_so_many_nodes() {
    let (game, control) = (Game::default(), stopping_at_poll(100));
    let report = Engine::new().search(&game, &limits(|limits| limits.depth = Some(14)), &control, |_| {});
    assert!((80 * 128..=100 * 128).contains(&report.nodes) && report.best().is_some(), "{report:?}");
    assert!(control.is_stopped());

    let proof =
        |polls| Solver::new().solve(&game, &Problem::new(3).unwrap(), &stopping_at_poll(polls), |_| {});
    let (short, long) = (proof(100), proof(400));
    assert!(!long.complete && short.nodes < long.nodes && long.nodes <= 400 * 1024, "{short:?} {long:?}");
}

#[test]
fn a_polled_stop_shows_in_every_clone_without_a_search() {
    fn shared(control: &Control) -> impl Fn() -> bool + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {
        let clone = control.clone();
        move || clone.is_stopped()
    }
    let control = stopping_at_poll(2);
    assert_eq!([control.is_stopped(), shared(&control)(), control.is_stopped()], [false, true, true]);
}

#[test]
fn lines_differ_as_asked_and_keep_to_the_turns_asked() {
    let game = Game::new(Position::default());
    let mut turns = game.position().legal_turns();
    turns.truncate(24);
    for (distinct, expected) in [(Distinct::Turns, 24), (Distinct::Moves, 3)] {
        let report = search(&game, |limits| {
            (limits.depth, limits.lines, limits.distinct, limits.turns) =
                (Some(3), 50, distinct, turns.clone());
        });
        let firsts: std::collections::HashSet<Turn> = report.lines.iter().map(|line| line.turns[0]).collect();
        assert_eq!((report.lines.len(), firsts.len()), (expected, expected));
        assert!(firsts.iter().all(|turn| turns.contains(turn)));
    }
}

#[test]
fn a_node_limit_is_kept_exactly() {
    assert_eq!(search(&Game::new(Position::default()), |limits| limits.nodes = Some(12_345)).nodes, 12_345);
}

#[test]
fn the_losing_side_takes_a_draw_by_repetition() {
    let mut game = game("7k/8/8/8/8/8/8/KQ6 w");
    game.play_line("Qc1 Kg8 Qb1 Kh8 Qc1 Kg8 Qb1").unwrap();
    let report = search(&game, |limits| limits.depth = Some(4));
    game.play(report.best().unwrap()).unwrap();
    assert_eq!(game.outcome().map(|outcome| outcome.result()), Some(GameResult::Draw));
}

#[test]
fn a_limited_search_leaves_nothing_to_a_full_one() {
    let (game, mut engine) = (Game::new(Position::default()), Engine::new());
    let full = limits(|limits| limits.depth = Some(6));
    let weak = limits(|limits| limits.elo = avalanche_engine::Elo::new(2_000));
    engine.search(&game, &weak, &Control::new(), |_| {});
    let [used, fresh] =
        [engine, Engine::new()].map(|mut engine| engine.search(&game, &full, &Control::new(), |_| {}));
    assert_eq!((used.nodes, used.lines), (fresh.nodes, fresh.lines));
}

/// Only a change that is meant to alter the search or the network may change this number.
#[test]
fn the_bench_has_its_known_node_count() {
    assert_eq!(bench::run(1, bench::DEPTH).nodes, 3_917_132);
}

#[test]
fn several_lines_each_have_their_quickest_win() {
    let game = game("r3r3/Pb3k2/1P4p1/6Pp/5p1q/5P2/6K1/6R1 b");
    for distinct in [Distinct::Turns, Distinct::Moves] {
        let report = search(&game, |limits| (limits.lines, limits.distinct) = (3, distinct));
        assert_eq!(report.lines.iter().map(|line| line.score).collect::<Vec<_>>(), [Score::WinIn(2); 3]);
        let [a, b, c] = [0, 1, 2].map(|line| report.lines[line].turns[0]);
        assert!(a != b && b != c && a != c);
    }
}

#[test]
fn a_proved_win_stays_in_every_later_report() {
    for line in include_str!("data/forced-wins.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let variant = case["variant"].as_str().unwrap().parse().unwrap();
        let game = Game::new(Position::from_fen(case["fen"].as_str().unwrap(), variant).unwrap());
        let (limits, mut scores) =
            (limits(|limits| (limits.lines, limits.nodes) = (3, Some(40_000))), Vec::new());
        let last = Engine::new()
            .search(&game, &limits, &Control::new(), |report| scores.push(report.lines[0].score));
        scores.push(last.lines[0].score);
        let quickest = Score::WinIn(case["in"].as_u64().unwrap() as u32);
        assert!(
            scores.iter().skip_while(|&&score| score != quickest).all(|&score| score == quickest),
            "{line}"
        );
    }
}
