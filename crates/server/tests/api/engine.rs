use std::{thread, time::Duration};

use avalanche_rules::Position;
use serde_json::{Value, json};

use crate::{
    client::Seat,
    support::{MATE, Site, play_out},
};

fn has_turns(count: usize) -> impl Fn(&Value) -> bool {
    move |game| game["turns"].as_array().unwrap().len() >= count
}

/// A game that the engine opens with no book to answer from.
fn long_thought() -> Value {
    json!({"opponent": "engine", "color": "black", "level": 8, "variant": "960"})
}

#[test]
fn the_engine_opens_answers_and_gives_back_a_turn() {
    let site = Site::new();
    let seat = site.visitor().create(json!({"opponent": "engine", "color": "black", "level": 1}));
    seat.game_when(has_turns(1));
    seat.act("offers/takeback").refused(409, "no turn to take back");
    seat.act("offers/draw").refused(409, "plays on");
    site.visitor().post(&format!("/api/games/{}/join", seat.id), json!({})).refused(409, "taken");

    let hint = seat.internal("POST", "hint").json(200);
    seat.play(1, hint["turn"].as_str().unwrap()).json(200);
    seat.game_when(has_turns(3));
    assert_eq!(seat.act("offers/takeback").json(200)["turns"].as_array().unwrap().len(), 1);
}

#[test]
fn the_engine_opens_a_rematch() {
    let site = Site::new();
    let seat = site.visitor().create(json!({"opponent": "engine", "level": 1}));
    seat.act("resign").json(200);
    let id = seat.act("offers/rematch").json(200)["rematch"].as_str().unwrap().into();
    assert_eq!(Seat { id, ..seat }.game_when(has_turns(1))["players"]["white"]["level"], 1);
}

#[test]
fn the_engine_plays_at_any_elo_in_its_range_and_keeps_it_through_a_restart() {
    let mut site = Site::new();
    let ask = |request| site.visitor().post("/api/games", request);
    for elo in [299, 2801, -1, 70_000] {
        ask(json!({"opponent": "engine", "elo": elo})).refused(400, "from 300 to 2800");
    }
    for level in [-1, 1500] {
        ask(json!({"opponent": "engine", "level": level})).refused(400, "from 1 to 8");
    }
    ask(json!({"opponent": "engine", "elo": 900, "level": 2})).refused(400, "only one of");
    ask(json!({"opponent": "engine", "elo": 900, "adaptive": true})).refused(400, "only one of");

    let seat = site.visitor().create(json!({"opponent": "engine", "color": "black", "elo": 1234}));
    seat.game_when(has_turns(1));
    site.restart();
    let engine = &seat.at(&site.url()).game()["players"]["white"];
    assert_eq!(
        [&engine["level"], &engine["elo"], &engine["adaptive"]],
        [&json!(3), &json!(1234), &json!(false)]
    );
}

#[test]
fn the_adaptive_engine_follows_each_visitors_own_results() {
    let site = Site::new();
    let ada = site.visitor();
    let adaptive = json!({"opponent": "engine", "adaptive": true});
    let elo = |seat: &Seat, side: &str| seat.game()["players"][side]["elo"].as_u64().unwrap();
    let lose = |seat: &Seat| {
        seat.play(0, "a3/a6").json(200);
        seat.game_when(has_turns(2));
        seat.act("resign").json(200);
    };

    let [first, second] = [(); 2].map(|()| ada.create(adaptive.clone()));
    assert_eq!([elo(&first, "black"), elo(&second, "black")], [850, 850]);
    lose(&first);
    ada.create(json!({"opponent": "engine", "elo": 2000})).act("resign").json(200);
    assert_eq!(ada.get("/internal/adaptive-elo").json(200), 550);
    assert_eq!(elo(&ada.create(adaptive.clone()), "black"), 550);
    assert_eq!(elo(&site.visitor().create(adaptive), "black"), 850);

    lose(&second);
    let id = first.act("offers/rematch").json(200)["rematch"].as_str().unwrap().into();
    assert_eq!(elo(&Seat { id, ..first }, "white"), 300);
}

#[test]
fn a_hint_finds_a_mate_but_is_off_between_friends() {
    let site = Site::new();
    let fen = "k7/8/1K6/8/8/8/8/7R w";
    let alone = site.visitor().create(json!({"opponent": "self", "fen": fen}));
    assert_eq!(alone.internal("POST", "hint").json(200)["written"], "Rh8#");
    let [white, _] = site.friends(json!({"fen": fen}));
    white.internal("POST", "hint").refused(409, "the engine is off");
}

#[test]
fn a_hint_goes_on_from_the_steps_that_are_made_and_says_when_they_are_wrong() {
    let site = Site::new();
    let hint = |fen: &str, begun: Value| {
        let seat = site.visitor().create(json!({"opponent": "self", "fen": fen}));
        seat.try_send("POST", &format!("/internal/games/{}/hint", seat.id), &begun).unwrap()
    };
    let fen = "2r1qn1r/1n2P2k/1P1p1p2/5P1p/4N2P/2bNQ1p1/B2B4/3b1RK1 w - - 0 14";
    let pushed = hint(fen, json!({"move": "Kh1"})).json(200);
    assert_eq!([&pushed["written"], &pushed["loses"]], [&json!("Kh1/d5"), &json!(null)]);
    hint(fen, json!({"move": "Ke1"})).refused(400, "Ke1");

    let fen = "kq6/8/8/8/8/8/8/1R4K1 w";
    let [right, wrong] = ["Rxb8", "Rb7"].map(|mv| hint(fen, json!({"move": mv})).json(200));
    assert_eq!([&right["written"], &right["better"]], [&json!("Rxb8+"), &json!(null)]);
    assert_eq!([&wrong["written"], &wrong["better"]["written"]], ["Rb7", "Rxb8+"]);

    let fen = "7P/8/8/8/8/k7/8/6K1 w";
    let chosen = hint(fen, json!({"choice": "bishop"})).json(200);
    assert_eq!(chosen["choice"]["role"], "bishop");
    assert!(chosen["better"].is_object());
    hint(fen, json!({"move": "Kg2"})).refused(400, "h8");
}

#[test]
fn a_copy_of_a_game_between_friends_gets_no_help_until_that_ends() {
    let site = Site::new();
    let seats = site.friends(json!({}));
    let fen = play_out(&seats, &[&MATE[..4], &["Nf3/h6", "Nc6/b3"]].concat())["fen"].clone();
    let against_engine = json!({"opponent": "engine", "level": 1, "fen": fen});
    let copy = seats[0].client.create(json!({"opponent": "self", "fen": fen}));
    copy.internal("POST", "hint").refused(409, "the engine is off");
    seats[0].client.post("/api/games", against_engine.clone()).refused(409, "the engine is off");
    seats[0].client.create(json!({"opponent": "engine", "level": 1})).internal("POST", "hint").json(200);

    seats[0].act("resign").json(200);
    copy.internal("POST", "hint").json(200);
    seats[0].client.create(against_engine);
}

#[test]
fn the_engine_answers_after_a_restart() {
    let mut site = Site::new();
    let seat = site.visitor().create(
        json!({"opponent": "engine", "level": 8, "variant": "960", "fen": Position::default().fen()}),
    );
    seat.play(0, "e4/f6").json(200);
    site.restart();
    assert_eq!(seat.at(&site.url()).game_when(has_turns(2))["turns"][0], "e2e4,f7f6");
}

#[test]
fn a_full_queue_is_429_and_delays_no_game_between_people() {
    let site = Site::new();
    let (greedy, request) = (site.visitor(), long_thought());
    let mut replies = (0..1000).map(|_| greedy.post("/api/games", request.clone()));
    let refusal = replies.find(|reply| reply.status != 201).unwrap();
    refusal.refused(429, "your address has too many searches");
    assert_ne!(refusal.header("retry-after"), "");

    let [white, _] = site.friends(json!({}));
    white.play(0, "e4/f6").json(200);
    let waiting = greedy.get("/internal/my-games?limit=200").json(200);
    assert!(waiting["games"].as_array().unwrap().iter().any(|game| game["plies"] == 0));
}

#[test]
fn the_turns_that_the_engine_owes_still_count_against_their_address_after_a_restart() {
    let mut site = Site::new();
    let owed = |site: &Site, which: &str| -> u32 {
        site.database()
            .query_row(&format!("SELECT count(*) FROM games WHERE {which}"), [], |row| row.get(0))
            .unwrap()
    };
    let quick = site.visitor().create(json!({"opponent": "engine", "color": "black", "level": 1}));
    quick.game_when(has_turns(1));
    assert_eq!(owed(&site, "engine_owes IS NOT NULL"), 0, "an address is kept no longer than it is needed");
    for _ in 0..2 {
        site.restart();
        let mut statuses = (0..1000).map(|_| site.visitor().post("/api/games", long_thought()).status);
        assert_eq!(statuses.find(|&status| status != 201), Some(429));
        assert!(owed(&site, "engines_turn") <= 32);
    }
}

#[test]
fn hanging_up_gives_back_no_place_in_the_queue() {
    let site = Site::new();
    let request = long_thought().to_string();
    // Each client leaves while its game waits to be written.
    let database = site.database();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    for _ in 0..64 {
        let _client =
            site.begin_post("/api/games", &format!("Content-Length: {}\r\n\r\n{request}", request.len()));
        thread::sleep(Duration::from_millis(5));
    }
    database.execute_batch("COMMIT").unwrap();
    // Writes are made in order, so this waits for the others.
    site.visitor().post("/api/games", json!({}));
    let owed: u32 =
        database.query_row("SELECT count(*) FROM games WHERE engines_turn", [], |row| row.get(0)).unwrap();
    assert!(owed <= 32, "{owed}");
}
