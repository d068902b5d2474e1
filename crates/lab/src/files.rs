//! Files that are either whole or refused.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use avalanche_endings::Tables;

/// Writes under another name first, so that an interruption never leaves half a file.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let write = || {
        let mut file = File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&partial, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn refuse_to_replace(path: &Path) -> Result<()> {
    ensure!(!path.exists(), "{} exists already: remove it, or choose another --out", path.display());
    Ok(())
}

/// So that a long run does not fail only at its end.
pub fn check_writable(path: &Path) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let tried = File::create(&partial).and_then(|_| fs::remove_file(&partial));
    tried.with_context(|| format!("cannot write {}", path.display()))
}

/// Notes a run's settings in a file, or refuses to go on where an earlier run noted others.
pub fn keep_to_settings(path: &Path, settings: &str) -> Result<()> {
    match fs::read_to_string(path) {
        Ok(earlier) if earlier.trim() == settings => Ok(()),
        Ok(earlier) => {
            bail!("{} holds other settings ({earlier}, not {settings}): choose another --out", path.display())
        }
        Err(error) if error.kind() == ErrorKind::NotFound => write_whole(path, settings.as_bytes()),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create the folder {}", path.display()))
}

/// A kind of file: four letters, a version, the body's length and its CRC-32, then the body.
pub struct Format {
    pub name: &'static str,
    pub magic: [u8; 4],
    pub version: u32,
}

const HEADER_BYTES: usize = 16;

impl Format {
    pub fn write(&self, path: &Path, body: &[u8]) -> Result<()> {
        let numbers = [self.version, u32::try_from(body.len())?, crc32fast::hash(body)].map(u32::to_le_bytes);
        write_whole(path, &[&self.magic, numbers.as_flattened(), body].concat())
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let (name, file) = (self.name, path.display());
        let mut bytes = fs::read(path).with_context(|| format!("cannot read {file}"))?;
        ensure!(self.magic.iter().zip(&bytes).all(|(a, b)| a == b), "{file} is not a {name}");
        let ([_, version, length, checksum, ..], _) = bytes.as_chunks::<4>() else {
            bail!("{file} is a truncated {name}: it has only {} bytes", bytes.len());
        };
        let [version, length, checksum] = [*version, *length, *checksum].map(u32::from_le_bytes);
        ensure!(version == self.version, "{file} is a {name} of version {version}, not {}", self.version);
        bytes.drain(..HEADER_BYTES);
        ensure!(
            bytes.len() >= length as usize,
            "{file} is a truncated {name}: it has {} of {length} bytes",
            bytes.len()
        );
        ensure!(crc32fast::hash(&bytes) == checksum, "{file} is a damaged {name}: its checksum is wrong");
        Ok(bytes)
    }
}

/// The tables in a folder, all of them sound. With no folder there are none.
pub fn endgame_tables(folder: Option<&Path>) -> Result<Tables> {
    let Some(folder) = folder else { return Ok(Tables::default()) };
    let mut tables = Tables::open(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    if let Some(refusal) = tables.drop_refused().pop() {
        return Err(refusal.into());
    }
    ensure!(tables.most_men() > 0, "{} holds no endgame tables", folder.display());
    Ok(tables)
}
