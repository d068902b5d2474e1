use std::path::Path;

use serde_json::json;

use crate::{
    client::Client,
    fill,
    measure::{Timings, folder_on_disk, memory},
    process::{Serving, random_turns},
};

const PLAYED: usize = 20;
const TURNS: usize = 60;

pub fn run(games: usize) {
    let folder = folder_on_disk();
    let visitor = fill_list(folder.path(), games);
    let [mut starting, mut listing, mut searching, mut opening, mut playing] = <[Timings; 5]>::default();
    for _ in 0..20 {
        starting.time(|| {
            let server = Serving::start(folder.path(), &[]);
            assert!(!visitor.at(&server.url).listed("").is_empty());
            server
        });
    }
    let server = Serving::start(folder.path(), &[]);
    let (visitor, mut after) = (visitor.at(&server.url), String::new());
    for _ in 0..500 {
        let page = listing.time(|| visitor.get(&format!("/internal/my-games?after={after}"))).json(200);
        let first = page["games"][0]["id"].as_str().unwrap();
        opening.time(|| visitor.get(&format!("/internal/games/{first}"))).json(200);
        after = page["next"].as_str().unwrap_or_default().into();
    }
    for seed in 0..10 {
        assert!(searching.time(|| visitor.listed("?player=nobody")).is_empty());
        let seat = visitor.create(json!({"opponent": "self"}));
        for (ply, turn) in random_turns(seed, TURNS).iter().enumerate() {
            playing.time(|| seat.play(ply, turn)).json(200);
        }
    }
    println!("{games} stored games, all one visitor's, in {}:", memory(server.child.id()));
    println!("  from the start to the first list: {starting}");
    println!("  a page of the list: {listing}");
    println!("  opening a game: {opening}");
    println!("  a turn: {playing}");
    println!("  a search that reads every game: {searching}");
}

/// Plays some games between friends, of which half go on by correspondence, and copies their rows.
fn fill_list(folder: &Path, games: usize) -> Client {
    let server = Serving::start(folder, &[]);
    let visitor = Client::new(&server.url);
    for seed in 0..PLAYED {
        let white = visitor.create(json!({"name": "Ada", "clock": {"days": 14}}));
        let seats = [white.clone(), Client::new(&server.url).join(&white.id)];
        for (ply, turn) in random_turns(seed as u64, TURNS).iter().enumerate() {
            seats[ply % 2].play(ply, turn).json(200);
        }
        if seed.is_multiple_of(2) {
            white.act("resign").json(200);
        }
    }
    drop(server);

    let (db, copies) = (fill::open(folder), games.div_ceil(PLAYED) - 1);
    fill::count_to(&db, copies);
    let list = "CREATE TEMP TABLE copies AS SELECT id AS original, hex(randomblob(6)) AS copy, n FROM numbers, games";
    db.execute_batch(list).unwrap();
    for (table, key) in [("games", "id"), ("seats", "game"), ("entries", "id")] {
        let from = format!("copies JOIN {table} ON {key} = original");
        fill::copy(&db, table, &from, &[(key, "copy"), ("rank", "rank - n * 1000000000")]);
    }
    db.execute_batch("COMMIT").unwrap();
    assert_eq!(
        db.query_row("SELECT count(*) FROM games", [], |row| row.get(0)),
        Ok((PLAYED * (copies + 1)) as i64)
    );
    visitor
}
