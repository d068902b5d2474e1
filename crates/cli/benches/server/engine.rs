use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{
    client::Client,
    measure::{Timings, folder_on_disk, memory, processor_time},
    process::{Serving, random_turns},
};

/// Enough to keep every engine thread busy, with more in the queue.
const ENGINE_GAMES: usize = 10;
const LENGTH: Duration = Duration::from_secs(10);

pub fn run() {
    let folder = folder_on_disk();
    let server = Serving::start(folder.path(), &[]);
    let (client, process) = (Client::new(&server.url), server.child.id());
    client.get("/");
    println!("idle after the start: {}", memory(process));

    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..ENGINE_GAMES {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    // 960 has no book, so the engine must think.
                    let request =
                        json!({"opponent": "engine", "color": "black", "level": 8, "variant": "960"});
                    Client::new(&server.url).create(request).game_when(|game| game["side"] == "black");
                }
            });
        }
        let (started, used) = (Instant::now(), processor_time(process));
        let timings = other_requests(&client);
        let cores = (processor_time(process) - used).div_duration_f64(started.elapsed());
        println!("other requests while the engine thinks on {cores:.1} cores: {timings}");
        is_done.store(true, Ordering::Relaxed);
    });
    thread::sleep(Duration::from_secs(1));
    println!("idle afterwards: {}", memory(process));
}

/// What a page asks in the course of a game, stored turns included.
fn other_requests(client: &Client) -> Timings {
    let (started, mut timings) = (Instant::now(), Timings::default());
    while started.elapsed() < LENGTH {
        let seat = timings.time(|| client.create(json!({"opponent": "self"})));
        for (ply, turn) in random_turns(timings.0.len() as u64, 40).iter().enumerate() {
            let game = timings.time(|| seat.play(ply, turn)).json(200);
            timings.time(|| client.post("/internal/position", json!({"fen": game["fen"]}))).json(200);
            timings.time(|| client.get("/internal/my-games")).json(200);
            thread::sleep(Duration::from_millis(5));
        }
    }
    timings
}
