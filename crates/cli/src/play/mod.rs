//! `play`: a game in the terminal.

mod describe;
mod draft;
mod keyboard;
mod players;
mod request;
mod save;
mod screen;
mod session;
mod thinker;

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use avalanche_app::{
    fair,
    live::{LiveGame, Strength, shuffled_start},
};
use avalanche_engine::{Elo, Level};
use avalanche_records::Encoding;
use avalanche_rules::{Color, Game};
use clap::{Parser, ValueEnum};
use fastrand::Rng;

use self::{
    draft::Draft, keyboard::Keyboard, players::EngineSeat, save::SaveFile, screen::Screen, session::Session,
    thinker::Thinker,
};
use crate::{
    endings::{self, EngineTables},
    output,
    position::PositionArguments,
    search,
};

/// Play in the terminal, against the engine or a friend
#[derive(Parser)]
#[command(after_help = "\
Type a whole turn (e4/f6), or its move (e4) and then its push (f6). Type help during the game for
undo, hint, save and the rest. The 960 variants start from a random array.

Examples:
  avalanche-chess play
  avalanche-chess play --color black --level 8 --time 5s
  avalanche-chess play --two-players --variant balanced-960 --save game.pgn
  avalanche-chess play --resume game.pgn")]
pub struct Play {
    /// Your side [default: the side to move]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,

    /// The engine's strength, from 1 (for a beginner) to 8 (full strength) [default: 3]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<Level>,

    /// Its strength on a finer scale, from 300 to 2800, on which level 4 is 1500
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "level")]
    elo: Option<Elo>,

    /// Begin from a fair start: two moves of the standard game, drawn by lot, that leave it level
    #[arg(long, conflicts_with_all = ["fen", "moves", "resume"])]
    fair: bool,

    /// Two people play at this keyboard
    #[arg(long, conflicts_with_all = ["color", "level", "elo"])]
    two_players: bool,

    /// How long the engine thinks for a hint, and for a turn at level 8 [default: 1s]
    #[arg(long, value_parser = search::time)]
    time: Option<Duration>,

    /// Think on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::threads())]
    threads: usize,

    #[command(flatten)]
    tables: EngineTables,

    /// Keep the game in this new file, as PGN, after every turn
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Go on with the game in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    resume: Option<PathBuf>,

    /// That file's encoding, such as utf-8, latin-1 or windows-1251 [default: guessed]
    #[arg(long, value_name = "NAME", requires = "resume")]
    encoding: Option<Encoding>,

    /// Draw the pieces of a coloured board as letters, for a font with no chess symbols
    #[arg(long)]
    letters: bool,

    /// Fix what is random: your side, a 960 start, the engine's openings, and its errors below full strength
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    position: PositionArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

impl Default for Play {
    fn default() -> Play {
        Play::parse_from(["play"])
    }
}

impl Play {
    pub fn run(self) -> Result<()> {
        let mut random = self.seed.map_or_else(Rng::new, Rng::with_seed);
        let (mut live, date, resumed) = match &self.resume {
            Some(path) => save::resume(path, self.position.variant, self.encoding)?,
            None => (players::unseated(self.game(&mut random)?), save::today(), None),
        };
        let engine = self.engine_seat(&live, &mut random);
        players::seat(&mut live, engine);
        let tables = self.tables.open()?;
        let session = Session {
            thinker: Thinker::new(self.threads, self.time, &tables, random.fork())?,
            file: self.file(save::pgn(&live, &date), resumed)?,
            screen: Screen::new(engine.map_or(Color::White, |(side, _)| !side), self.letters),
            keyboard: Keyboard::open(),
            draft: Draft::new(*live.game.position()),
            live,
            date,
            random,
        };
        session.run().inspect(|()| endings::warn_of_refused(&tables))
    }

    fn game(&self, random: &mut Rng) -> Result<Game> {
        let PositionArguments { variant, fen, moves } = &self.position;
        if self.fair {
            fair::expect_variant(*variant)?;
            return Ok(Game::new(fair::draw(random, 0)));
        }
        match shuffled_start(*variant, random).filter(|_| fen.is_none() && moves.is_none()) {
            Some(start) => Ok(Game::new(start)),
            None => self.position.game(),
        }
    }

    /// The arguments come first, then the seats that the game has.
    fn engine_seat(&self, live: &LiveGame, random: &mut Rng) -> EngineSeat {
        let asked = self.level.map(Strength::Level).or(self.elo.map(Strength::Elo));
        let seat = players::engine_seat(live, self.color.is_some() || asked.is_some());
        let (side, strength) = seat.filter(|_| !self.two_players)?;
        let side = match self.color {
            Some(Side::White) => Color::Black,
            Some(Side::Black) => Color::White,
            Some(Side::Random) => !Color::ALL[random.usize(..2)],
            None => side,
        };
        Some((side, asked.unwrap_or(strength)))
    }

    /// The file that follows the game, if any.
    fn file(&self, pgn: String, resumed: Option<SaveFile>) -> Result<Option<SaveFile>> {
        match (&self.save, &self.resume) {
            (Some(path), _) if !resumed.as_ref().is_some_and(|file| file.is_at(path)) => {
                ensure!(
                    !path.is_file(),
                    "{} exists already: choose another name, or use --resume alone to go on with its game",
                    path.display()
                );
                SaveFile::create(path, pgn).map(Some)
            }
            (None, Some(path)) if resumed.is_none() => {
                output::note(format_args!(
                    "{} was written elsewhere, so it is left as it is. Type save FILE to keep this game.",
                    path.display()
                ));
                Ok(None)
            }
            _ => Ok(resumed),
        }
    }
}
