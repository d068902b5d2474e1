use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::{
    client::{Client, Member},
    fill,
    measure::{Timings, folder_on_disk, memory},
    process::{Serving, random_turns},
};

const PLAYERS: usize = 128;

pub fn run() {
    let folder = folder_on_disk();
    fill::accounts(folder.path(), PLAYERS + 1);
    let server = Serving::start(folder.path(), &[]);
    let members: Vec<Member> = (1..=PLAYERS + 1).map(|number| fill::member(&server.url, number)).collect();
    for (title, players, regulations) in [
        ("a double round robin of 40 by days", 40, json!({"clock": {"days": 3}})),
        (
            "a Swiss of 128 in 20 rounds",
            PLAYERS,
            json!({"system": "swiss", "rounds": 20, "clock": {"days": 3}}),
        ),
    ] {
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            let bystander = scope.spawn(|| play_until(&server.url, &is_over));
            println!("{title}:");
            play_out(&members[..=players], regulations);
            is_over.store(true, Ordering::SeqCst);
            println!("  another player's turn meanwhile: {}", bystander.join().unwrap());
        });
    }
    println!("in {}", memory(server.child.id()));
}

/// The first is the organiser. Every game is resigned.
fn play_out(members: &[Member], regulations: Value) {
    let (event, mut random) =
        (members[0].organise(regulations, &Vec::from_iter(&members[1..])), fastrand::Rng::with_seed(1));
    let [mut start, mut page, mut bulletin] = <[Timings; 3]>::default();
    let mut now = start.time(|| event.start());
    while now["status"] != "over" {
        for game in now["games"].as_array().unwrap().iter().filter(|game| game["result"] == "*") {
            let loser = &game[if random.bool() { "white" } else { "black" }];
            let member = members.iter().find(|member| *loser == member.name).unwrap();
            member.seat(game["id"].as_str().unwrap()).act("resign").json(200);
        }
        now = event.get("").json(200);
    }
    for _ in 0..10 {
        page.time(|| members[0].client.get(&format!("/internal/tournaments/{}", event.id()))).json(200);
        assert_eq!(bulletin.time(|| event.get("/bulletin")).status, 200);
    }
    println!("  its start: {start}\n  its page at the end: {page}\n  its bulletin: {bulletin}");
}

fn play_until(url: &str, is_over: &AtomicBool) -> Timings {
    let (turns, mut timings) = (random_turns(1, 100), Timings::default());
    while !is_over.load(Ordering::SeqCst) {
        let seat = Client::new(url).create(json!({"opponent": "self"}));
        for (ply, turn) in turns.iter().enumerate() {
            timings.time(|| seat.play(ply, turn)).json(200);
            thread::sleep(Duration::from_millis(2));
        }
    }
    timings
}
