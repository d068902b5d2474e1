//! The commands that run the server and its page.

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {}
    }
}

/// Whether this build has a page to open. Without one, no arguments means `play`.
pub fn has_page() -> bool {
    false
}

/// Starts the app on this computer, and opens it in the browser.
pub fn open() -> Result<()> {
    anyhow::bail!("this build has no page")
}
