//! The file in which a game is kept. It is rewritten only while it holds just what was last written to it.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, anyhow, ensure};
use avalanche_app::live::{ENGINE_NAME, LiveGame, TERMINALS_ENGINE_NAME};
use avalanche_records::{Encoding, pgn_date};
use avalanche_rules::Variant;

use super::players;
use crate::{output, records};

pub struct SaveFile {
    path: PathBuf,
    contents: String,
}

impl SaveFile {
    /// Writes a file, replacing any that is there.
    pub fn create(path: &Path, contents: String) -> Result<SaveFile> {
        replace(path, &contents).with_context(|| format!("cannot save to {}", path.display()))?;
        Ok(SaveFile { path: path.into(), contents })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `path` names this file, and nothing else has changed it.
    pub fn is_at(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(&self.path).is_ok_and(|own| own == path))
            && holds(path, &self.contents)
    }

    pub fn update(&mut self, contents: String) -> Result<()> {
        if contents != self.contents {
            let is_ours = !self.path.exists() || holds(&self.path, &self.contents);
            ensure!(is_ours, "something else has changed {}, so it is left as it is", self.path.display());
            *self = SaveFile::create(&self.path, contents)?;
        }
        Ok(())
    }
}

fn holds(path: &Path, contents: &str) -> bool {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(contents.len() as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    path.is_file() && read().is_ok_and(|bytes| bytes == contents.as_bytes())
}

/// Writes beside the file and renames, so that a crash or a full disk leaves the old contents whole.
fn replace(path: &Path, contents: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let permissions = match fs::metadata(&path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        old => old.ok().map(|old| old.permissions()),
    };
    let spare = path.with_file_name(format!(".avalanche-{:016x}.tmp", fastrand::u64(..)));
    let write = |mut file: File| {
        file.write_all(contents.as_bytes())?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()
    };
    write(File::create_new(&spare)?).and_then(|()| fs::rename(&spare, &path)).inspect_err(|_| {
        let _ = fs::remove_file(&spare);
    })
}

/// A path as it is typed in the game, where no shell removes quotes or expands `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim_matches(['"', '\'']));
    path.strip_prefix("~")
        .ok()
        .and_then(|rest| Some(env::home_dir()?.join(rest)))
        .unwrap_or_else(|| path.into())
}

/// Reads a game and its date. Its file is kept up to date only if writing it again would lose nothing.
pub fn resume(
    path: &Path,
    variant: Variant,
    encoding: Option<Encoding>,
) -> Result<(LiveGame, String, Option<SaveFile>)> {
    let name = path.display();
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    let mut games = records::reader(file, (variant != Variant::STANDARD).then_some(variant), encoding);
    let reading = games.next().with_context(|| format!("{name} holds no game"))?;
    let reading = reading.map_err(|error| anyhow!("{name}: {error}"))?;
    ensure!(
        games.next().is_none(),
        "{name} holds more than one game: copy the one to play into a file of its own"
    );
    reading.warnings.iter().for_each(|warning| output::warning(format_args!("{name}: {warning}")));
    let mut live = LiveGame::resume(&reading.record);
    let engine = players::engine_seat(&live, false);
    players::seat(&mut live, engine);
    let date = reading.record.tags().get("Date").unwrap_or("????.??.??").to_owned();
    let ours = pgn(&live, &date);
    let contents =
        [ours.replace(TERMINALS_ENGINE_NAME, ENGINE_NAME), ours].into_iter().find(|pgn| holds(path, pgn));
    Ok((live, date, contents.map(|contents| SaveFile { path: path.into(), contents })))
}

pub fn today() -> String {
    pgn_date(SystemTime::now())
}

/// `date` is the day on which the game began, as PGN writes it.
pub fn pgn(live: &LiveGame, date: &str) -> String {
    let mut record = live.record();
    record.tags_mut().set("Date", date).expect("Date is a tag");
    if let Some((side, strength)) = live.engine() {
        let name = format!("{TERMINALS_ENGINE_NAME}{strength}");
        record.tags_mut().set(&side.to_string(), &name).expect("a colour is a tag");
    }
    record.to_string()
}
