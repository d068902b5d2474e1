//! The data of each released layout, as an SQL dump and all that could then be read from it. Every later
//! version must open each dump and find it whole, so none is ever written again.
//!
//! After adding a migration, add its fixture: `cargo test -p avalanche-server --test api -- --ignored`.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use avalanche_study::raw::puzzle::{Puzzle, shipped};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::{
    client::{Client, Seat},
    support::{MATE, Site, play_out},
};

fn fixture(layout: u32, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/layout-{layout}.{extension}"))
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

fn fields(object: &Value, names: &str) -> Value {
    names.split(' ').map(|name| (name, object[name].clone())).collect()
}

/// A game as the API gives it, less its sentences, and with a running clock rounded up to the hour.
fn lasting(mut game: Value) -> Value {
    if let Some(ending) = game["ending"].as_object_mut() {
        ending.retain(|name, _| name != "title" && name != "text");
    }
    if let Some(side) = game["clock"]["running"].as_str().map(String::from) {
        let remaining = &mut game["clock"]["remaining"][side];
        *remaining = json!(remaining.as_u64().unwrap().next_multiple_of(3_600_000));
    }
    game
}

/// All that a visitor has. Where the internal routes change, this changes, and the fixtures do not.
fn everything(visitor: &Client) -> Value {
    let read = |listed: &Value| {
        let id = listed["id"].as_str().unwrap();
        let stored = visitor.get(&format!("/internal/my-games/{id}")).json(200);
        let mut whole = fields(
            listed,
            "id kind white black event date variant result status color your_turn plies fen updated",
        );
        whole["pgn"] =
            json!(stored["pgn"].as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" "));
        if stored["kind"] != "record" {
            let held = &visitor.get(&format!("/internal/games/{id}")).json(200)["seat"];
            let seat = visitor.seat(&json!({"id": id, "token": held["token"]}));
            whole["seat"] = fields(held, "colors token");
            whole["game"] = lasting(seat.game());
            whole["messages"] = seat.send("GET", "messages", json!({})).json(200)["messages"].clone();
        } else if let Some(link) =
            visitor.get(&format!("/internal/my-games/{id}/publication")).json(200)["url"].as_str()
        {
            let path = &link[visitor.url.len()..];
            whole["published"] = json!([path, visitor.get(&format!("{path}/pgn")).status]);
        }
        whole
    };
    let list = visitor.get("/internal/my-games").json(200);
    let account = &visitor.get("/internal/account").json(200)["account"];
    let profile = |name| visitor.get(&format!("/api/players/{name}")).json(200);
    let challenges =
        visitor.send("GET", "/api/challenges", &[("authorization", "Bearer cookie")], b"").json(200);
    let tournament = |listed: &Value| {
        let mut whole =
            visitor.get(&format!("/api/tournaments/{}", listed["id"].as_str().unwrap())).json(200);
        whole["rulings"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|ruling| *ruling = fields(ruling, "decision reason game player"));
        fields(
            &whole,
            "id name system cycles rounds clock rated openings organiser status invited standings games byes rulings",
        )
    };
    json!({
        "tournaments": visitor.get("/api/tournaments").json(200)["tournaments"].as_array().unwrap().iter().map(tournament).collect::<Value>(),
        "account": fields(account, "name email email_confirmed mail blocked"),
        "record": account["name"].as_str().map(|name| (profile(name)["rating"]["value"].clone(), fields(&profile(name), "wins draws losses"))),
        "challenges": challenges["challenges"].as_array().unwrap().iter().map(|one| fields(one, "id from to clock rated")).collect::<Value>(),
        "cookie": visitor.cookie.lock().unwrap().clone(),
        "games": list["games"].as_array().unwrap().iter().map(read).collect::<Value>(),
        "found_as_ben": visitor.listed("?player=ben"),
        "puzzles": fields(&visitor.get("/internal/puzzle-progress").json(200), "rating played solved recent"),
    })
}

fn texts(db: &Connection, query: &str) -> Vec<String> {
    db.prepare(query).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn schema(db: &Connection) -> String {
    texts(db, "SELECT sql || ';\n' FROM sqlite_schema WHERE sql IS NOT NULL AND name != 'sqlite_sequence' ORDER BY rowid").concat()
}

fn dump(db: &Connection) -> String {
    let pragma =
        |name| texts(db, &format!("SELECT 'PRAGMA {name} = ' || {name} || ';\n' FROM pragma_{name}"));
    let rows = |table: &String| {
        let values = texts(db, &format!("SELECT 'quote(' || name || ')' FROM pragma_table_info('{table}')"));
        let values = values.join(" || ', ' || ");
        texts(db, &format!("SELECT 'INSERT INTO {table} VALUES (' || {values} || ');\n' FROM {table}"))
    };
    let tables = texts(
        db,
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence' ORDER BY rowid",
    );
    let marks = ["application_id", "user_version"].into_iter().flat_map(pragma);
    marks.chain([schema(db)]).chain(tables.iter().flat_map(rows)).collect()
}

/// A server on the dump of a layout, with this SQL run on it first.
fn site_of(layout: u32, change: &str) -> Site {
    Site::with(|config| {
        fs::create_dir(&config.data).unwrap();
        let dump = fs::read_to_string(fixture(layout, "sql")).unwrap().replace("\r\n", "\n");
        Connection::open(config.data.join("games.sqlite"))
            .unwrap()
            .execute_batch(&format!("PRAGMA foreign_keys = OFF; {dump}{change}"))
            .unwrap();
    })
}

/// Each visitor of a dump, with all that they had.
fn visitors_of(layout: u32, site: &Site) -> Vec<(Client, Value)> {
    let visitors: Vec<Value> = serde_json::from_slice(&fs::read(fixture(layout, "json")).unwrap()).unwrap();
    let with_client = |then: Value| {
        let visitor = site.visitor();
        *visitor.cookie.lock().unwrap() = then["cookie"].as_str().map(Into::into);
        (visitor, then)
    };
    visitors.into_iter().map(with_client).collect()
}

#[test]
fn the_offers_edited_tags_and_records_of_layout_1_work_as_new_ones_do() {
    let site = site_of(1, r#"UPDATE entries SET own_tags = '[["Event","Cup"]]' WHERE status = 'waiting';"#);
    let (ada, then) = visitors_of(1, &site).remove(0);
    let find =
        |test: fn(&Value) -> bool| then["games"].as_array().unwrap().iter().find(|game| test(game)).unwrap();
    let seat = |game: &Value| ada.seat(&json!({"id": game["id"], "token": game["seat"]["token"]}));

    let asked = seat(find(|game| game["game"]["offers"]["takeback"] == "black"));
    let accepted = asked.act(&format!("offers/takeback/{}", asked.game()["offer_ids"]["takeback"])).json(200);
    assert_eq!(accepted["turns"].as_array().unwrap().len(), 1);

    let id = seat(find(|game| game["status"] == "waiting")).id;
    site.visitor().post(&format!("/api/games/{id}/join"), json!({"name": "Cy"})).json(200);
    assert_eq!(
        ada.get(&format!("/internal/my-games/{id}")).json(200)["tags"],
        json!([["Event", "Cup"], ["White", "Cy"]])
    );

    let all = ada.get("/internal/my-games/export").bytes;
    let report = ada.send("POST", "/internal/my-games/import", &[], &all).json(200);
    assert_eq!([&report["imported"], &report["skipped"]], [0, then["games"].as_array().unwrap().len()]);
}

#[test]
fn the_data_of_every_release_opens_whole() {
    let new = Site::new();
    for layout in 1..=new.layout() {
        let site = site_of(layout, "");
        let [migrated, fresh] = [&site, &new].map(|site| schema(&site.database()).replace('\r', ""));
        assert_eq!(migrated, fresh, "a migration that was released has changed");

        let visitors = visitors_of(layout, &site);
        assert!(!visitors.is_empty());
        for (visitor, then) in visitors {
            let now = everything(&visitor);
            assert!(holds(&now, &then), "layout {layout} now reads as {now:#}");
        }
    }
}

#[test]
#[ignore = "writes the fixture of a new layout"]
fn write_the_fixture() {
    let site = Site::new();
    let (ada, ben) = (site.visitor(), site.visitor());
    let friends = |request: Value| {
        let white = ada.create(request);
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

    let file = "[White \"Zoë\"] [Black \"Ben\"] [Variant \"Balanced Avalanche\"] [Date \"1990.??.??\"] 1. e4 Nh6/a3 0-1";
    assert_eq!(ada.send("POST", "/internal/my-games/import", &[], file.as_bytes()).json(200)["imported"], 1);

    let wins_at_once = |puzzle: &&Puzzle| puzzle.position().play(puzzle.key).unwrap().outcome().is_some();
    let attempts: [&[&str]; 4] = [&["turn"], &["solution"], &["hint", "turn"], &["hint"]];
    for (puzzle, routes) in shipped().iter().filter(wins_at_once).zip(attempts) {
        for &route in routes {
            let turns = Vec::from_iter((route == "turn").then(|| puzzle.key.to_string()));
            ada.post(&format!("/internal/puzzles/{}/{route}", puzzle.id), json!({ "turns": turns }))
                .json(200);
        }
    }

    let [cy, di, ed] = site.members(["Cy", "Di", "Ed"]);
    play_out(&cy.against(&di, json!({"rated": true, "clock": {"initial": 300}})), &MATE);
    play_out(&di.against(&cy, json!({"rated": true, "clock": {"days": 3}})), &MATE[..1]);
    cy.challenge(json!({"to": "Di", "clock": {"days": 7}}));
    let swiss = json!({"system": "swiss", "rounds": 2, "clock": {"days": 3}, "openings": ["e4/f6"]});
    let event = di.organise(swiss, &[&cy, &di, &ed]);
    event
        .rule(json!({"game": event.start()["games"][0]["id"], "result": "0-1", "reason": "Conceded by mail"}))
        .json(200);
    di.organise(json!({"name": "Match", "open": false, "invited": ["Cy"]}), &[&di]);
    let record = di.send("POST", "/internal/my-games", json!({"pgn": "1. e4/f6 {Best.} *"})).json(201);
    di.send("PUT", &format!("/internal/my-games/{}/publication", record["id"].as_str().unwrap()), json!({}))
        .json(200);
    cy.change("PUT", "/internal/players/Ed/block", json!({}));
    // These go by the calendar, and a fixture is read for ever.
    site.database().execute_batch("UPDATE sessions SET used = 1 << 50; UPDATE challenges SET expires = 1 << 50; UPDATE accounts SET rated_at = 1 << 50 WHERE rated_at").unwrap();

    let answers = json!([ada, ben, phone, cy.client, di.client].each_ref().map(everything));
    for (extension, text) in [("sql", dump(&site.database())), ("json", format!("{answers:#}\n"))] {
        fs::File::create_new(fixture(site.layout(), extension)).unwrap().write_all(text.as_bytes()).unwrap();
    }
}
