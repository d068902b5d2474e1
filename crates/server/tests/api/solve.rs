use serde_json::{Value, json};

use crate::support::Site;

const ROUTE: &str = "/internal/study/solve";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";

fn query(fen: &str, moves: u32) -> Value {
    json!({"line": {"variant": "standard", "fen": fen, "turns": []}, "moves": moves, "explain": true})
}

fn written(turns: &Value) -> Vec<&str> {
    turns.as_array().unwrap().iter().map(|turn| turn["written"].as_str().unwrap()).collect()
}

#[test]
fn a_proof_reports_its_progress_and_then_its_keys_defences_and_tries() {
    let site = Site::new();
    let reply = site.visitor().post(ROUTE, query("7k/8/5K2/8/8/8/1PP5/R7 w", 2));
    let reports = reply.results();
    assert_eq!((&reports[0]["progress"]["moves"], &reports[0]["complete"]), (&json!(1), &json!(false)));
    let last = reports.last().unwrap();
    assert_eq!(
        (&last["progress"], &last["complete"], &last["searched"]),
        (&Value::Null, &json!(true), &json!(2))
    );
    let key =
        &last["keys"].as_array().unwrap().iter().find(|keys| keys[0]["turn"]["written"] == "Kg6").unwrap()[0];
    assert_eq!(written(&key["defences"][0]["turns"]), ["Kg8/b3", "Kg8/c3"]);
    assert_eq!(key["defences"][0]["answer"]["written"], "Ra8#");
    assert_eq!(key["defences"][0]["moves"], 1);
    let check = last["tries"].as_array().unwrap().iter().find(|tried| written(&tried["turns"]) == ["Ra8+"]);
    assert_eq!(written(&check.unwrap()["refutations"]), ["Kh7/b3", "Kh7/c3"]);
}

#[test]
fn a_finished_game_and_too_many_moves_are_refused() {
    let site = Site::new();
    site.visitor().post(ROUTE, query("k6R/8/1K6/8/8/8/8/8 b", 2)).refused(400, "already over");
    for moves in [0, 21] {
        site.visitor().post(ROUTE, query(START, moves)).refused(400, "1 to 20 moves");
    }
}

/// An address may have eight searches, and each of these would last for minutes.
#[test]
fn hanging_up_stops_a_proof() {
    let site = Site::new();
    (0..10).for_each(|_| site.hang_up_on(ROUTE, &query(START, 20), "\"progress\""));
}
