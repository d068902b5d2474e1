use serde_json::{Value, json};

use crate::support::Site;

const ROUTE: &str = "/internal/study/problem";

fn query(fen: &str, stipulation: &str) -> Value {
    json!({"line": {"variant": "standard", "fen": fen, "turns": []}, "stipulation": stipulation})
}

/// The turns of the section that is printed last.
fn turns(solution: &Value) -> Vec<&Value> {
    let rows = solution["sections"].as_array().unwrap().last().unwrap()["rows"].as_array().unwrap();
    rows.iter()
        .flat_map(|row| row["spans"].as_array().unwrap())
        .filter(|span| span["turns"].is_array())
        .collect()
}

#[test]
fn a_problem_reports_its_progress_and_then_its_play_with_the_way_to_each_turn() {
    let site = Site::new();
    let reports = site.visitor().post(ROUTE, query("k7/8/2K5/8/8/8/8/2Q5 w", "#2")).results();
    assert_eq!((&reports[0]["progress"]["stage"], &reports[0]["solution"]), (&json!("#1"), &Value::Null));
    let solution = &reports.last().unwrap()["solution"];
    assert_eq!((&solution["verdict"], &solution["summary"]), (&json!("cooked"), &json!("Cooked: 3 keys.")));
    let mates: Vec<_> = turns(solution).into_iter().filter(|span| span["text"] == "Qa1#").collect();
    let threat = json!({"fen": "k7/2K5/8/8/8/8/8/2Q5 w - - 1 2", "turn": "c1a1", "follows_pass": true});
    assert_eq!((&mates[0]["turns"], &mates[0]["aside"]), (&json!(["c6c7"]), &threat));
    assert_eq!((&mates[1]["turns"], &mates[1]["aside"]), (&json!(["c6c7", "a8a7", "c1a1"]), &Value::Null));
}

#[test]
fn play_goes_on_aside_where_a_game_would_be_drawn() {
    let site = Site::new();
    let reports = site.visitor().post(ROUTE, query("1k6/8/1K6/4N3/8/8/8/8 b", "h=1")).results();
    let solution = &reports.last().unwrap()["solution"];
    let first = turns(solution)[0];
    assert_eq!((&first["turns"], &first["aside"]["turn"]), (&json!([]), &Value::Null));
    assert_eq!(
        (&first["aside"]["follows_pass"], first["aside"]["fen"].as_str().unwrap().contains(" w ")),
        (&json!(false), true)
    );
}

#[test]
fn an_unknown_stipulation_and_the_wrong_side_in_check_are_refused() {
    let site = Site::new();
    site.visitor().post(ROUTE, query("k7/8/2K5/8/8/8/8/2Q5 w", "r#2")).refused(400, "s=N, h#N");
    site.visitor().post(ROUTE, query("k7/8/2K5/8/8/8/8/Q7 w", "#2")).refused(400, "Black is in check");
}

/// An address may have eight searches, and each of these would last for minutes.
#[test]
fn hanging_up_stops_the_solver() {
    let site = Site::new();
    let query = query("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "s=20");
    (0..10).for_each(|_| site.hang_up_on(ROUTE, &query, "\"progress\""));
}

#[test]
fn problems_open_on_the_board_with_their_stipulation_as_a_tag() {
    let site = Site::new();
    let read = |query: &str, text: &str| {
        site.visitor().send("POST", &format!("/internal/study/read{query}"), &[], text.as_bytes()).json(200)
    };
    let file = "Zoë, 2027\nWhite Kc6 Sc1 Black Ka8 Pa7\nh#2 2 solutions\nb) remove a7\nc) remove b7";
    let listed = read("", file);
    assert_eq!(listed["games"][2]["error"], "line 5: twin c: nothing stands on b7");
    let tree = &read("?pick=1", file)["tree"];
    assert_eq!(tree["nodes"][0]["reached"]["frame"]["fen"], "k7/8/2K5/8/8/8/8/2N5 b - - 0 1");
    let tags =
        json!([["Event", "Zoë, 2027"], ["Stipulation", "h#2"], ["Solutions", "2"], ["Twin", "b) -bPa7"]]);
    assert_eq!(tree["tags"], tags);
    assert!(read("", "White Kc6 Gc1 Black Ka8 #2")["error"].as_str().unwrap().contains("grasshopper"));
    assert_eq!(read("", "k7/8/2K5/8/8/8/8/2Q5 w - - c0 \"#2\";")["error"], Value::Null);
}

#[test]
fn records_that_look_like_problems_stay_records() {
    let site = Site::new();
    let read =
        |text: &str| site.visitor().send("POST", "/internal/study/read", &[], text.as_bytes()).json(200);
    let fen = "k7/8/2K5/8/8/8/8/2Q5 w - - 0 1";
    for turns in ["1. Kc7 Ka7 2. Kc6 Kb7", "Kc7 Ka7 Kc6 Kb7"] {
        let game = read(&format!("{fen}\n{turns}"));
        assert!(game["error"].as_str().unwrap().contains("Kb7"), "{game}");
        assert_eq!(game["tree"]["nodes"].as_array().unwrap().len(), 4);
    }
    let listed = read(&format!("{fen} ; #2\n{fen}"));
    assert_eq!(json!([0, 1].map(|index| &listed["games"][index]["result"])), json!(["*", "*"]));
    assert_eq!(listed["games"][1]["error"], Value::Null);
    let exported = read(&format!("{fen}\n#2 (2+1), White begins\n\nSolution\n  1. Kc7!\nCooked: 3 keys.\n"));
    assert_eq!(exported["tree"]["tags"], json!([["Stipulation", "#2"]]));
}
