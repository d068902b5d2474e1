use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    time::Duration,
};

use avalanche_server::{Config, Server};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Client, Member, Seat};

/// A game that White wins by checkmate.
pub const MATE: [&str; 5] = ["e3/g6", "a6/a3", "Nc3/g5", "a5/h3", "Qh5/f6#"];

/// A server on a free port, with a folder of its own.
pub struct Site {
    server: Option<Server>,
    pub config: Config,
    pub folder: TempDir,
}

impl Site {
    pub fn new() -> Site {
        Site::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut Config)) -> Site {
        let folder = tempfile::tempdir().unwrap();
        let mut config = Config::new(folder.path().join("data"));
        config.listen.set_port(0);
        adjust(&mut config);
        Site { server: Some(Server::start(&config).unwrap()), config, folder }
    }

    pub fn url(&self) -> String {
        self.server.as_ref().unwrap().url()
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    pub fn restart(&mut self) {
        self.stop();
        self.server = Some(Server::start(&self.config).unwrap());
    }

    /// A new visitor.
    pub fn visitor(&self) -> Client {
        Client::new(&self.url())
    }

    /// New accounts, each in a browser of its own.
    pub fn members<const N: usize>(&self, names: [&str; N]) -> [Member; N] {
        names.map(|name| self.visitor().sign_up(name))
    }

    /// Runs this SQL between a stop and a start on the same port.
    pub fn restart_after(&mut self, sql: &str) {
        self.config.listen = self.server.as_ref().unwrap().address();
        self.stop();
        self.database().execute_batch(sql).unwrap();
        self.restart();
    }

    /// As if it had served for so many hours more.
    pub fn pass_hours(&mut self, hours: u64) {
        self.restart_after(&format!("UPDATE server SET uptime = uptime + {hours} * 3600000"));
    }

    pub fn count(&self, rows: &str) -> u32 {
        self.database().query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
    }

    /// Every row but the server's own, as text.
    pub fn contents(&self) -> String {
        let db = self.database();
        let mut tables =
            db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'server'").unwrap();
        let dump = |table: rusqlite::Result<String>| {
            let mut select = db.prepare(&format!("SELECT * FROM {}", table.unwrap())).unwrap();
            select
                .query_map([], |row| Ok(format!("{:?}\n", values(row))))
                .unwrap()
                .map(Result::unwrap)
                .collect::<String>()
        };
        tables.query_map([], |row| row.get(0)).unwrap().map(dump).collect()
    }

    /// White and Black of a new game between two new visitors.
    pub fn friends(&self, request: Value) -> [Seat; 2] {
        let white = self.visitor().create(request);
        let black = self.visitor().join(&white.id);
        [white, black]
    }

    /// The same, with a message of more megabytes than the system's buffers hold, so that sending it blocks.
    pub fn friends_with_a_message(&mut self, megabytes: u32) -> [Seat; 2] {
        let seats = self.friends(json!({}));
        self.stop();
        let flood = "INSERT INTO messages VALUES (?, 1, 'white', hex(zeroblob(? * 500000)), 0)";
        self.database().execute(flood, (&seats[0].id, megabytes)).unwrap();
        self.restart();
        seats.map(|seat| seat.at(&self.url()))
    }

    /// Sends this text on a new connection.
    pub fn begin(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.server.as_ref().unwrap().address()).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// Sends the start of a POST, with `rest` after its `Host` line.
    pub fn begin_post(&self, path: &str, rest: &str) -> TcpStream {
        self.begin(&format!("POST {path} HTTP/1.1\r\nHost: localhost\r\n{rest}"))
    }

    /// A request for whose body the server is waiting.
    pub fn stalled_post(&self, path: &str, bytes: usize) -> TcpStream {
        let mut stream =
            self.begin_post(path, &format!("Content-Length: {bytes}\r\nExpect: 100-continue\r\n\r\n"));
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 100");
        stream
    }

    /// Starts a search, and hangs up once a line of its answer holds `sign`.
    pub fn hang_up_on(&self, path: &str, body: &Value, sign: &str) {
        let body = body.to_string();
        let connection = self.begin_post(path, &format!("Content-Length: {}\r\n\r\n{body}", body.len()));
        connection.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let mut answer = BufReader::new(connection).lines().map(Result::unwrap);
        assert_eq!(answer.next().unwrap(), "HTTP/1.1 200 OK");
        assert!(answer.any(|line| line.contains(sign)));
    }

    pub fn layout(&self) -> u32 {
        self.database().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.config.data.join("games.sqlite")).unwrap()
    }
}

/// Plays turns from the start, and returns the game after the last.
pub fn play_out(seats: &[Seat], turns: &[&str]) -> Value {
    turns
        .iter()
        .enumerate()
        .fold(Value::Null, |_, (ply, turn)| seats[ply % seats.len()].play(ply, turn).json(200))
}

fn values(row: &rusqlite::Row) -> Vec<rusqlite::types::Value> {
    (0..).map_while(|column| row.get(column).ok()).collect()
}

/// Fails if it has not come true within a minute.
#[track_caller]
pub fn eventually(test: impl Fn() -> bool) {
    let pause = |tries| std::thread::sleep(Duration::from_millis(if tries == 0 { 0 } else { 20 }));
    assert!((0..3000).inspect(|&tries| pause(tries)).any(|_| test()));
}
