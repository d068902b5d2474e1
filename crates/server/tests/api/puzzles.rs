use std::collections::HashSet;

use avalanche_study::raw::puzzle::{Puzzle, shipped};
use serde_json::{Value, json};

use crate::{
    client::{Client, Reply},
    support::Site,
};

fn send(client: &Client, id: &str, route: &str, turns: &[String]) -> Reply {
    client.post(&format!("/internal/puzzles/{id}/{route}"), json!({ "turns": turns }))
}

fn turns_of(answer: &Value) -> Vec<String> {
    let line = answer["line"].as_array().unwrap().iter();
    line.map(|reached| reached["frame"]["played"]["turn"].as_str().unwrap().into()).collect()
}

/// Plays the turns that are hinted to `adviser`, and returns the last answer.
fn solve(solver: &Client, adviser: &Client, id: &str) -> Value {
    let mut turns = Vec::new();
    loop {
        let key = turns_of(&send(adviser, id, "hint", &turns).json(200));
        let answer = send(solver, id, "turn", &[turns.clone(), key].concat()).json(200);
        assert_eq!(answer["fault"], Value::Null);
        turns.extend(turns_of(&answer));
        if answer["is_over"] == true {
            return answer;
        }
    }
}

fn wins_in_two() -> impl Iterator<Item = &'static Puzzle> {
    shipped().iter().filter(|puzzle| puzzle.moves == 2)
}

fn wrong_turn(puzzle: &Puzzle) -> [String; 1] {
    let mut turns = puzzle.position().legal_turns().into_iter();
    [turns.find(|turn| turn.mv() != puzzle.key.mv()).unwrap().to_string()]
}

#[test]
fn only_the_first_attempt_is_rated_and_progress_outlives_a_restart() {
    let mut site = Site::new();
    let (ada, adviser) = (site.visitor(), site.visitor());
    let [solved, failed, helped, shown] = wins_in_two().take(4).collect::<Vec<_>>()[..] else { panic!() };
    ada.get("/");
    let gain = solve(&ada, &adviser, &solved.id)["result"]["change"].as_i64().unwrap();
    let wrong = send(&ada, &failed.id, "turn", &wrong_turn(failed)).json(200);
    assert!(wrong["fault"].is_object() && gain > 0 && wrong["result"]["change"].as_i64().unwrap() < 0);
    assert_eq!(
        solve(&ada, &ada, &helped.id)["result"],
        json!({"id": helped.id, "outcome": "helped", "change": 0})
    );
    let progress = send(&ada, &shown.id, "solution", &[]).json(200)["progress"].clone();
    let recent = progress["recent"].as_array().unwrap();
    assert_eq!(
        recent.iter().map(|result| &result["outcome"]).collect::<Vec<_>>(),
        ["solved", "failed", "helped", "failed"]
    );
    assert_eq!(
        progress["rating"],
        1000 + recent.iter().map(|result| result["change"].as_i64().unwrap()).sum::<i64>()
    );

    assert_eq!(solve(&ada, &adviser, &failed.id)["progress"], progress);
    assert_eq!(send(&ada, &solved.id, "turn", &wrong_turn(solved)).json(200)["progress"], progress);
    site.restart();
    assert_eq!(ada.at(&site.url()).get("/internal/next-puzzle").json(200)["progress"], progress);
    let themes = ada.at(&site.url()).get("/internal/puzzle-themes").json(200);
    let theme = themes.as_array().unwrap().iter().find(|theme| theme["name"] == "win-in-2").unwrap();
    assert_eq!((&theme["played"], &theme["solved"]), (&json!(4), &json!(2)));
    assert_eq!(site.visitor().get("/internal/puzzle-progress").json(200)["played"], 0);
}

#[test]
fn the_puzzles_follow_the_solvers_rating_and_do_not_repeat() {
    let site = Site::new();
    let (ada, adviser, mut seen) = (site.visitor(), site.visitor(), HashSet::new());
    for _ in 0..6 {
        let puzzle = ada.get("/internal/next-puzzle").json(200);
        let [rating, own] =
            [&puzzle["rating"], &puzzle["progress"]["rating"]].map(|rating| rating.as_i64().unwrap());
        assert!(rating.abs_diff(own) <= 100 && seen.insert(puzzle["id"].to_string()), "{puzzle}");
        solve(&ada, &adviser, puzzle["id"].as_str().unwrap());
    }
    assert!(ada.get("/internal/next-puzzle").json(200)["rating"].as_i64().unwrap() > 1_300);
}

#[test]
fn help_keeps_a_waiting_move_that_wins_and_says_when_it_does_not() {
    let site = Site::new();
    let puzzle = wins_in_two().find(|puzzle| puzzle.key.choice().is_none()).unwrap();
    let wrong = puzzle.position().parse_turn(&wrong_turn(puzzle)[0]).unwrap();
    for route in ["hint", "solution"] {
        for (begun, is_wrong) in [(puzzle.key, false), (wrong, true)] {
            let body = json!({"turns": [], "begun": {"move": begun.mv().unwrap().to_string()}});
            let answer =
                site.visitor().post(&format!("/internal/puzzles/{}/{route}", puzzle.id), body).json(200);
            assert_eq!(
                (&turns_of(&answer)[0], &answer["begun_is_wrong"]),
                (&puzzle.key.to_string(), &json!(is_wrong))
            );
        }
    }
}

#[test]
fn every_theme_can_be_asked_for() {
    let site = Site::new();
    let themes = site.visitor().get("/internal/puzzle-themes").json(200);
    assert_eq!(themes.as_array().unwrap().len(), 14);
    for name in themes.as_array().unwrap().iter().map(|theme| &theme["name"]) {
        let puzzle =
            site.visitor().get(&format!("/internal/next-puzzle?theme={}", name.as_str().unwrap())).json(200);
        assert!(
            puzzle["themes"].as_array().unwrap().contains(name)
                || *name == format!("win-in-{}", puzzle["moves"])
        );
    }
}

#[test]
fn a_bad_request_is_refused_and_costs_no_rating() {
    let site = Site::new();
    let (ada, puzzle) = (site.visitor(), wins_in_two().next().unwrap());
    ada.get("/");
    for id in ["none", "next", "themes"] {
        ada.get(&format!("/internal/puzzles/{id}")).refused(404, "no such puzzle");
    }
    ada.get("/internal/next-puzzle?theme=forks").refused(404, "no such theme");
    send(&ada, &puzzle.id, "turn", &[]).refused(400, "no turn");
    assert_eq!(send(&ada, &puzzle.id, "turn", &["a1a1".into()]).status, 400);
    send(&ada, &puzzle.id, "hint", &[puzzle.key.to_string()]).refused(400, "do not lead");
    send(&ada, &puzzle.id, "solution", &vec![puzzle.key.to_string(); 100]).refused(400, "do not lead");
    assert_eq!(ada.get("/internal/puzzle-progress").json(200)["played"], 0);
}

#[test]
fn results_are_carried_to_another_visitor_once() {
    let site = Site::new();
    let (ada, elsewhere, adviser) = (site.visitor(), site.visitor(), site.visitor());
    ada.get("/");
    elsewhere.get("/");
    wins_in_two().take(2).for_each(|puzzle| drop(solve(&ada, &adviser, &puzzle.id)));
    let results = ada.get("/internal/puzzle-results").json(200);
    let restore = || elsewhere.post("/internal/puzzle-results", json!({ "results": results })).json(200);
    assert_eq!([restore(), restore()], [2, 0]);
    assert_eq!(elsewhere.get("/internal/puzzle-results").json(200), results);
}
