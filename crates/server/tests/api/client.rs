//! A blocking client that keeps its cookie, as a browser does. The program's tests and benchmarks use it too.

#![allow(dead_code, reason = "each user needs a part of it")]

use std::{
    io::{BufRead, BufReader},
    net::TcpStream,
    sync::{Arc, Mutex},
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket, client::IntoClientRequest, protocol::WebSocketConfig};
use ureq::{Agent, http};

pub const PASSWORD: &str = "correct horse";
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub cookie: Arc<Mutex<Option<String>>>,
    agent: Agent,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: http::HeaderMap,
    pub bytes: Vec<u8>,
}

/// A client with a token.
#[derive(Clone)]
pub struct Seat {
    pub client: Client,
    pub id: String,
    pub token: String,
}

/// A client with an account's token.
#[derive(Clone)]
pub struct Member {
    pub client: Client,
    pub name: String,
    pub token: String,
}

/// A tournament, and its organiser.
#[derive(Clone)]
pub struct Event {
    pub organiser: Member,
    pub path: String,
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Client {
    pub fn new(url: &str) -> Client {
        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            // As in a browser. Among thousands of open connections, finding a port for a new one takes milliseconds.
            .max_idle_age(PATIENCE)
            .timeout_recv_response(Some(PATIENCE));
        let agent = config.input_buffer_size(16 << 10).output_buffer_size(16 << 10).build().into();
        Client { url: url.into(), cookie: Arc::default(), agent }
    }

    /// The same visitor at another address.
    pub fn at(&self, url: &str) -> Client {
        Client { cookie: Arc::clone(&self.cookie), ..Client::new(url) }
    }

    /// Fails only if no answer comes.
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Reply, ureq::Error> {
        let mut request = http::Request::builder().method(method).uri(format!("{}{path}", self.url));
        if let Some(cookie) = &*self.cookie.lock().unwrap() {
            request = request.header("cookie", cookie);
        }
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = match method {
            "POST" | "PUT" => self.agent.run(request.body(body)?),
            _ => self.agent.run(request.body(())?),
        };
        let (head, body) = response?.into_parts();
        for line in head.headers.get_all("set-cookie") {
            let (pair, mut jar) =
                (line.to_str().unwrap().split(';').next().unwrap(), self.cookie.lock().unwrap());
            let is_other = |old: &&str| old.split('=').next() != pair.split('=').next();
            *jar = Some(
                jar.iter()
                    .flat_map(|jar| jar.split("; "))
                    .filter(is_other)
                    .chain([pair])
                    .collect::<Vec<_>>()
                    .join("; "),
            );
        }
        let bytes = body.into_with_config().limit(u64::MAX).read_to_vec()?;
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, bytes })
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        self.try_send(method, path, headers, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], b"")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, &[], body.to_string().as_bytes())
    }

    pub fn put(&self, path: &str, body: Value) -> Reply {
        self.send("PUT", path, &[], body.to_string().as_bytes())
    }

    pub fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, &[], b"")
    }

    pub fn create(&self, request: Value) -> Seat {
        self.seat(&self.post("/api/games", request).json(201))
    }

    pub fn join(&self, id: &str) -> Seat {
        self.seat(&self.post(&format!("/api/games/{id}/join"), json!({})).json(200))
    }

    pub fn seat(&self, seated: &Value) -> Seat {
        let text = |name: &str| seated[name].as_str().unwrap().into();
        Seat { client: self.clone(), id: text("id"), token: text("token") }
    }

    pub fn sign_up(&self, name: &str) -> Member {
        self.member(&self.post("/api/accounts", json!({ "name": name, "password": PASSWORD })).json(201))
    }

    pub fn try_sign_in(&self, name: &str, password: &str) -> Reply {
        self.post("/api/sessions", json!({ "name": name, "password": password }))
    }

    pub fn sign_in(&self, name: &str) -> Member {
        self.member(&self.try_sign_in(name, PASSWORD).json(200))
    }

    fn member(&self, session: &Value) -> Member {
        let text = |name: &str| session[name].as_str().unwrap().into();
        Member { client: self.clone(), name: text("name"), token: text("token") }
    }

    /// The ids in My games.
    pub fn listed(&self, query: &str) -> Vec<String> {
        let list = self.get(&format!("/internal/my-games{query}")).json(200);
        list["games"].as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap().into()).collect()
    }

    /// Fails with the status of a refusal.
    pub fn socket(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Socket, u16> {
        let address = self.url.trim_start_matches("http://");
        let mut request = format!("ws://{address}{path}").into_client_request().unwrap();
        let cookie = self.cookie.lock().unwrap().clone();
        for (name, value) in headers.iter().copied().chain(cookie.as_deref().map(|cookie| ("cookie", cookie)))
        {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(4096);
        match tungstenite::client::client_with_config(request, stream, Some(config)) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(refusal))) => {
                Err(refusal.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub fn page_socket(&self, id: &str) -> Socket {
        self.socket(&format!("/internal/games/{id}/live"), &[]).unwrap()
    }
}

impl Reply {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        serde_json::from_slice(&self.bytes).unwrap()
    }

    /// The results in a stream, without the empty lines that keep it alive.
    pub fn results(&self) -> Vec<Value> {
        self.text()
            .lines()
            .filter(|line| !line.is_empty())
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, cause: &str) {
        assert!(self.json(status)["error"].as_str().unwrap().contains(cause), "{}", self.text());
    }
}

impl Seat {
    /// The same seat at another address.
    pub fn at(&self, url: &str) -> Seat {
        Seat { client: self.client.at(url), ..self.clone() }
    }

    pub fn try_send(&self, method: &str, path: &str, body: &Value) -> Result<Reply, ureq::Error> {
        let bearer = format!("Bearer {}", self.token);
        self.client.try_send(method, path, &[("authorization", &bearer)], body.to_string().as_bytes())
    }

    /// Sends to a route under `/api/games/{id}/`.
    pub fn send(&self, method: &str, route: &str, body: Value) -> Reply {
        self.try_send(method, &format!("/api/games/{}/{route}", self.id), &body).unwrap()
    }

    /// Sends to a route under `/internal/games/{id}/`.
    pub fn internal(&self, method: &str, route: &str) -> Reply {
        self.try_send(method, &format!("/internal/games/{}/{route}", self.id), &json!({})).unwrap()
    }

    pub fn act(&self, route: &str) -> Reply {
        self.send("POST", route, json!({}))
    }

    pub fn play(&self, ply: usize, turn: &str) -> Reply {
        self.send("POST", "turns", json!({ "ply": ply, "turn": turn }))
    }

    pub fn game(&self) -> Value {
        self.client.get(&format!("/api/games/{}", self.id)).json(200)
    }

    /// Waits until the game passes a test.
    pub fn game_when(&self, test: impl Fn(&Value) -> bool) -> Value {
        let mut game = self.game();
        while !test(&game) {
            let next =
                self.client.get(&format!("/api/games/{}?after={}", self.id, game["revision"])).json(200);
            assert_ne!(next["revision"], game["revision"], "nothing happened to {game}");
            game = next;
        }
        game
    }
}

impl Member {
    /// The same session at another address.
    pub fn at(&self, url: &str) -> Member {
        Member { client: self.client.at(url), ..self.clone() }
    }

    pub fn seat(&self, game: &str) -> Seat {
        Seat { client: self.client.clone(), id: game.into(), token: self.token.clone() }
    }

    pub fn send(&self, method: &str, path: &str, body: Value) -> Reply {
        self.seat("").try_send(method, path, &body).unwrap()
    }

    pub fn get(&self, path: &str) -> Value {
        self.send("GET", path, json!({})).json(200)
    }

    /// For a route that answers with nothing.
    #[track_caller]
    pub fn change(&self, method: &str, path: &str, body: Value) {
        let reply = self.send(method, path, body);
        assert_eq!(reply.status, 204, "{}", reply.text());
    }

    pub fn player(&self) -> Value {
        self.client.get(&format!("/api/players/{}", self.name)).json(200)
    }

    /// Gives its id.
    pub fn challenge(&self, terms: Value) -> String {
        self.send("POST", "/api/challenges", terms).json(201)["id"].as_str().unwrap().into()
    }

    pub fn accept(&self, challenge: &str) -> Reply {
        self.send("POST", &format!("/api/challenges/{challenge}/accept"), json!({}))
    }

    /// This one's seat and the other's, in a game that the other accepts.
    pub fn against(&self, other: &Member, terms: Value) -> [Seat; 2] {
        let game = other.accept(&self.challenge(terms)).json(200);
        [self, other].map(|member| member.seat(game["game"].as_str().unwrap()))
    }

    /// A tournament that these have joined.
    pub fn organise(&self, mut regulations: Value, players: &[&Member]) -> Event {
        regulations["name"] = regulations.get("name").cloned().unwrap_or("Cup".into());
        let id = self.send("POST", "/api/tournaments", regulations).json(201)["id"].take();
        let event =
            Event { organiser: self.clone(), path: format!("/api/tournaments/{}", id.as_str().unwrap()) };
        players.iter().for_each(|player| drop(event.act(player, "join").json(200)));
        event
    }

    /// Its stream, less the pings.
    pub fn events(&self) -> impl Iterator<Item = Value> + use<> {
        let request = self.client.agent.get(format!("{}/api/events", self.client.url));
        let answer = request.header("authorization", format!("Bearer {}", self.token)).call().unwrap();
        let lines = BufReader::new(answer.into_body().into_reader()).lines().map_while(Result::ok);
        let mut pings = 0;
        lines.map(|line| serde_json::from_str::<Value>(&line).unwrap()).filter(move |event| {
            pings = if event["type"] == "ping" { pings + 1 } else { 0 };
            assert!(pings < 4, "nothing came");
            pings == 0
        })
    }
}

impl Event {
    pub fn id(&self) -> &str {
        self.path.rsplit('/').next().unwrap()
    }

    pub fn act(&self, member: &Member, route: &str) -> Reply {
        member.send("POST", &format!("{}/{route}", self.path), json!({}))
    }

    pub fn start(&self) -> Value {
        self.act(&self.organiser, "start").json(200)
    }

    pub fn rule(&self, ruling: Value) -> Reply {
        self.organiser.send("POST", &format!("{}/rulings", self.path), ruling)
    }

    pub fn get(&self, route: &str) -> Reply {
        self.organiser.client.get(&format!("{}{route}", self.path))
    }

    /// Waits until it passes a test.
    #[track_caller]
    pub fn when(&self, test: impl Fn(&Value) -> bool) -> Value {
        let look = |tries| {
            std::thread::sleep(Duration::from_millis(if tries == 0 { 0 } else { 20 }));
            self.get("").json(200)
        };
        (0..3000).map(look).find(test).unwrap_or_else(|| panic!("nothing came of {}", look(0)))
    }
}

impl Socket {
    /// The text of the next event of this type.
    pub fn next_text(&mut self, kind: &str) -> String {
        let (start, mut pings) = (format!(r#"{{"type":"{kind}""#), 0);
        while pings < 3 {
            match self.0.read().unwrap() {
                Message::Text(text) if text.starts_with(&start) => return text.as_str().into(),
                message => pings += usize::from(message.is_ping()),
            }
        }
        panic!("no {kind} came");
    }

    pub fn next(&mut self, kind: &str) -> Value {
        serde_json::from_str(&self.next_text(kind)).unwrap()
    }

    /// The first event of this type that passes a test.
    pub fn next_when(&mut self, kind: &str, test: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.next(kind)).find(test).unwrap()
    }
}
