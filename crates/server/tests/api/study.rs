use serde_json::{Value, json};

use crate::{
    client::{Client, Reply},
    support::{MATE, Site, play_out},
};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn line(fen: &str, turns: &[&str]) -> Value {
    json!({"variant": "standard", "fen": fen, "turns": turns})
}

fn read(client: &Client, query: &str, file: &[u8]) -> Reply {
    client.send("POST", &format!("/internal/study/read{query}"), &[], file)
}

fn last_line(reply: &Reply) -> Value {
    reply.results().pop().unwrap()
}

#[test]
fn a_record_comes_back_from_its_tree_whole() {
    let site = Site::new();
    let client = site.visitor();
    let turns = "{Begin.} 1. e4/f6! $14 {Sharp.} ({Or} 1. d4/h6 d5/a3) (1. c4/a6) 1... Nh6/a3 1-0";
    let tree = &read(&client, "", format!("[White \"Zoë\"] {turns}").as_bytes()).json(200)["tree"];
    let sketched = |node: &Value| {
        let mut node = node.clone();
        node["turn"] = node["reached"]["frame"]["played"]["turn"].clone();
        node
    };
    let mut sketch = tree.clone();
    sketch["nodes"] = tree["nodes"].as_array().unwrap().iter().map(sketched).collect();
    assert_eq!(&client.post("/internal/study/tree", sketch.clone()).json(200), tree);
    let pgn = client.post("/internal/study/pgn", sketch).text().replace('\n', " ");
    assert!(pgn.contains("[White \"Zoë\"]") && pgn.contains(turns), "{pgn}");
}

#[test]
fn a_tree_knows_the_endings_that_depend_on_earlier_turns() {
    let site = Site::new();
    let ending = |record: &str| {
        let contents = read(&site.visitor(), "", record.as_bytes()).json(200);
        contents["tree"]["nodes"].as_array().unwrap().last().unwrap()["reached"]["ending"].clone()
    };
    let shuffle = "Ra2 Kd8 Ra1 Ke8 ".repeat(2);
    assert_eq!(ending(&format!("[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"] 1. {shuffle}"))["reason"], "repetition");
    assert_eq!(ending("[FEN \"4k3/8/8/8/8/7N/p7/7K w\"] 1. Ng5/a1=Q")["push"]["to"], "a1");
}

#[test]
fn a_file_is_listed_picked_from_or_explained() {
    let site = Site::new();
    let client = site.visitor();
    let many = "[White \"Ada\"] 1. e4/f6 *\n".repeat(1_001);
    let listed = read(&client, "", many.as_bytes()).json(200);
    assert_eq!((listed["games"].as_array().unwrap().len(), &listed["more"]), (1_000, &json!(true)));
    assert_eq!(read(&client, "?pick=999", many.as_bytes()).json(200)["tree"]["tags"][0][1], "Ada");
    read(&client, "?pick=1", b"1. e4/f6").refused(404, "no such game");
    for (file, cause) in
        [(&b""[..], "empty"), (b"\x7fELF\0\0\0\x01\0\0\x02", "binary"), (b"8/8/8/8/8/8/8/8 w", "king")]
    {
        let contents = read(&client, "", file).json(200);
        assert!(
            contents["tree"].is_null() && contents["error"].as_str().unwrap().contains(cause),
            "{contents}"
        );
    }
}

#[test]
fn a_bad_sketch_is_refused() {
    let site = Site::new();
    let write =
        |nodes: Value| site.visitor().post("/internal/study/pgn", json!({"tags": [], "nodes": nodes}));
    write(json!([{}, {"parent": 1, "turn": "e4/f6"}])).refused(400, "a parent that comes before it");
    write(json!([{}, {"parent": 0, "turn": "e5/f6"}])).refused(400, "turn 1: e5");
    write(json!(vec![json!({}); 20_002])).refused(413, "20000 turns");
    site.visitor().post("/internal/study/review", line(START, &["e4"; 1_001])).refused(413, "1000 turns");
}

#[test]
fn scores_are_whites_and_a_check_leaves_no_threat() {
    let site = Site::new();
    let ask = |query| last_line(&site.visitor().post("/internal/study/lines", query));
    let mate = ask(json!({"line": line("7r/8/8/8/8/1k6/8/K7 b", &[])}));
    assert_eq!(mate["lines"][0]["standing"], json!({"score": "#-1", "white_points": 0.0}));
    let checked = ask(json!({"line": line("4k3/8/8/8/8/8/8/r3K3 w", &[]), "threat": true}));
    assert!(checked["notice"].as_str().unwrap().contains("check"));
}

#[test]
fn the_engine_is_off_until_a_game_between_friends_ends() {
    let site = Site::new();
    let seats = site.friends(json!({}));
    play_out(&seats, &MATE[..2]);
    let mut line = line(START, &MATE[..1]);
    line["game"] = json!(seats[0].id);
    let retry = json!({"line": line, "turn": MATE[1], "played": "", "answers": []});
    for (route, body) in [
        ("lines", json!({"line": line})),
        ("review", line.clone()),
        ("retry", retry),
        ("solve", json!({"line": line, "moves": 1})),
        ("problem", json!({"line": line, "stipulation": "#1"})),
    ] {
        seats[0].client.post(&format!("/internal/study/{route}"), body).refused(409, "the engine is off");
    }
    seats[0].act("resign").json(200);
    assert_eq!(last_line(&seats[0].client.post("/internal/study/review", line))["type"], "done");
}

/// An address may have eight searches, and each of these would last for minutes.
#[test]
fn hanging_up_stops_a_search() {
    let site = Site::new();
    let query = json!({"line": line(START, &[]), "deeper": true});
    (0..12).for_each(|_| site.hang_up_on("/internal/study/lines", &query, "\"depth\""));
}

#[test]
fn a_retry_that_fails_is_refuted_unless_it_ends_the_game() {
    let site = Site::new();
    let ask = |turns: &[&str], turn| {
        let line = line("4k3/7p/8/3q4/5p2/8/4K3/3R4 w", turns);
        site.visitor().post(
            "/internal/study/retry",
            json!({"line": line, "turn": turn, "played": "d1d5,f4f3", "answers": ["d1d5,h7h6"]}),
        )
    };
    let wrong = ask(&[], "Rd4/h6").json(200);
    assert_eq!((&wrong["solved"], &wrong["blame"]), (&json!(false), &json!("move")));
    assert_eq!(wrong["refutation"]["frame"]["played"]["move"]["written"], "Qxd4");
    assert_eq!(ask(&[], "Rxd5/f3").json(200), json!({"solved": false, "blame": "push", "refutation": null}));
    assert_eq!(ask(&[], "Rxd5/h6").json(200), json!({"solved": true, "blame": null, "refutation": null}));
    ask(&["Rxd5/f3"], "Ke7").refused(400, "already over");
}

#[test]
fn line_breaks_in_a_comment_are_written_as_commands_and_read_back() {
    let site = Site::new();
    let nodes = json!([{}, {"parent": 0, "turn": "e2e4,f7f6", "comment": "One.\n\nTwo.\n"}]);
    let pgn = site.visitor().post("/internal/study/pgn", json!({"tags": [], "nodes": nodes}));
    let pgn = String::from_utf8(pgn.bytes).unwrap();
    assert!(pgn.contains("{One. [%br] [%br] Two.}"), "{pgn}");
    let read = site.visitor().send("POST", "/internal/study/read", &[], pgn.as_bytes()).json(200);
    assert_eq!(read["tree"]["nodes"][1]["comment"], "One.\n\nTwo.");
}
