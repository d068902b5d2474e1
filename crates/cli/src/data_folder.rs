//! Where a server keeps its games.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

#[derive(Args, Default)]
pub struct DataFolder {
    /// The folder that holds the games [default: avalanche-chess in your user's data folder]
    #[arg(long = "data", value_name = "DIR", global = true)]
    path: Option<PathBuf>,
}

impl DataFolder {
    pub fn resolve(self) -> Result<PathBuf> {
        self.path.or_else(usual).context("this user has no data folder: name one with `serve --data DIR`")
    }
}

pub fn usual() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.data_local_dir().join("avalanche-chess"))
}
