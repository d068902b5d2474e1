//! A bot that takes the free seat of an invitation, and plays random turns that do not lose at once.
//!
//! `cargo run -p avalanche-server --example bot -- http://127.0.0.1:1977/game/ID`

use std::error::Error;

use serde_json::{Value, json};
use ureq::Agent;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Result<()> {
    let link = std::env::args().nth(1).ok_or("give the link of an invitation")?;
    println!("{}", play(&link)?);
    Ok(())
}

/// Plays to the end, and returns how the game ended.
pub fn play(link: &str) -> Result<String> {
    let agent: Agent = Agent::config_builder().proxy(None).build().into();
    let url = link.replace("/game/", "/api/games/");
    let seat = read(agent.post(format!("{url}/join")).send(json!({ "name": "Bot" }).to_string()))?;
    let bearer = format!("Bearer {}", seat["token"].as_str().ok_or("no token")?);
    let get = |rest: &str| read(agent.get(format!("{url}{rest}")).header("Authorization", &bearer).call());

    let mut game = get("")?;
    while game["status"] != "over" {
        if game["side"] == seat["color"] {
            let legal = get("/legal-turns")?;
            let turn = json!({ "ply": legal["ply"], "revision": legal["revision"], "turn": choose(&legal) });
            let sent =
                agent.post(format!("{url}/turns")).header("Authorization", &bearer).send(turn.to_string());
            // 409 means that the game has moved on meanwhile, as after a resignation.
            if !matches!(sent, Err(ureq::Error::StatusCode(409))) {
                sent?;
            }
        }
        // This waits until the game changes.
        game = get(&format!("?after={}", game["revision"]))?;
    }
    Ok(game["ending"]["title"].as_str().ok_or("no ending")?.into())
}

fn choose(legal: &Value) -> &str {
    let list = |name: &str| legal[name].as_array().map_or(&[][..], Vec::as_slice);
    let safe: Vec<&Value> = list("turns").iter().filter(|turn| !list("losing").contains(turn)).collect();
    fastrand::choice(safe).or(list("turns").first()).and_then(Value::as_str).unwrap_or_default()
}

fn read(response: std::result::Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Result<Value> {
    Ok(serde_json::from_str(&response?.body_mut().read_to_string()?)?)
}
