//! A match between settings of our engine, or other programs.

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use avalanche_matches::{Conditions, Player, UciPlayer};
use avalanche_uci::Program;

use crate::{
    files,
    player::{OurPlayer, Settings},
    shard::{self, ShardWriter},
};

#[derive(clap::Args)]
#[command(after_help = "\
A player is our engine or another program:
  default                          the engine as it is built
  network=new.bin,level=7          with settings: network, endings, level, elo, threads, hash, or any search constant
  constants=tuned.txt              with the constants that `tune` found
  'uci:./old/avalanche-chess uci'  a command that speaks UCI

A level or an Elo still stops at --tc, so give it room: --tc 10000000nodes.

Examples:
  avalanche-lab match network=new.bin default --sprt 0,10
  avalanche-lab match default 'uci:./rival' --tc 10ms --second-tc 80ms --games 200 --pgn games.pgn")]
pub struct Options {
    /// The player whose score is given
    first: String,
    /// Its opponent
    second: String,
    #[command(flatten)]
    conditions: Conditions,
    /// Also adjudicate by the endgame tables in this folder. The players have only those of their settings
    #[arg(long, value_name = "DIR", requires = "adjudicate")]
    endings: Option<PathBuf>,
    /// Also keep the games as shards in this folder
    #[arg(long, value_name = "DIR")]
    shards: Option<PathBuf>,
}

/// A player as the command line names it.
enum PlayerSpec {
    Ours(Box<Settings>),
    Uci(Program),
}

impl PlayerSpec {
    fn parse(text: &str) -> Result<PlayerSpec> {
        Ok(match text.strip_prefix("uci:") {
            Some(command) => PlayerSpec::Uci(Program::of_command(command)?),
            None => PlayerSpec::Ours(Box::new(Settings::parse(text)?)),
        })
    }

    /// Whether its games are fit to train on.
    fn is_ours_at_full_strength(&self) -> bool {
        matches!(self, PlayerSpec::Ours(settings) if settings.elo.is_none())
    }

    fn start(&self, timeout: Duration) -> Result<Box<dyn Player>> {
        Ok(match self {
            PlayerSpec::Ours(settings) => Box::new(OurPlayer::new(settings)?),
            PlayerSpec::Uci(program) => Box::new(UciPlayer::start(program, timeout)?),
        })
    }
}

pub fn run(options: &Options) -> Result<()> {
    let specs = [PlayerSpec::parse(&options.first)?, PlayerSpec::parse(&options.second)?];
    ensure!(
        options.shards.is_none() || specs.iter().all(PlayerSpec::is_ours_at_full_strength),
        "--shards needs our own engine at full strength on both sides"
    );
    let tables = files::endgame_tables(options.endings.as_deref())?;
    let shards = ShardWriter::new(options.shards.as_deref())?;
    options.conditions.play(
        [&options.first, &options.second],
        |player, timeout| specs[player].start(timeout),
        &tables,
        |pair| shards.keep(shard::fit_to_train_on(pair)),
    )?;
    shards.finish()
}
