//! Each game has two players, and each player what a signed-in page has: two sockets, and a connection for requests.

use std::{
    sync::{Barrier, Mutex, OnceLock},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{
    client::{Client, PASSWORD},
    fill,
    measure::{Timings, folder_on_disk, memory, processor_time},
    process::{Serving, random_turns},
};

/// The games are between 2 and this many turns old when the measuring starts.
const OLDEST: usize = 40;
/// So many sign in at once, again and again, from a quarter of the way through.
const SIGNING_IN: u32 = 100;

struct Plan {
    url: String,
    games: u32,
    interval: Duration,
    turns: u32,
    /// Keeps the setting up from being a load of its own.
    doors: [Mutex<()>; 64],
    seated: Barrier,
    start: OnceLock<Instant>,
    finished: Barrier,
}

pub fn run(games: u32, interval: Duration, length: Duration) {
    let folder = folder_on_disk();
    let [new_games, connections] = [games, 6 * games + 2 * SIGNING_IN].map(|count| count.to_string());
    fill::accounts(folder.path(), 2 * games as usize);
    let server =
        Serving::start(folder.path(), &["--max-new-games", &new_games, "--max-connections", &connections]);
    let processes = [server.child.id(), std::process::id()];
    let plan = Plan {
        url: server.url.clone(),
        games,
        interval,
        turns: length.div_duration_f64(interval).ceil() as u32,
        doors: [const { Mutex::new(()) }; 64],
        seated: Barrier::new(games as usize + 1),
        start: OnceLock::new(),
        finished: Barrier::new(games as usize + 1),
    };
    // One game's failure would leave the others waiting for ever.
    let report_panic = std::panic::take_hook();
    let server = Mutex::new(Some(server));
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        drop(server.lock().map(|mut server| server.take()));
        std::process::exit(1);
    }));
    thread::scope(|scope| {
        let plan = &plan;
        let boards: Vec<_> = (0..games).map(|game| scope.spawn(move || play(plan, game))).collect();
        let sign_in = move |number: u32| {
            let (name, mut timings) = (
                fill::member(&plan.url, 1 + number as usize % (2 * games as usize)).name,
                Timings::default(),
            );
            let start = *plan.start.wait();
            thread::sleep((start + length / 4).saturating_duration_since(Instant::now()));
            while start.elapsed() < length {
                timings.time(|| Client::new(&plan.url).try_sign_in(&name, PASSWORD)).json(200);
            }
            timings.0
        };
        let crowd: Vec<_> = (0..SIGNING_IN).map(|number| scope.spawn(move || sign_in(number))).collect();
        plan.seated.wait();
        let start = *plan.start.get_or_init(|| Instant::now() + Duration::from_secs(1));
        thread::sleep(start - Instant::now());
        let before = processes.map(processor_time);
        plan.finished.wait();
        let elapsed = start.elapsed();
        let [server, clients] =
            [0, 1].map(|at| (processor_time(processes[at]) - before[at]).div_duration_f64(elapsed));
        let memory = memory(processes[0]);
        let timings = Timings(boards.into_iter().flat_map(|board| board.join().unwrap()).collect());
        let rate = timings.0.len() as f64 / elapsed.as_secs_f64();
        println!("{games} rated games with a turn every {interval:?}: {rate:.0} turns a second");
        println!("  to the opponent: {timings}");
        println!(
            "  a sign-in, {SIGNING_IN} at once: {}",
            Timings(crowd.into_iter().flat_map(|one| one.join().unwrap()).collect())
        );
        println!("  server: {memory} and {server:.2} cores; clients: {clients:.2} cores");
    });
    drop(std::panic::take_hook());
}

/// Each turn is timed from when it was due, so a server that falls behind is charged for the wait,
/// until it is both acknowledged and read from the opponent's socket.
fn play(plan: &Plan, game: u32) -> Vec<Duration> {
    let door = plan.doors[game as usize % plan.doors.len()].lock().unwrap();
    let age = 2 + game as usize % (OLDEST - 1);
    let turns = random_turns(game.into(), age + plan.turns as usize);
    let [white, black] = [1, 2].map(|side| fill::member(&plan.url, 2 * game as usize + side));
    let seats = white.against(&black, json!({"rated": true, "clock": {"initial": 900, "increment": 2}}));
    turns[..age]
        .iter()
        .enumerate()
        .for_each(|(ply, turn)| assert_eq!(seats[ply % 2].play(ply, turn).status, 200));
    let mut sockets = seats.each_ref().map(|seat| seat.client.page_socket(&seat.id));
    sockets.iter_mut().for_each(|socket| drop(socket.next_text("screen")));
    let mut inboxes = seats.each_ref().map(|seat| seat.client.socket("/internal/account/live", &[]).unwrap());
    inboxes.iter_mut().for_each(|socket| drop(socket.next_text("challenges")));
    drop(door);
    plan.seated.wait();

    let first = *plan.start.wait() + plan.interval * game / plan.games;
    let timed = (0..plan.turns).map(|count| {
        let (due, ply) = (first + plan.interval * count, age + count as usize);
        thread::sleep(due.saturating_duration_since(Instant::now()));
        assert_eq!(seats[ply % 2].play(ply, &turns[ply]).status, 200);
        let screen = sockets[1 - ply % 2].next_text("screen");
        let delay = due.elapsed();
        assert!(screen.contains(&format!(r#""turn":"{}""#, turns[ply])));
        sockets[ply % 2].next_text("screen");
        delay
    });
    let delays = timed.collect();
    plan.finished.wait();
    delays
}
