//! `match`: two UCI engines against each other.

use anyhow::Result;
use avalanche_endings::Tables;
use avalanche_matches::{Conditions, UciPlayer};
use avalanche_uci::{Program, Setting};
use clap::Args;

/// Play two UCI engines against each other, for a score and an Elo
#[derive(Args)]
#[command(mut_arg("tc", |tc| tc.default_value("100ms")))]
#[command(mut_arg("variant", |variant| variant.default_value("standard").help("The variant to play")))]
#[command(after_help = "\
Each opening is played twice, with the colours swapped. An engine that quits, stays silent or plays
an illegal turn forfeits that game, and is started again for the next.

Examples:
  avalanche-chess match \"python3 bot.py\" --second-option \"Skill Level=2\" --games 20 --pgn games.pgn
  avalanche-chess match ./new ./old --tc 10+0.1 --sprt 0,10 --option Hash=64")]
pub struct Match {
    /// The command of the engine whose score is given
    first: String,

    /// The command of its opponent [default: our engine]
    second: Option<String>,

    /// A UCI option of both engines; give it once for each
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<Setting>,

    /// A UCI option of the first engine
    #[arg(long, value_name = "NAME=VALUE")]
    first_option: Vec<Setting>,

    /// A UCI option of the second engine
    #[arg(long, value_name = "NAME=VALUE")]
    second_option: Vec<Setting>,

    #[command(flatten)]
    conditions: Conditions,
}

impl Match {
    pub fn run(self) -> Result<()> {
        let (first_name, first) = self.engine(Some(&self.first), &self.first_option)?;
        let (second_name, second) = self.engine(self.second.as_deref(), &self.second_option)?;
        let programs = [first, second];
        self.conditions.play(
            [&first_name, &second_name],
            |player, timeout| Ok(Box::new(UciPlayer::start(&programs[player], timeout)?)),
            &Tables::default(),
            |_| Ok(()),
        )
    }

    /// Its name has its own options, since they may be all that tells it from the other.
    fn engine(&self, command: Option<&str>, own: &[Setting]) -> Result<(String, Program)> {
        let mut program = command.map_or_else(Program::own, Program::of_command)?;
        program.options = [&self.option, own].concat();
        let options: String = own.iter().map(|setting| format!(", {setting}")).collect();
        Ok((format!("{}{options}", command.unwrap_or("avalanche-chess")), program))
    }
}
