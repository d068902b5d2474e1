//! The computed cases in `data/`: one for each ruling, and perft counts.

use avalanche_rules::{Game, Position, perft};
use serde_json::Value;

#[test]
fn every_perft_count_holds() {
    for line in include_str!("data/perft.txt").lines() {
        let fields: Vec<&str> = line.split(';').collect();
        let position = Position::from_fen(fields[1], fields[0].parse().unwrap()).unwrap();
        assert_eq!(position.fen(), fields[1]);
        for (depth, count) in (1..).zip(&fields[2..]) {
            assert_eq!(perft::count(&position, depth).to_string(), *count, "depth {depth} of {line}");
        }
    }
}

#[test]
fn threads_and_a_cache_change_no_count() {
    let counter = perft::Counter::default().with_threads(2).with_cache_mb(1).unwrap();
    for (variant, count) in [("standard", 974_455_707), ("standard-no-ep", 974_231_075)] {
        assert_eq!(counter.count(&Position::start(variant.parse().unwrap()), 4), count);
    }
}

#[test]
fn every_ruling_holds() {
    for line in include_str!("data/rule-cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |field: &str| case[field].as_str();
        let variant = text("variant").unwrap().parse().unwrap();
        let mut game = Game::new(Position::from_fen(text("fen").unwrap(), variant).unwrap());
        let turns = case["turns"].as_array().unwrap();
        for turn in turns.iter().map(|turn| turn.as_str().unwrap()) {
            let listed = game.position().legal_turns().iter().any(|legal| legal.to_string() == turn);
            assert_eq!(game.clone().play_line(turn).is_ok(), listed, "{turn} as a line in {line}");
            let played = game.position().parse_turn(turn).and_then(|turn| game.play(turn));
            assert_eq!(played.is_ok(), listed, "{turn} in {line}");
        }
        if case["last_turn_is_illegal"] == true {
            assert_eq!(game.turns().len(), turns.len() - 1, "{line}");
            continue;
        }
        let outcome = game.outcome();
        assert_eq!(Some(game.position().fen().as_str()), text("final_fen"), "{line}");
        assert_eq!(Some(outcome.map_or("*", |outcome| outcome.result().as_str())), text("result"), "{line}");
        assert_eq!(outcome.map(|outcome| outcome.reason().as_str()), text("reason"), "{line}");
    }
}
