//! The position that `show`, `analyse` and `solve` take: one that the arguments give, or one from a file's game.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use avalanche_records::{Encoding, Record};
use avalanche_rules::{Color, Game, Position, Variant};
use clap::{Args, value_parser};

use super::input::Input;
use crate::{
    output::{self, counted},
    position::PositionArguments,
};

#[derive(Args)]
#[command(next_help_heading = "Position")]
pub struct StudiedPosition {
    /// Take the position from a game in this file; - is standard input
    #[arg(conflicts_with = "fen")]
    file: Option<PathBuf>,

    /// Which of the file's games, from 1
    #[arg(long, value_name = "N", requires = "file", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,

    /// Stop before this move of the game: 12 is White's twelfth, and 12b is Black's [default: its end]
    #[arg(long, alias = "move", value_name = "MOVE", requires = "file", value_parser = MoveNumber::parse)]
    at: Option<MoveNumber>,

    /// The file's encoding, such as utf-8, latin-1 or windows-1251 [default: guessed]
    #[arg(long, value_name = "NAME", requires = "file")]
    encoding: Option<Encoding>,

    #[command(flatten)]
    position: PositionArguments,
}

#[derive(Clone, Copy, PartialEq)]
struct MoveNumber(u64, Color);

impl StudiedPosition {
    pub fn game(&self) -> Result<Game> {
        let Some(path) = &self.file else { return self.position.game() };
        let mut game = self.record(path)?.game();
        if let Some(at) = self.at {
            let [first, last] = [game.start(), game.position()].map(MoveNumber::of);
            let ply = game.positions().iter().position(|position| MoveNumber::of(position) == at);
            game.truncate(
                ply.with_context(|| format!("{at} is not in the game: it goes from {first} to {last}"))?,
            );
        }
        self.position.play_on(game)
    }

    pub fn variant(&self) -> Variant {
        self.position.variant
    }

    /// The FEN as it was typed, if it alone gives the position.
    pub fn lone_fen(&self) -> Option<&str> {
        self.position.fen.as_deref().filter(|_| self.position.moves.is_none())
    }

    /// The faults of the file's other games are not reported.
    fn record(&self, path: &Path) -> Result<Record> {
        let variant = Some(self.position.variant).filter(|&variant| variant != Variant::STANDARD);
        let mut found = None;
        let counts = Input::of_file(path, variant, self.encoding).for_each(|entry| {
            if entry.number == self.game.unwrap_or(1) {
                entry.report();
                found = entry.game.ok();
            }
            Ok(())
        })?;
        let (name, games) = (path.display(), counts.good + counts.bad);
        match self.game {
            _ if counts.unreadable_files > 0 => Err(output::Reported.into()),
            _ if games == 0 => bail!("{name} holds no game"),
            None if games > 1 => bail!("{name} holds {games} games: choose one with --game"),
            Some(number) if number > games => bail!("{name} holds only {}", counted(games, "game")),
            _ => Ok(found.ok_or(output::Reported)?.record),
        }
    }
}

impl MoveNumber {
    fn of(position: &Position) -> MoveNumber {
        MoveNumber(position.move_number().into(), position.side_to_move())
    }

    fn parse(text: &str) -> Result<MoveNumber, &'static str> {
        let (number, rest) =
            text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()));
        let side = match rest.to_lowercase().trim() {
            "" | "." | "w" => Some(Color::White),
            ".." | "..." | "…" | "b" => Some(Color::Black),
            _ => None,
        };
        let parts = number
            .parse()
            .ok()
            .zip(side)
            .ok_or("give a move's number, as in 12 for White's or 12b for Black's");
        parts.map(|(number, side)| MoveNumber(number, side))
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s move {}", self.1, self.0)
    }
}
