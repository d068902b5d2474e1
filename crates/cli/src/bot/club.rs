//! A server's public API, as a bot uses it.

use std::{
    io::{BufRead, BufReader},
    time::Duration,
};

use avalanche_app::live::TimeControl;
use avalanche_server::{PublicUrl, raw::http_client};
use serde::Deserialize;
use serde_json::Value;
use ureq::{Agent, Body, http};

use crate::output;

/// The stream has a line every 15 seconds.
const SILENCE: Duration = Duration::from_secs(40);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    Game {
        color: String,
        game: Box<Game>,
    },
    Challenges {
        challenges: Vec<Challenge>,
        invitations: Vec<Tournament>,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Game {
    pub id: String,
    pub variant: String,
    pub start_fen: String,
    pub turns: Vec<String>,
    pub side: String,
    pub revision: u64,
    pub clock: Option<Clock>,
    pub first_turn_ms: Option<u64>,
    pub offers: Offers<String>,
    pub offer_ids: Offers<u64>,
    pub ending: Option<Ending>,
    pub tournament: Option<Tournament>,
}

#[derive(Deserialize)]
pub struct Tournament {
    pub id: String,
    pub name: String,
}

#[derive(Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    pub remaining: Remaining,
    pub running: Option<String>,
}

#[derive(Deserialize)]
pub struct Remaining {
    pub white: u64,
    pub black: u64,
}

#[derive(Deserialize)]
pub struct Offers<T> {
    pub takeback: Option<T>,
    pub rematch: Option<T>,
}

#[derive(Deserialize)]
pub struct Ending {
    pub title: String,
}

#[derive(Deserialize)]
pub struct Challenge {
    pub id: String,
    pub from: String,
    pub to: Option<String>,
    pub variant: String,
    clock: Option<TimeControl>,
}

impl Game {
    pub fn is_live(&self) -> bool {
        self.clock.as_ref().is_some_and(|clock| clock.control.is_live())
    }
}

impl Challenge {
    pub fn is_live(&self) -> bool {
        self.clock.is_some_and(TimeControl::is_live)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the server refused: {cause}")]
    Refused { status: u16, cause: String },
    #[error("the server does not answer ({0})")]
    Unanswered(String),
}

impl Failure {
    pub fn may_pass(&self) -> bool {
        matches!(self, Failure::Unanswered(_) | Failure::Refused { status: 429 | 500.., .. })
    }

    fn unanswered(cause: impl ToString) -> Failure {
        Failure::Unanswered(cause.to_string())
    }
}

#[derive(Clone)]
pub struct Club {
    url: String,
    pub token: String,
    agent: Agent,
}

impl Club {
    pub fn new(url: &PublicUrl) -> Club {
        let config =
            http_client().max_redirects(0).timeout_connect(Some(SILENCE)).timeout_per_read(Some(SILENCE));
        Club {
            url: url.to_string(),
            token: String::new(),
            agent: config.user_agent("avalanche-chess bot").build().into(),
        }
    }

    /// `route` follows `/api/`.
    pub fn ask(&self, method: &str, route: &str, body: &Value) -> Result<Value, Failure> {
        serde_json::from_reader(self.send(method, route, body)?.into_reader()).map_err(Failure::unanswered)
    }

    /// For what may have been overtaken, as a challenge that is withdrawn.
    pub fn try_to(&self, method: &str, route: &str) -> Option<Value> {
        match self.ask(method, route, &Value::Null) {
            Err(Failure::Refused { status: 404 | 409, .. }) => None,
            answer => answer.inspect_err(|failure| output::warning(failure)).ok(),
        }
    }

    /// Hands on each event of the account's stream, and gives why it ended.
    pub fn follow(&self, mut handle: impl FnMut(Event)) -> Failure {
        let mut read = || {
            for line in BufReader::new(self.send("GET", "events", &Value::Null)?.into_reader()).lines() {
                handle(
                    serde_json::from_str(&line.map_err(Failure::unanswered)?).map_err(Failure::unanswered)?,
                );
            }
            Ok(())
        };
        read().err().unwrap_or_else(|| Failure::unanswered("its stream has ended"))
    }

    fn send(&self, method: &str, route: &str, body: &Value) -> Result<Body, Failure> {
        let request = http::Request::builder().method(method).uri(format!("{}/api/{route}", self.url));
        let request = request.header("Authorization", format!("Bearer {}", self.token));
        let answer = match method {
            "POST" if body.is_null() => request.body("").map(|request| self.agent.run(request)),
            "POST" => request.body(body.to_string()).map(|request| self.agent.run(request)),
            _ => request.body(()).map(|request| self.agent.run(request)),
        };
        let (head, body) = answer.map_err(Failure::unanswered)?.map_err(Failure::unanswered)?.into_parts();
        if head.status.is_success() {
            return Ok(body);
        }
        let refusal: Value = serde_json::from_reader(body.into_reader()).unwrap_or_default();
        let cause = refusal["error"].as_str().map_or_else(|| head.status.to_string(), Into::into);
        Err(Failure::Refused { status: head.status.as_u16(), cause })
    }
}
