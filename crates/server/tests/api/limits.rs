//! The limits of docs/api.md. Those on a name, a message and the engine's queue are tested beside them.

use std::{
    io::{BufRead, BufReader},
    net::TcpStream,
};

use avalanche_rules::Position;
use serde_json::json;

use crate::{client::Seat, support::Site};

const IMPORT: &str = "/internal/my-games/import";
const READ: &str = "/internal/study/read";

/// A server that takes each client's address from `X-Forwarded-For`.
fn behind_a_proxy() -> Site {
    Site::with(|config| config.public_url = Some("https://chess.example".parse().unwrap()))
}

#[test]
fn connections_past_the_limit_get_429() {
    let site = Site::with(|config| config.max_connections = 2);
    let ask = || {
        let connection = site.begin("GET /api/health HTTP/1.1\r\nHost: localhost\r\n\r\n");
        (status_line(&connection), connection)
    };
    let held = [ask(), ask(), ask()];
    assert_eq!(held.each_ref().map(|(status, _)| &status[9..12]), ["200", "200", "429"]);
}

#[test]
fn large_requests_are_taken_a_few_at_a_time_and_hold_up_no_game() {
    let site = Site::new();
    let visitor = site.visitor();
    let padded = [b"{}", &[b' '; 20 << 10][..]].concat();
    visitor.send("POST", "/internal/position", &[], &padded).json(200);
    // The answer keeps its place for a moment after it is sent, but not until this connection has had its next.
    visitor.get("/api/health").json(200);
    let _held = [(); 8].map(|()| site.stalled_post("/internal/study/read", 1 << 20));
    visitor.send("POST", "/internal/position", &[], &padded).refused(429, "large requests");
    visitor.get("/internal/my-games/export").refused(429, "large requests");
    visitor.post("/internal/position", json!({})).json(200);
    visitor.create(json!({})).play(0, "e4/f6").json(200);
}

#[test]
fn a_large_request_keeps_its_place_until_its_answer_is_read() {
    let site = behind_a_proxy();
    // The answer is more than the system's buffers hold.
    let game = format!("1. e4/f6 {}", "(1. d4/f6) ".repeat(19_990));
    let unread = site.begin_post(READ, &format!("Content-Length: {}\r\n\r\n{game}", game.len()));
    assert_eq!(status_line(&unread), "HTTP/1.1 200 OK");
    let _held = [(); 7].map(|()| site.stalled_post(READ, 1 << 20));
    let read = |address, bytes| {
        site.visitor().send(
            "POST",
            READ,
            &[("x-forwarded-for", address)],
            format!("{:bytes$}", "1. e4/f6").as_bytes(),
        )
    };
    read("127.0.0.1", 20_000).refused(429, "your address has too many large requests");
    assert_eq!([read("127.0.0.1", 20).status, read("192.0.2.1", 20_000).status], [200, 200]);
}

#[test]
fn each_kind_of_body_has_its_size() {
    let site = Site::new();
    for (path, bytes, size) in [
        ("/api/games", 16 << 10, "16 KB"),
        ("/internal/position", 2 << 20, "2 MB"),
        ("/internal/study/read", 4 << 20, "4 MB"),
    ] {
        assert!(site.visitor().send("POST", path, &[], &vec![b' '; bytes]).status < 300, "{path}");
        site.visitor().send("POST", path, &[], &vec![b' '; bytes + 1]).refused(413, size);
    }
}

#[test]
fn one_address_has_one_of_the_two_places_for_imports() {
    let site = behind_a_proxy();
    let import = |address| site.visitor().send("POST", IMPORT, &[("x-forwarded-for", address)], b"1. e4/f6");
    let _first = site.stalled_post(IMPORT, 1 << 20);
    import("127.0.0.1").refused(429, "your address has too many imports");
    assert_eq!(import("192.0.2.1").json(200)["imported"], 1);

    let head = "X-Forwarded-For: 192.0.2.1\r\nContent-Length: 1000000\r\nExpect: 100-continue\r\n\r\n";
    let second = site.begin_post(IMPORT, head);
    assert_eq!(status_line(&second), "HTTP/1.1 100 Continue");
    import("192.0.2.2").refused(429, "the server has too many imports");
}

#[test]
fn an_address_uploads_256_megabytes_an_hour() {
    let site = Site::new();
    let (visitor, file) = (site.visitor(), vec![0; 32 << 20]);
    for _ in 0..8 {
        visitor.send("POST", IMPORT, &[], &file).json(200);
    }
    visitor.send("POST", IMPORT, &[], &file).refused(429, "uploaded too much");
}

#[test]
fn a_full_archive_takes_no_record_and_an_import_says_where_it_stopped() {
    let site = Site::new();
    let owner = site.visitor();
    let id = owner.create(json!({})).id;
    let fill = "WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers LIMIT 199998)
        INSERT INTO entries (id, visitor, rank, kind, status, variant, result, plies, fen, white, black, players, event, date)
        SELECT n, visitor, n, 'record', 'over', '', '', 0, '', '', '', '', '', '' FROM numbers, seats WHERE game = ?";
    site.database().execute(fill, [id]).unwrap();

    let report = owner.send("POST", IMPORT, &[], "1. e4/f6 *\n\n".repeat(3).as_bytes()).json(200);
    assert_eq!([&report["imported"], &report["errors"][0]["game"]], [1, 2]);
    owner.post("/internal/my-games", json!({"pgn": "1. e4/f6"})).refused(413, "at most 200000 games");
    owner.create(json!({}));
}

#[test]
fn a_game_holds_so_many_devices_tags_and_messages() {
    let mut site = Site::new();
    let [white, _] = site.friends(json!({}));
    let claim = || Seat { client: site.visitor(), ..white.clone() }.internal("POST", "claim");
    (1..16).for_each(|_| drop(claim().json(200)));
    claim().refused(429, "too many devices");

    let tag = |count| {
        let tags: Vec<_> = (0..count).map(|number| json!([format!("Tag{number}"), "x"])).collect();
        white.client.put(&format!("/internal/my-games/{}/tags", white.id), json!({ "tags": tags }))
    };
    tag(100).json(200);
    tag(101).refused(413, "at most 100 tags");

    site.stop();
    let fill =
        "WITH RECURSIVE numbers (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM numbers LIMIT 1999)
        INSERT INTO messages SELECT ?, number, 'white', 'hi', 0 FROM numbers";
    site.database().execute(fill, [&white.id]).unwrap();
    site.restart();
    let say = || white.at(&site.url()).send("POST", "messages", json!({"text": "hi"}));
    say().json(200);
    say().refused(413, "at most 2000 messages");
}

#[test]
fn a_game_has_500_spectators_and_an_address_1000_sockets() {
    let site = behind_a_proxy();
    let seats = [(); 3].map(|()| site.visitor().create(json!({})));
    let visitor = site.visitor();
    let watch = |seat: &Seat, address| {
        visitor.socket(&format!("/api/games/{}/live", seat.id), &[("x-forwarded-for", address)])
    };
    // They come all at once, since each arrival is news to those who are there.
    let arrive = |number: usize| {
        let head = "Host: localhost\r\nX-Forwarded-For: 192.0.2.1\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\
            Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        site.begin(&format!("GET /api/games/{}/live HTTP/1.1\r\n{head}\r\n\r\n", seats[number / 500].id))
    };
    let held: Vec<_> = (0..1000).map(arrive).collect();
    assert!(held.iter().all(|socket| status_line(socket) == "HTTP/1.1 101 Switching Protocols"));
    assert_eq!([watch(&seats[0], "192.0.2.2").err(), watch(&seats[2], "192.0.2.1").err()], [Some(429); 2]);
    assert!(watch(&seats[2], "192.0.2.2").is_ok());
    seats[0].client.page_socket(&seats[0].id).next("screen");
}

#[test]
fn an_address_has_eight_searches_which_keep_no_other_address_waiting() {
    let site = behind_a_proxy();
    let query = |moves| {
        let line = json!({"variant": "standard", "fen": Position::default().fen(), "turns": []});
        json!({"line": line, "moves": moves}).to_string()
    };
    let _held = [(); 8].map(|()| {
        let rest = format!("Content-Length: {}\r\n\r\n{}", query(20).len(), query(20));
        let connection = site.begin_post("/internal/study/solve", &rest);
        assert_eq!(status_line(&connection), "HTTP/1.1 200 OK");
        connection
    });
    let prove = |address| {
        site.visitor().send(
            "POST",
            "/internal/study/solve",
            &[("x-forwarded-for", address)],
            query(1).as_bytes(),
        )
    };
    prove("127.0.0.1").refused(429, "your address has too many searches");
    assert!(prove("192.0.2.1").text().contains(r#""complete":true"#));
    prove("127.0.0.1").refused(429, "your address has too many searches");
}

fn status_line(connection: &TcpStream) -> String {
    BufReader::new(connection).lines().next().unwrap().unwrap()
}
