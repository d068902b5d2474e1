//! Where a server keeps its games, and the program its endgame tables.

use std::path::PathBuf;

#[cfg(feature = "app")]
#[derive(clap::Args, Default)]
pub struct DataFolder {
    /// The folder that holds the games and accounts [default: avalanche-chess in your user's data folder]
    #[arg(long = "data", value_name = "DIR", global = true)]
    path: Option<PathBuf>,
}

#[cfg(feature = "app")]
impl DataFolder {
    pub fn resolve(self) -> anyhow::Result<PathBuf> {
        let path = self.path.or_else(usual);
        path.ok_or_else(|| anyhow::anyhow!("this user has no data folder: name one with `serve --data DIR`"))
    }
}

pub fn usual() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.data_local_dir().join("avalanche-chess"))
}
