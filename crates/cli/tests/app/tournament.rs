//! Tournaments among bots, through the real program and through its being killed.

use std::{
    collections::{BTreeMap, BTreeSet},
    process::Stdio,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use avalanche_records::Reader;
use serde_json::{Value, json};

use crate::{
    client::{Client, Event, Member, PASSWORD},
    process::{Serving, program},
};

const PLAYERS: usize = 64;
const ROUNDS: usize = 6;
const KILLS: usize = 10;

/// Plays a short random game to its end, and gives its result, unless the server goes down.
fn play(bots: &BTreeMap<String, Member>, url: &str, game: &str, random: &mut fastrand::Rng) -> Option<Value> {
    let ask = |member: &Member, method, route: &str, body: Value| {
        let reply =
            member.at(url).seat(game).try_send(method, &format!("/api/games/{game}{route}"), &body).ok()?;
        (reply.status == 200).then(|| reply.json(200))
    };
    let anyone = bots.values().next()?;
    let mut now = ask(anyone, "GET", "", json!({}))?;
    while now["status"] != "over" {
        let [mover, other] = [true, false].map(|is_mover| {
            let color = if (now["side"] == "white") == is_mover { "white" } else { "black" };
            &bots[now["players"][color]["account"].as_str().unwrap()]
        });
        now = match random.usize(..if now["turns"][1].is_null() { 1 } else { 4 }) {
            0 => {
                let legal = ask(mover, "GET", "/legal-turns", json!({}))?;
                ask(
                    mover,
                    "POST",
                    "/turns",
                    json!({"ply": legal["ply"], "turn": random.choice(legal["turns"].as_array()?)?}),
                )?
            }
            1 => ask(mover, "POST", "/offers/draw", json!({})).and(ask(
                other,
                "POST",
                "/offers/draw",
                json!({}),
            ))?,
            _ => ask(mover, "POST", "/resign", json!({}))?,
        };
    }
    Some(now["result"].clone())
}

#[test]
fn bots_play_a_swiss_of_64_through_ten_kills_and_its_standings_are_those_of_its_pgn() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Serving::start(folder.path(), &[]);
    let sign_up = |number| {
        let (client, name) = (Client::new(&server.url), format!("Bot{number}x"));
        let token = client
            .post("/api/accounts", json!({"name": name, "password": PASSWORD, "bot": true}))
            .json(201)["token"]
            .take();
        (name.clone(), Member { client, name, token: token.as_str().unwrap().into() })
    };
    let bots: BTreeMap<String, Member> = (0..PLAYERS).map(sign_up).collect();
    let regulations =
        json!({"system": "swiss", "rounds": ROUNDS, "bots": true, "rated": true, "clock": {"initial": 600}});
    let event = Client::new(&server.url).sign_up("Ada").organise(regulations, &Vec::from_iter(bots.values()));
    event.start();

    let (told, mut random) = (Mutex::new(BTreeMap::new()), fastrand::Rng::with_seed(64));
    let at = |url: &str| Event { organiser: event.organiser.at(url), ..event.clone() };
    for life in 1..=KILLS + 1 {
        // Every other kill falls as a round's last game ends, when the next is being paired.
        let enough =
            if life % 2 == 0 { life / 2 * PLAYERS } else { life / 2 * PLAYERS + random.usize(1..PLAYERS) };
        let (url, is_done, enough) =
            (server.url.clone(), AtomicBool::new(false), if life > KILLS { usize::MAX } else { enough });
        let look = || {
            event
                .organiser
                .at(&url)
                .seat("")
                .try_send("GET", &event.path, &json!({}))
                .ok()
                .map(|reply| reply.json(200))
        };
        let work = |worker: usize| {
            let mut random = fastrand::Rng::with_seed((life * 10 + worker) as u64);
            while let Some(now) = look().filter(|now| now["status"] != "over") {
                let running = now["games"].as_array().unwrap().iter().filter(|game| game["result"] == "*");
                for id in running
                    .map(|game| game["id"].as_str().unwrap())
                    .filter(|id| id.as_bytes()[0] as usize % 4 == worker)
                {
                    told.lock()
                        .unwrap()
                        .extend(play(&bots, &url, id, &mut random).map(|result| (id.to_owned(), result)));
                }
                thread::sleep(Duration::from_millis(20));
            }
            is_done.store(true, Ordering::SeqCst);
        };
        let database = rusqlite::Connection::open(folder.path().join("data/games.sqlite")).unwrap();
        let ended = || {
            database.query_row("SELECT count(score) FROM pairings", [], |row| row.get::<_, u32>(0)).unwrap()
                as usize
        };
        thread::scope(|scope| {
            (0..4).for_each(|worker| drop(scope.spawn(move || work(worker))));
            while !is_done.load(Ordering::SeqCst) && ended() < enough {
                thread::sleep(Duration::from_millis(1));
            }
            assert_eq!(is_done.load(Ordering::SeqCst), life > KILLS);
            thread::sleep(Duration::from_micros(random.u64(..20_000)));
            server.child.kill().unwrap();
            server.child.wait().unwrap();
        });
        drop(database);
        server = Serving::start(folder.path(), &[]);
    }

    let event = at(&server.url);
    let (over, pgn) = (event.get("").json(200), event.get("/pgn").bytes);
    let (mut points, mut seats, mut meetings) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
    let mut told = told.into_inner().unwrap();
    for record in Reader::new(&pgn[..]).map(|game| game.unwrap().record) {
        let [white, black, round, id] =
            ["White", "Black", "Round", "GameId"].map(|name| record.tags().get(name).unwrap().to_owned());
        let result = record.result().unwrap();
        assert!(told.remove(&id).is_none_or(|told| told == result.to_string()), "{id}");
        let won = result.winner().map_or(0.5, |winner| winner.pick(1.0, 0.0));
        for (name, score) in [(&white, won), (&black, 1.0 - won)] {
            *points.entry(name.clone()).or_insert(0.0) += score;
            assert!(seats.insert((name.clone(), round.clone())));
        }
        assert!(meetings.insert((white, black)));
    }
    assert_eq!((told.len(), meetings.len(), &over["status"]), (0, PLAYERS * ROUNDS, &json!("over")));
    let standings = over["standings"].as_array().unwrap();
    let row = |row: &Value| (row["name"].as_str().unwrap().to_owned(), row["points"].as_f64().unwrap());
    assert_eq!(standings.iter().map(row).collect::<BTreeMap<_, _>>(), points);
    assert!(standings.iter().map(row).is_sorted_by(|one, other| one.1 >= other.1));
    let (ours, theirs) = (event.get("/bulletin").bytes, bulletin_of(pgn));
    assert!(ours.len() > 100_000 && ours == theirs);
    assert!(bots.values().all(|bot| bot.at(&server.url).player()["rating"]["games"] == 2 * ROUNDS));
}

fn bulletin_of(pgn: Vec<u8>) -> Vec<u8> {
    let mut command = assert_cmd::Command::from_std(program());
    command.args(["bulletin", "-"]).write_stdin(pgn).assert().success().get_output().stdout.clone()
}

#[test]
fn one_bot_joins_by_the_link_and_another_by_invitation_and_they_play_their_match() {
    let folder = tempfile::tempdir().unwrap();
    let server = Serving::start(folder.path(), &[]);
    let bot = |name: &str, more: &[&str]| {
        let mut command = program();
        command
            .args(["bot", &server.url, "--name", name, "--level", "2", "--time", "5ms", "--games", "1"])
            .args(more);
        Serving::spawn(command.arg("--password-file").arg(folder.path().join(name)).stderr(Stdio::null()))
    };
    let (ada, _snow) = (Client::new(&server.url).sign_up("Ada"), bot("Snow", &[]));
    let live = json!({"bots": true, "invited": ["Snow"], "clock": {"initial": 60}});
    let answered = |regulations| {
        ada.organise(regulations, &[]).when(|now| now["invited"] == json!([]))["standings"][0].clone()
    };
    assert_eq!([answered(live.clone())["name"].take(), answered(live)], [json!("Snow"), Value::Null]);

    let event = ada.organise(json!({"bots": true, "invited": ["Snow"], "clock": {"days": 1}}), &[]);
    let _ice = bot("Ice", &["--join", &format!("{}/tournament/{}", server.url, event.id())]);
    event.when(|now| now["standings"][1].is_object());
    event.start();
    let over = event.when(|now| now["status"] == "over");
    assert!(over["games"].as_array().unwrap().iter().all(|game| game["forfeit"] == false), "{over}");
}
