//! What one greedy client costs the server and another visitor. Both have the same address, the harder case.

use std::{fs::File, io::Write, net::TcpStream, thread, time::Duration};

use avalanche_rules::{Game, Position, Turn};
use serde_json::json;

use crate::{
    client::Client,
    measure::{Timings, folder_on_disk, memory, processor_time},
    process::Serving,
};

const READ: &str = "/internal/study/read";

/// Gives the connections that it leaves unread.
type Load<'a> = dyn Fn(&Client) -> Vec<TcpStream> + Sync + 'a;

/// Runs the loads whose names hold `word`.
pub fn run(word: &str) {
    let game = format!("1. e4/f6 {}", "(1. d4/f6) ".repeat(19_990));
    let post = |greedy: &Client, headers: &str| send(greedy, &format!("POST {READ}"), headers, &game);
    let one_by_one =
        |greedy: &Client, headers| (0..50).flat_map(|_| answered([post(greedy, headers)])).collect();
    let loads: [(&str, &Load); 5] = [
        ("50 unread posts of a large game, at once", &|greedy| answered((0..50).map(|_| post(greedy, "")))),
        ("50 unread posts, one by one", &|greedy| one_by_one(greedy, "")),
        ("50 unread posts, compressed", &|greedy| one_by_one(greedy, "Accept-Encoding: gzip\r\n")),
        ("100 requests for one's own large record", &|greedy| {
            let saved = greedy.post("/internal/my-games", json!({ "pgn": game })).json(201);
            let target = format!("GET /internal/my-games/{}", saved["id"].as_str().unwrap());
            answered((0..100).map(|_| send(greedy, &target, "", "")))
        }),
        ("500 spectators of 1,000 turns who do not read", &|greedy| {
            let seat = greedy.create(json!({"opponent": "self"}));
            for (ply, turn) in (0..).find_map(long_game).unwrap().turns().iter().enumerate() {
                seat.play(ply, &turn.to_string()).json(200);
            }
            let stranger = Client::new(&greedy.url);
            answered((0..500).map(|_| stranger.page_socket(&seat.id).0.into_inner()))
        }),
    ];
    loads.into_iter().filter(|(name, _)| name.contains(word)).for_each(|(name, load)| measure(name, load));
}

/// A game that captures only to put off the fifty-move rule, unless it cannot go on.
fn long_game(seed: u64) -> Option<Game> {
    let (mut random, mut game) = (fastrand::Rng::with_seed(seed), Game::new(Position::default()));
    while game.turns().len() < 1000 {
        let position = *game.position();
        let mut turns = position.legal_turns();
        turns.retain(|&turn| position.play(turn).is_ok_and(|next| next.outcome().is_none()));
        random.shuffle(&mut turns);
        let is_due = position.halfmove_clock() > 70;
        let captures = |turn: &Turn| turn.mv().and_then(|mv| position.captured(mv)).is_some();
        game.play(turns.into_iter().min_by_key(|turn| captures(turn) != is_due)?).ok()?;
    }
    Some(game)
}

fn send(client: &Client, target: &str, headers: &str, body: &str) -> TcpStream {
    let cookie = client.cookie.lock().unwrap().clone().unwrap_or_default();
    let head = format!("Host: localhost\r\nCookie: {cookie}\r\n{headers}Content-Length: {}", body.len());
    let mut connection = TcpStream::connect(client.url.trim_start_matches("http://")).unwrap();
    connection.write_all(format!("{target} HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes()).unwrap();
    connection
}

/// Waits until each answer has begun, and reads none.
fn answered(connections: impl IntoIterator<Item = TcpStream>) -> Vec<TcpStream> {
    let connections = Vec::from_iter(connections);
    connections.iter().for_each(|connection| drop(connection.peek(&mut [0])));
    connections
}

fn measure(name: &str, load: &Load) {
    let folder = folder_on_disk();
    let server = Serving::start(folder.path(), &[]);
    let [greedy, other] = [(); 2].map(|()| Client::new(&server.url));
    greedy.create(json!({}));
    let record = other.post("/internal/my-games", json!({"pgn": "[White \"Ada\"] 1. e4/f6"})).json(201);
    let record = format!("/internal/my-games/{}", record["id"].as_str().unwrap());
    let seat = other.create(json!({"opponent": "self"}));
    let ([mut reads, mut writes, mut flushes], mut rounds_after) = (<[Timings; 3]>::default(), 20);
    let mut file = File::create(folder.path().join("flushed")).unwrap();
    let _unread = thread::scope(|scope| {
        let loading = scope.spawn(|| load(&greedy));
        while rounds_after > 0 {
            for path in ["/internal/my-games", "/internal/my-games?player=ada", &record] {
                reads.time(|| other.get(path)).json(200);
            }
            reads.time(|| other.send("POST", READ, &[], b"1. e4/f6")).json(200);
            writes.time(|| seat.play(0, "e4/f6")).json(200);
            writes.time(|| seat.act("offers/takeback")).json(200);
            // A turn waits for the disk, so this shows how much of its time is the disk's own.
            flushes.time(|| file.write_all(&[0; 4096]).and_then(|()| file.sync_all())).unwrap();
            thread::sleep(Duration::from_millis(50));
            rounds_after -= u32::from(loading.is_finished());
        }
        loading.join().unwrap()
    });
    let process = server.child.id();
    println!("{name}: {}, and {:.1?} of processor time", memory(process), processor_time(process));
    println!("  another visitor's reads: {reads}\n  and turns: {writes}\n  a bare flush to disk: {flushes}");
}
