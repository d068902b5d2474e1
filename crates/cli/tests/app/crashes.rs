//! Dropping a [`Serving`] kills it without warning: SIGKILL, on Unix.

use std::{
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{
    client::{Client, Seat},
    process::{Serving, random_turns},
};

const KILLS: usize = 50;
const BOARDS: usize = 4;
const TURNS_A_GAME: usize = 60;

struct Played {
    seat: Seat,
    turns: Vec<String>,
    acknowledged: usize,
}

impl Played {
    /// The turn that was under way may or may not have been stored.
    fn assert_nothing_is_lost(&self, url: &str) {
        let stored = self.seat.at(url).game()["turns"].as_array().unwrap().clone();
        assert!((self.acknowledged..=self.acknowledged + 1).contains(&stored.len()), "{}", self.seat.id);
        assert_eq!(stored, self.turns[..stored.len()]);
    }
}

/// Plays one game after another until the server is gone. The turn that got no answer is sent again.
fn play_on(games: &mut Vec<Played>, url: &str, acknowledgements: &Sender<()>) -> Result<(), ureq::Error> {
    let client = Client::new(url);
    loop {
        let Some(game) = games.last_mut().filter(|game| game.acknowledged < TURNS_A_GAME) else {
            let request = json!({"opponent": "self", "clock": {"initial": 3600}}).to_string();
            let seat =
                client.seat(&client.try_send("POST", "/api/games", &[], request.as_bytes())?.json(201));
            games.push(Played {
                seat,
                turns: random_turns(games.len() as u64, TURNS_A_GAME),
                acknowledged: 0,
            });
            continue;
        };
        let turn = json!({"ply": game.acknowledged, "turn": game.turns[game.acknowledged]});
        let seat = Seat { client: client.clone(), ..game.seat.clone() };
        seat.try_send("POST", &format!("/api/games/{}/turns", seat.id), &turn)?.json(200);
        game.acknowledged += 1;
        let _ = acknowledgements.send(());
    }
}

#[test]
fn fifty_kills_under_play_lose_no_acknowledged_turn() {
    let folder = tempfile::tempdir().unwrap();
    let (mut boards, mut random) = (<[Vec<Played>; BOARDS]>::default(), fastrand::Rng::with_seed(1));
    for _ in 0..KILLS {
        let server = Serving::start(folder.path(), &[]);
        let (url, (sender, acknowledgements)) = (server.url.clone(), mpsc::channel());
        boards.iter().filter_map(|games| games.last()).for_each(|game| game.assert_nothing_is_lost(&url));
        thread::scope(|scope| {
            for (games, sender) in boards.iter_mut().zip(std::iter::repeat_n(sender, BOARDS)) {
                let url = &url;
                scope.spawn(move || play_on(games, url, &sender));
            }
            acknowledgements.iter().take(random.usize(8..24)).for_each(drop);
            thread::sleep(Duration::from_micros(random.u64(..10_000)));
            drop(server);
        });
    }
    let server = Serving::start(folder.path(), &[]);
    boards.iter().flatten().for_each(|game| game.assert_nothing_is_lost(&server.url));
    assert!(boards.iter().flatten().map(|game| game.acknowledged).sum::<usize>() >= 8 * KILLS);
}

#[test]
fn after_a_kill_thinking_time_is_charged_and_downtime_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let server = Serving::start(folder.path(), &[]);
    let seat = Client::new(&server.url).create(json!({"opponent": "self", "clock": {"initial": 600}}));
    let began = Instant::now();
    seat.play(0, "e4/f6").json(200);
    seat.play(1, "Nh6/a3").json(200);
    let database = rusqlite::Connection::open(folder.path().join("data/games.sqlite")).unwrap();
    let has_stored_half_a_second = |_| {
        thread::sleep(Duration::from_millis(100));
        database
            .query_row("SELECT uptime - clock_since >= 500 FROM server, games", [], |row| row.get(0))
            .unwrap()
    };
    assert!((0..300).any(has_stored_half_a_second));
    drop(server);

    let down = Duration::from_secs(1);
    thread::sleep(down);
    let server = Serving::start(folder.path(), &[]);
    let used = 600_000 - seat.at(&server.url).game()["clock"]["remaining"]["white"].as_u64().unwrap();
    assert!((500..=(began.elapsed() - down).as_millis()).contains(&used.into()), "{used}");
}
