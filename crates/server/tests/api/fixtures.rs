//! Databases that earlier versions wrote, each with what it answered then. Every version opens them all.
//!
//! After adding a migration, add its fixture: `cargo test -p avalanche-server --test api -- --ignored`.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{
    client::{Client, Seat},
    support::{MATE, Site, play_out},
};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn layout(site: &Site) -> u32 {
    site.database().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
}

/// Later versions may add fields.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

/// All that a visitor can read, with a running clock cut to whole minutes.
fn everything(visitor: &Client) -> Value {
    let read = |id: &String| {
        let stored = visitor.get(&format!("/internal/my-games/{id}")).json(200);
        if stored["kind"] == "record" {
            return json!({ "pgn": stored["pgn"] });
        }
        let mut screen = visitor.get(&format!("/internal/games/{id}")).json(200);
        if let Some(side) = screen["game"]["clock"]["running"].as_str().map(String::from) {
            let remaining = &mut screen["game"]["clock"]["remaining"][side];
            *remaining = json!(remaining.as_u64().unwrap().div_ceil(60_000) * 60_000);
        }
        let seat = visitor.seat(&json!({"id": id, "token": screen["seat"]["token"]}));
        let messages = seat.send("GET", "messages", json!({})).json(200);
        json!({ "pgn": stored["pgn"], "game": screen["game"], "seat": screen["seat"], "said": messages })
    };
    let puzzles = visitor.get("/internal/puzzles/progress").json(200);
    let games: Vec<Value> = visitor.listed("").iter().map(read).collect();
    json!({ "cookie": *visitor.cookie.lock().unwrap(), "list": visitor.get("/internal/my-games").json(200), "games": games, "puzzles": puzzles })
}

#[test]
fn every_earlier_database_opens_whole() {
    for version in 1..=layout(&Site::new()) {
        let fixture = Path::new(FOLDER).join(format!("layout-{version}"));
        let site = Site::with(|config| {
            fs::create_dir(&config.data).unwrap();
            fs::copy(fixture.with_extension("sqlite"), config.data.join("games.sqlite")).unwrap();
        });
        let visitors: Vec<Value> =
            serde_json::from_slice(&fs::read(fixture.with_extension("json")).unwrap()).unwrap();
        assert!(!visitors.is_empty());
        for then in visitors {
            let visitor = site.visitor();
            *visitor.cookie.lock().unwrap() = then["cookie"].as_str().map(Into::into);
            let now = everything(&visitor);
            assert!(holds(&now, &then), "layout {version} now reads as {now:#}");
        }
    }
}

#[test]
#[ignore = "writes the fixture of a new layout"]
fn write_the_fixture() {
    let site = Site::new();
    let (ada, ben) = (site.visitor(), site.visitor());
    let friends = |wish: Value| {
        let white = ada.create(wish);
        let black =
            ben.seat(&ben.post(&format!("/api/games/{}/join", white.id), json!({"name": "Bén"})).json(200));
        [white, black]
    };
    let flagged = friends(json!({"clock": {"initial": 1}}));
    play_out(&flagged, &MATE[..2]);
    flagged[0].game_when(|game| game["status"] == "over");
    flagged[1].act("offers/rematch").json(200);

    let mated = friends(json!({"name": "Ada", "clock": {"initial": 300, "increment": 2}}));
    play_out(&mated, &MATE);
    for seat in &mated {
        seat.send("POST", "messages", json!({"text": "Good game ♞"})).json(200);
        seat.act("offers/rematch").json(200);
    }
    ada.put(&format!("/internal/my-games/{}/tags", mated[0].id), json!({"tags": [["Event", "Club night"]]}))
        .json(200);

    let by_post = friends(json!({"variant": "standard-no-ep", "clock": {"days": 3}}));
    play_out(&by_post, &MATE[..4]);
    for (seat, offer) in [(1, "takeback"), (0, "takeback"), (0, "draw"), (1, "takeback")] {
        by_post[seat].act(&format!("offers/{offer}")).json(200);
    }
    let phone = site.visitor();
    Seat { client: phone.clone(), ..by_post[1].clone() }.internal("POST", "claim").json(200);

    friends(json!({"variant": "960"}))[0].act("abort").json(200);
    friends(json!({"variant": "balanced-reversed"}))[1].act("resign").json(200);
    ada.create(json!({"opponent": "self"})).act("offers/draw").json(200);
    play_out(
        &[ada.create(json!({"opponent": "self", "fen": "4k3/8/8/8/8/8/p7/6KN w"}))],
        &["Nf2/a1", "Q@a1"],
    );
    ada.create(json!({"color": "black"}));
    ada.create(json!({"opponent": "engine", "color": "black", "level": 2}))
        .game_when(|game| game["side"] == "black");
    ada.post(
        "/internal/my-games",
        json!({"pgn": "[White \"Ada\"]\n\n1. e4/f6! {Mate threatens.} (1. d4/c6) *"}),
    )
    .json(201);

    for (puzzle, route) in avalanche_study::puzzle::shipped().iter().zip(["hint", "solution"]) {
        ada.post(&format!("/internal/puzzles/{}/{route}", puzzle.id), json!({"turns": []})).json(200);
    }

    let fixture = Path::new(FOLDER).join(format!("layout-{}", layout(&site)));
    avalanche_server::backup(&site.config.data, &fixture.with_extension("sqlite")).unwrap();
    let answers = json!([ada, ben, phone].each_ref().map(everything));
    fs::write(fixture.with_extension("json"), format!("{answers:#}\n")).unwrap();
}
