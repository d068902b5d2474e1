//! A bot's account, and the password that is kept for it.

use std::{fs, io::Write, path::PathBuf};

use anyhow::{Context, Result, bail};
use avalanche_server::{
    PublicUrl,
    raw::{create_private_file, new_token},
};
use serde_json::json;

use super::club::{Club, Failure};
use crate::{data_folder, output};

/// Reads the file, or makes it. Each server gets a password of its own.
pub fn password(file: Option<PathBuf>, url: &PublicUrl, name: &str) -> Result<String> {
    let stem = format!("{name} {url}").to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
    let usual = || Some(data_folder::usual()?.join("bots").join(stem + ".password"));
    let file =
        file.or_else(usual).context("this user has no data folder: name a file with --password-file")?;
    if !file.exists() {
        let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
        (folder.and_then(|()| writeln!(create_private_file(&file)?, "{}", new_token())))
            .with_context(|| format!("cannot write {}", file.display()))?;
        output::note(format_args!("The bot's password is in {}.", file.display()));
    }
    let text = fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
    Ok(text.trim_start_matches('\u{feff}').trim().into())
}

/// Signs up if the name is free. It also gives the name as the server spells it.
pub fn sign_in(url: &PublicUrl, name: &str, password: &str) -> Result<(Club, String)> {
    let (mut club, credentials) =
        (Club::new(url), json!({ "name": name, "password": password, "bot": true }));
    let session = match club.ask("POST", "sessions", &credentials) {
        Err(Failure::Refused { status: 401, .. }) => club.ask("POST", "accounts", &credentials),
        session => session,
    };
    let session = match session {
        Err(Failure::Refused { status: 409, cause }) => {
            bail!("{cause}: choose another, or give that account's password with --password-file")
        }
        session => session.with_context(|| format!("cannot sign in at {url}"))?,
    };
    let text =
        |field: &str| session[field].as_str().map(String::from).context("that is no Avalanche chess server");
    club.token = text("token")?;
    if session["bot"] != true {
        club.try_to("DELETE", "sessions");
        bail!("{name} is a person's account, and no engine may play for it");
    }
    Ok((club, text("name")?))
}
