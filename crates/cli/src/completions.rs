//! `completions`: a script with which a shell completes the commands and their options.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use crate::output;

/// Print the script that makes a shell complete these commands
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(avalanche-chess completions bash)
  avalanche-chess completions fish | source")]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: clap::Command) -> Result<()> {
        let name = program.get_name().to_owned();
        // Given a hyphen, the generator's script for Bash completes nothing after a command.
        let stand_in = if self.shell == Shell::Bash { name.replace('-', "_") } else { name.clone() };
        // It panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, &stand_in, &mut script);
        let script = String::from_utf8(script)?.replace(&format!(" {stand_in}\n"), &format!(" {name}\n"));
        Ok(output::stdout().write_all(script.as_bytes())?)
    }
}
