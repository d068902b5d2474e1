use avalanche_rules::{Game, Position, Variant};
use serde_json::{Value, json};

use crate::{client::Client, support::Site};

fn view(client: &Client, query: Value) -> Value {
    client.post("/internal/position", query).json(200)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn option<'a>(list: &'a Value, field: &str, value: &str) -> &'a Value {
    items(list).iter().find(|item| item[field] == value).unwrap()
}

/// The turn and the FEN of every `end`, however deep.
fn ends(option: &Value) -> Vec<(String, String)> {
    let own = option["end"]["turn"].as_str().zip(option["end"]["fen"].as_str());
    let below =
        ["choices", "moves", "pushes"].into_iter().filter_map(|name| option[name].as_array()).flatten();
    below.flat_map(ends).chain(own.map(|(turn, fen)| (turn.into(), fen.into()))).collect()
}

#[test]
fn the_options_are_exactly_the_legal_turns() {
    let site = Site::new();
    let (client, mut random, mut choices) = (site.visitor(), fastrand::Rng::with_seed(1), 0);
    for variant in Variant::all() {
        let mut game = Game::new(Position::shuffled(variant, 100, 900).unwrap_or(Position::start(variant)));
        while game.outcome().is_none() {
            let (position, has_choice) = (*game.position(), game.position().pending_choice().is_some());
            if has_choice || game.turns().len().is_multiple_of(16) {
                let mut offered =
                    ends(&view(&client, json!({"variant": variant.to_string(), "fen": position.fen()})));
                let mut legal = Vec::new();
                position.for_each_turn(|turn, next| legal.push((turn.to_string(), next.fen())));
                offered.sort();
                legal.sort();
                assert_eq!(offered, legal, "{position:?}");
                choices += usize::from(has_choice);
            }
            game.play(random.choice(position.legal_turns()).unwrap()).unwrap();
        }
    }
    assert!(choices > 3);
}

#[test]
fn each_kind_of_losing_push_is_explained() {
    let site = Site::new();
    for (fen, mv, to, kind, line, text) in [
        ("4k3/7p/8/8/5p2/8/4K3/1N6 w", "Nc3", "f3", "pawn-check", "f3 e2", "makes it check White's king"),
        ("4k3/7p/8/8/2rp1K2/8/8/1N6 w", "Na3", "d3", "opened-line", "c4 d4 e4 f4", "from the rook on c4"),
        ("4k3/7p/8/8/8/8/p7/2K4N w", "Nf2", "a1", "choice", "a1 b1 c1", "make it a queen or rook"),
        ("4k3/7p/8/8/8/1K6/p7/7N w", "Nf2", "a1", "choice", "a1 b3", "make it a knight,"),
    ] {
        let position = view(&site.visitor(), json!({"fen": fen}));
        let pushes = &option(&position["moves"], "written", mv)["pushes"];
        let loss = &option(pushes, "to", to)["loses"];
        assert_eq!(
            (&loss["kind"], &loss["line"]),
            (&json!(kind), &json!(line.split(' ').collect::<Vec<_>>()))
        );
        assert!(loss["text"].as_str().unwrap().contains(text), "{loss}");
        assert_eq!(option(pushes, "to", "h6")["loses"], json!(null));
    }
}

#[test]
fn a_skipped_push_says_why() {
    let site = Site::new();
    let reason = |query, mv| {
        option(&view(&site.visitor(), query)["moves"], "written", mv)["skipped"]["reason"].clone()
    };
    let lone_pawn = json!({"fen": "4k3/p7/8/8/8/8/8/R3K3 w"});
    assert_eq!(reason(json!({"variant": "balanced"}), "e4"), "balanced-rule");
    assert_eq!(reason(lone_pawn.clone(), "Ra6"), "all-blocked");
    assert_eq!(reason(lone_pawn.clone(), "Rxa7"), "no-pawns");
    assert_eq!(reason(lone_pawn, "Ra5"), json!(null));
}

#[test]
fn choices_show_which_win_and_the_ending_names_the_push() {
    let site = Site::new();
    let fen = "4k3/8/8/8/8/8/p7/6KN w";
    let pending = view(&site.visitor(), json!({"fen": fen, "turns": ["Nf2/a1"]}));
    let wins: Vec<_> = items(&pending["choices"]).iter().map(|choice| choice["wins"] == true).collect();
    assert_eq!((wins, &pending["moves"]), (vec![true, true, false, false], &json!([])));

    let over = view(&site.visitor(), json!({"fen": fen, "turns": ["h1f2,a2a1", "R@a1"]}));
    assert_eq!(
        (&over["ending"]["push"], &over["frame"]["check"]),
        (&json!({"from": "a2", "to": "a1"}), &json!("g1"))
    );
    assert_eq!(
        over["ending"]["text"],
        "The pawn that White pushed to a1 became a rook, which checks White's king."
    );
    assert_eq!(over["frame"]["material"], json!({"white": ["knight"], "black": ["rook"], "lead": -2}));
    assert_eq!(over["every_turn_loses"], false);
}

#[test]
fn every_turn_loses_only_where_no_move_helps() {
    let site = Site::new();
    let all_lose = |fen: &str| view(&site.visitor(), json!({"fen": fen}))["every_turn_loses"] == true;
    assert!(all_lose("k7/8/8/8/8/7p/r7/7K w"));
    assert!(!all_lose("k7/8/8/8/8/7p/r7/5B1K w"));
}

#[test]
fn castling_is_entered_on_the_rook_or_where_the_king_lands() {
    let site = Site::new();
    let targets = |variant, fen, mv| {
        option(&view(&site.visitor(), json!({"variant": variant, "fen": fen}))["moves"], "written", mv)["targets"].clone()
    };
    assert_eq!(targets("standard", "4k3/8/8/8/8/8/8/R3K2R w KQ", "O-O-O"), json!(["a1", "c1"]));
    assert_eq!(targets("reversed", "r2k3r/8/8/8/8/8/8/4K3 b kq", "O-O"), json!(["a8", "b8"]));
    assert_eq!(targets("960", "4k3/8/8/8/8/8/8/5K1R w H", "O-O"), json!(["h1"]));
}

#[test]
fn a_typed_turn_is_read_as_far_as_it_goes() {
    let site = Site::new();
    let read = |text: &str| site.visitor().post("/internal/read-turn", json!({"text": text})).json(200);
    assert_eq!(read("Nf3/e6")["played"]["spoken"], "White plays knight g1 to f3, pushes e7 to e6.");
    assert_eq!((&read("Nf3")["complete"], &read("Nf3")["played"]["turn"]), (&json!(false), &json!("g1f3")));
    assert_eq!(read("Nf3/e5")["error"], "Black has no pawn that can be pushed to e5");
    site.visitor()
        .post("/internal/position", json!({"turns": ["e4/f6", "e4/f6"]}))
        .refused(400, "Black's move 1");
}

#[test]
fn a_position_is_compressed_for_those_who_ask() {
    let site = Site::new();
    let ask =
        |accepted| site.visitor().send("POST", "/internal/position", &[("accept-encoding", accepted)], b"{}");
    let (plain, packed) = (ask("identity"), ask("gzip, br"));
    assert_eq!([plain.header("content-encoding"), packed.header("content-encoding")], ["", "gzip"]);
    assert!(5 * packed.bytes.len() < plain.bytes.len(), "{} of {}", packed.bytes.len(), plain.bytes.len());
    let refusal = site.visitor().send("POST", "/internal/position", &[("accept-encoding", "gzip")], b"[]");
    assert_eq!((refusal.status, refusal.header("content-type")), (400, "application/json"));
}
