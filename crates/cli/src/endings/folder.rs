//! Where the endgame tables are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use avalanche_endings::{Material, Refusal, Tables};
use clap::Args;

use crate::{data_folder, output};

const VARIABLE: &str = "AVALANCHE_ENDINGS";

fn usual() -> Option<PathBuf> {
    Some(data_folder::usual()?.join(avalanche_endings::FOLDER))
}

fn unreadable(path: &Path) -> String {
    format!("cannot read the endgame tables in {}", path.display())
}

/// The folder that an `endings` command works on.
#[derive(Args)]
pub struct Folder {
    /// The folder of the tables [default: avalanche-chess/endings in your user's data folder]
    #[arg(long, value_name = "DIR", env = VARIABLE, hide_env_values = true)]
    dir: Option<PathBuf>,
}

impl Folder {
    pub fn path(&self) -> Result<PathBuf> {
        self.dir.clone().or_else(usual).context("this user has no data folder: name one with --dir")
    }

    pub fn tables(&self) -> Result<Tables> {
        let path = self.path()?;
        Tables::default().reopen(&path).with_context(|| unreadable(&path))
    }
}

/// The tables that a command's engine uses.
#[derive(Args)]
pub struct EngineTables {
    /// Use the endgame tables in this folder [default: those that `endings build` has made]
    #[arg(long, value_name = "DIR", env = VARIABLE, hide_env_values = true)]
    endings: Option<PathBuf>,
}

impl EngineTables {
    pub fn open(&self) -> Result<Tables> {
        match (&self.endings, usual()) {
            (Some(named), _) => Tables::open(named).with_context(|| unreadable(named)),
            (None, Some(usual)) => Tables::default().reopen(&usual).with_context(|| unreadable(&usual)),
            (None, None) => Ok(Tables::default()),
        }
    }
}

/// The command that makes a table in a folder.
pub fn build_command(material: Material, folder: Option<&Path>) -> String {
    match folder.filter(|&folder| Some(folder) != usual().as_deref()) {
        Some(folder) => format!("`endings build {material} --dir \"{}\"`", folder.display()),
        None => format!("`endings build {material}`"),
    }
}

pub fn with_remedy(refusal: &Refusal) -> String {
    let folder = Path::new(&*refusal.place).parent();
    format!("{refusal}; {} makes it again", build_command(refusal.material, folder))
}

/// Names the tables that an engine wanted, and did without.
pub fn warn_of_refused(tables: &Tables) {
    tables.refused_so_far().for_each(|refusal| output::warning(with_remedy(refusal)));
}
