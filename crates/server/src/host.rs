//! Takes the host's order to the server that has a data folder open, since games in play live in its memory.

use std::{error::Error, path::Path};

use serde_json::Value;

use crate::{Config, Server, order::Order, outbound, store::running_server};

/// Where no server runs, one is started on loopback for as long as this takes. Gives the lines of the answer.
pub fn give_order(data: &Path, order: &Order) -> Result<Vec<String>, Box<dyn Error + Send + Sync>> {
    let mut config = Config::new(data);
    config.listen.set_port(0);
    let _server = running_server(data)?.is_none().then(|| Server::start_with(&config, false)).transpose()?;
    let (url, key) = running_server(data)?.ok_or("the server has just stopped: try again")?;
    let agent: ureq::Agent = outbound::config().proxy(None).build().into();
    let request = agent.post(format!("{url}/internal/host")).header("Authorization", format!("Bearer {key}"));
    let answer =
        request.send(serde_json::to_vec(order)?).map_err(|error| format!("cannot reach {url}: {error}"))?;
    let answer: Value = serde_json::from_reader(answer.into_body().into_reader())?;
    match answer["error"].as_str() {
        Some(cause) => Err(cause.into()),
        None => Ok(serde_json::from_value(answer)?),
    }
}
