//! The solver against proved positions, and against brute force.

use std::{collections::BTreeSet, time::Duration};

use avalanche_engine::{
    Control,
    solve::{MAX_MOVES, Problem, Solution, Solver},
};
use avalanche_rules::{Game, Position, Turn, Variant};

fn solve(solver: &mut Solver, game: &Game, moves: u32) -> Solution {
    solver.solve(game, &Problem::new(moves).unwrap(), &Control::new(), |_| {})
}

fn keys(solution: &Solution) -> BTreeSet<String> {
    assert!(solution.complete);
    solution.keys.iter().map(|key| key.turn.to_string()).collect()
}

fn game(fen: &str) -> Game {
    Game::new(Position::from_fen(fen, Variant::STANDARD).unwrap())
}

fn after(game: &Game, turn: Turn) -> Game {
    let mut game = game.clone();
    game.play(turn).unwrap();
    game
}

/// By the rules alone, draws included.
fn wins(game: &Game, turn: Turn, moves: u32) -> bool {
    let (winner, next) = (game.position().side_to_move(), after(game, turn));
    if let Some(outcome) = next.outcome() {
        return outcome.result().winner() == Some(winner);
    }
    next.position().legal_turns().into_iter().all(|reply| {
        next.position().loses_at_once(reply)
            || moves > 1 && {
                let next = after(&next, reply);
                next.outcome().is_none()
                    && next.position().legal_turns().into_iter().any(|turn| wins(&next, turn, moves - 1))
            }
    })
}

#[test]
fn it_finds_exactly_the_keys_of_every_forced_win_and_none_sooner() {
    let mut solver = Solver::new();
    for line in include_str!("data/forced-wins.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let variant = case["variant"].as_str().unwrap().parse().unwrap();
        let game = Game::new(Position::from_fen(case["fen"].as_str().unwrap(), variant).unwrap());
        let moves = case["in"].as_u64().unwrap() as u32;
        let expected = case["keys"].as_array().unwrap().iter().map(|key| key.as_str().unwrap().to_owned());
        assert_eq!(keys(&solve(&mut solver, &game, moves)), expected.collect(), "{line}");
        assert!(moves == 1 || keys(&solve(&mut solver, &game, moves - 1)).is_empty(), "{line}");
    }
}

#[test]
fn it_agrees_with_brute_force_near_the_end_of_random_games() {
    let (mut rng, mut solver, mut won) = (fastrand::Rng::with_seed(1977), Solver::new(), 0);
    let starts = [
        "6k1/1p3p2/8/2p5/5P2/8/1P4P1/R3K3 w Q",
        "4k2r/6P1/8/8/2n5/1p6/P7/1K1Q4 b k",
        "7k/8/5K2/8/8/8/8/R7 w - - 94",
        "8/1p1k1p2/8/2P1p3/1p3P2/8/2PK4/8 w",
    ];
    for fen in starts.repeat(8) {
        let mut game = game(fen);
        while game.outcome().is_none() {
            game.play(rng.choice(game.position().legal_turns()).unwrap()).unwrap();
        }
        for _ in 0..3 {
            game.undo();
            let by_force = game.position().legal_turns().into_iter().filter(|&turn| wins(&game, turn, 2));
            let expected: BTreeSet<String> = by_force.map(|turn| turn.to_string()).collect();
            assert_eq!(keys(&solve(&mut solver, &game, 2)), expected, "{:?}", game.position());
            won += usize::from(!expected.is_empty());
        }
    }
    assert!(won >= 8, "only {won} positions were won");
}

#[test]
fn it_agrees_with_brute_force_on_wins_in_three_near_a_draw() {
    let (mut rng, mut solver, mut won, mut spoilt) = (fastrand::Rng::with_seed(50), Solver::new(), 0, 0);
    for board in ["7k/8/4K3/8/8/8/8/R7", "6k1/8/4K1P1/7p/8/8/8/1R6", "k7/8/2K5/8/1p6/8/2P5/6B1"].repeat(6) {
        let mut game = game(&format!("{board} w - - {}", rng.u32(86..=96)));
        // Each side moves there and back, where it can, so that positions come round again.
        for _ in 0..2 * rng.usize(..4) {
            let turns = game.position().legal_turns();
            let repeats = |&turn: &Turn| {
                let before = game.turns().iter().rev().nth(1).and_then(|turn| turn.mv());
                turn.mv()
                    .zip(before)
                    .is_some_and(|(mv, before)| (mv.from(), mv.to()) == (before.to(), before.from()))
            };
            let turn = turns.iter().copied().find(repeats).or(rng.choice(turns.iter().copied()));
            if let Some(turn) = turn.filter(|_| game.outcome().is_none()) {
                game.play(turn).unwrap();
            }
        }
        if game.outcome().is_none() {
            let by_force = game.position().legal_turns().into_iter().filter(|&turn| wins(&game, turn, 3));
            let expected: BTreeSet<String> = by_force.map(|turn| turn.to_string()).collect();
            assert_eq!(keys(&solve(&mut solver, &game, 3)), expected, "{:?}", game.positions());
            let fen = game.position().fen();
            let fresh = self::game(&fen.split(' ').take(2).collect::<Vec<_>>().join(" "));
            won += usize::from(!expected.is_empty());
            spoilt += usize::from(keys(&solve(&mut solver, &fresh, 3)) != expected);
        }
    }
    assert!(won >= 2 && spoilt >= 2, "{won} positions were won, and a draw changed {spoilt}");
}

#[test]
fn a_draw_by_the_fifty_move_rule_or_by_repetition_is_a_defence() {
    let mut solver = Solver::new();
    let mut has_key = |game: &Game| keys(&solve(&mut solver, game, 2)).contains("f6g6");
    assert!(has_key(&game("7k/8/5K2/8/8/8/8/R7 w - - 97")));
    assert!(!has_key(&game("7k/8/5K2/8/8/8/8/R7 w - - 98")));
    let mut repeated = game("6k1/8/6K1/8/8/8/8/R7 w");
    repeated.play_line("Kf6 Kh8 Kg6 Kg8 Kf6 Kh8").unwrap();
    assert!(!has_key(&repeated));
}

#[test]
fn each_defence_has_a_winning_answer_and_each_try_a_refutation() {
    let (game, mut problem) = (game("7k/8/5K2/8/8/8/8/R7 w"), Problem::new(2).unwrap());
    (problem.defences, problem.tries) = (true, true);
    let solution = Solver::new().solve(&game, &problem, &Control::new(), |_| {});
    assert!(!solution.keys.is_empty() && !solution.tries.is_empty());
    for key in &solution.keys {
        let next = after(&game, key.turn);
        assert_eq!(key.defences.len(), next.position().legal_turns().len());
        assert!(key.defences.iter().all(|defence| wins(
            &after(&next, defence.turn),
            defence.answer,
            defence.moves
        )));
    }
    for attempt in &solution.tries {
        let next = after(&after(&game, attempt.turn), attempt.refutations[0]);
        assert!(
            next.outcome().is_some()
                || !next.position().legal_turns().into_iter().any(|turn| wins(&next, turn, 1))
        );
    }
}

#[test]
fn a_turn_that_draws_is_no_try_and_a_win_in_one_has_tries() {
    let tries = |game: &Game, moves| {
        let mut problem = Problem::new(moves).unwrap();
        problem.tries = true;
        let solution = Solver::new().solve(game, &problem, &Control::new(), |_| {});
        solution.tries.iter().map(|attempt| attempt.turn.to_string()).collect::<Vec<_>>()
    };
    assert!(tries(&game("7k/8/5K2/8/8/8/8/R7 w"), 1).contains(&"a1a8".into()));
    assert!(tries(&game("7k/8/5K2/8/8/8/8/R7 w - - 99"), 2).is_empty());
    let mut repeated = game("R6k/8/5K2/8/8/8/8/8 b");
    repeated.play_line("Kh7 Ra1 Kh8 Ra8 Kh7 Ra1 Kh8").unwrap();
    assert!(!tries(&repeated, 1).contains(&"a1a8".into()));
}

#[test]
fn a_stop_keeps_what_is_proved_and_says_how_far_it_went() {
    let (game, control) = (game("7k/8/5K2/8/8/8/8/R7 w"), Control::new());
    let solution = Solver::new().solve(&game, &Problem::new(5).unwrap(), &control, |progress| {
        if progress.moves == 3 {
            control.stop();
        }
    });
    assert_eq!((solution.complete, solution.searched), (false, 2));
    assert_eq!(solution.keys, solve(&mut Solver::new(), &game, 2).keys);
}

#[test]
fn out_of_time_is_not_complete() {
    let mut problem = Problem::new(MAX_MOVES).unwrap();
    problem.time = Some(Duration::from_millis(1));
    assert!(
        !Solver::new().solve(&Game::new(Position::default()), &problem, &Control::new(), |_| {}).complete
    );
    assert!(Problem::new(0).is_err() && Problem::new(MAX_MOVES + 1).is_err());
}
