//! Dropping a [`Serving`] kills it without warning: SIGKILL, on Unix.

use std::{
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{
    client::{Client, Member, Seat},
    process::{Serving, random_turns},
};

const KILLS: usize = 50;
const BOARDS: usize = 4;
const FOOLS_MATE: [&str; 2] = ["g4/e6", "Qh4/f3#"];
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

/// Plays short rated games until the server is gone. One that a kill has left in play is finished first.
fn play_rated(pair: &[Member; 2], url: &str, endings: &Sender<()>) -> Result<(), ureq::Error> {
    let pair = pair.each_ref().map(|member| member.at(url));
    let send = |side: usize, method, path: &str, body| pair[side].seat("").try_send(method, path, &body);
    loop {
        let listed = send(0, "GET", "/internal/my-games", json!({}))?.json(200);
        let Some(game) = listed["games"].as_array().unwrap().iter().find(|game| game["status"] == "playing")
        else {
            let open = send(0, "GET", "/api/challenges", json!({}))?.json(200);
            match open["challenges"][0]["id"].as_str() {
                Some(id) => send(1, "POST", &format!("/api/challenges/{id}/accept"), json!({}))?.json(200),
                None => {
                    send(0, "POST", "/api/challenges", json!({"rated": true, "to": pair[1].name}))?.json(201)
                }
            };
            continue;
        };
        let (path, ply) = (
            format!("/api/games/{}", game["id"].as_str().unwrap()),
            game["plies"].as_u64().unwrap() as usize,
        );
        if ply == 1 && path.ends_with(char::is_numeric) {
            send(1, "POST", &format!("{path}/resign"), json!({}))?.json(200);
        } else {
            let turn = json!({"ply": ply, "turn": FOOLS_MATE[ply]});
            send(ply, "POST", &format!("{path}/turns"), turn.clone())?.json(200);
            send(ply, "POST", &format!("{path}/turns"), turn)?.json(200);
        }
        if ply == 1 {
            let _ = endings.send(());
        }
    }
}

#[test]
fn through_fifty_kills_under_play_each_rated_game_is_rated_once() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(2));
    let server = Serving::start(folder.path(), &[]);
    let [ada, ben, cy] = ["Ada", "Ben", "Cy"].map(|name| Client::new(&server.url).sign_up(name));
    let makers = ["Di", "Ed", "Flo", "Gus"].map(|name| Client::new(&server.url).sign_up(name));
    // Ada plays at two boards, so results race for one rating.
    let pairs: Vec<[Member; 2]> =
        makers.into_iter().zip([ada.clone(), ada, ben, cy]).map(Into::into).collect();
    drop(server);
    for _ in 0..KILLS {
        let server = Serving::start(folder.path(), &[]);
        let (url, (sender, endings)) = (&server.url.clone(), mpsc::channel());
        thread::scope(|scope| {
            for (pair, sender) in pairs.iter().zip(std::iter::repeat_n(sender, BOARDS)) {
                scope.spawn(move || play_rated(pair, url, &sender));
            }
            endings.iter().take(random.usize(1..5)).for_each(drop);
            thread::sleep(Duration::from_micros(random.u64(..10_000)));
            drop(server);
        });
    }

    let (server, mut total) = (Serving::start(folder.path(), &[]), 0);
    for member in pairs.iter().flatten().map(|member| member.at(&server.url)) {
        let export = member.get("/internal/account/export");
        let pgn = export["pgn"].as_str().unwrap();
        let ended = pgn.matches("[Result \"1-0\"]").count() + pgn.matches("[Result \"0-1\"]").count();
        let results = export["results"].as_array().unwrap();
        assert_eq!((results.len(), &member.player()["rating"]["games"]), (ended, &json!(ended)));
        // Each game's rating goes on from the one before, and the last is the player's.
        let last = results
            .iter()
            .fold(&json!(1500.0), |rating, result| {
                assert_eq!(&result["rating_before"], rating);
                assert_ne!(&result["rating_after"], rating);
                &result["rating_after"]
            })
            .clone();
        assert_eq!(export["account"]["rating"], last);
        total += ended;
    }
    assert!(total >= 2 * KILLS);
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
