//! A bot's entries to tournaments. Their games come as any others do.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::club::{Club, Tournament};
use crate::output;

pub fn join(club: &Club, link: &str) -> Result<()> {
    let id = link.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    ensure!(
        !id.is_empty() && id.chars().all(|letter| letter.is_ascii_alphanumeric()),
        "{link} is no tournament's link"
    );
    let joined = club.ask("POST", &format!("tournaments/{id}/join"), &Value::Null);
    let joined = joined.with_context(|| format!("cannot join {link}"))?;
    output::note(format_args!("Joined the tournament {}.", joined["name"].as_str().unwrap_or(id)));
    Ok(())
}

/// Their games cannot be declined, so it is in no more live tournaments than it plays live games at once.
pub fn answer(club: &Club, invitations: &[Tournament], most: usize) {
    let Some(list) = invitations.first().and_then(|_| club.try_to("GET", "tournaments")) else { return };
    let listed = list["tournaments"].as_array().into_iter().flatten();
    let live: Vec<&str> = listed
        .filter(|one| one["mine"] == true && one["status"] != "over" && one["clock"]["initial"].is_number())
        .filter_map(|one| one["id"].as_str())
        .collect();
    let mut entered =
        live.iter().filter(|&&id| invitations.iter().all(|invitation| invitation.id != id)).count();
    for Tournament { id, name } in invitations.iter().rev() {
        let is_live = live.contains(&id.as_str());
        if (!is_live || entered < most) && join(club, id).is_ok() {
            entered += usize::from(is_live);
        } else if club.try_to("POST", &format!("tournaments/{id}/withdraw")).is_some() {
            output::note(format_args!("An invitation to {name} is declined."));
        }
    }
}
