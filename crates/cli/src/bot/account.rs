//! A bot's account, and the password that is kept for it.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use avalanche_server::{
    PublicUrl,
    raw::{create_private_file, new_token},
};
use serde_json::json;

use super::club::{Club, Failure};
use crate::{data_folder, output};

/// Each server gets a password of its own.
pub fn password_file(given: Option<PathBuf>, url: &PublicUrl, name: &str) -> Result<PathBuf> {
    let stem = format!("{name} {url}").to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
    let usual = || Some(data_folder::usual()?.join("bots").join(stem + ".password"));
    given.or_else(usual).context("this user has no data folder: name a file with --password-file")
}

/// Signs up if the name is free. It also gives the name as the server spells it.
pub fn sign_in(url: &PublicUrl, name: &str, file: &Path) -> Result<(Club, String)> {
    // It is written first, so that no account is made whose password is lost.
    let is_new = !file.exists();
    if is_new {
        let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
        (folder.and_then(|()| writeln!(create_private_file(file)?, "{}", new_token())))
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let credentials =
        json!({ "name": name, "password": encoding_rs::UTF_8.decode(&bytes).0.trim(), "bot": true });
    let mut club = Club::new(url);
    let session = match club.ask("POST", "sessions", &credentials) {
        Err(Failure::Refused { status: 401, .. }) => club.ask("POST", "accounts", &credentials),
        session => session,
    };
    match &session {
        Ok(_) if is_new => output::note(format_args!("The bot's password is in {}.", file.display())),
        Err(Failure::Refused { status: 400..500, .. }) if is_new => drop(fs::remove_file(file)),
        _ => {}
    }
    let session = match session {
        Err(Failure::Refused { status: 409, cause }) => {
            bail!("{cause}: if it is your bot's, put its password in {}", file.display())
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
