//! `bulletin`: games and their crosstable as one HTML file.

use anyhow::{Result, ensure};
use avalanche_bulletin::{MAX_GAMES, Pieces, TooLarge, tidy};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};

use super::{destination::Destination, input::Input};
use crate::output;

/// Make a bulletin: one HTML file with the games, their comments and each event's crosstable
#[derive(Args)]
#[command(after_help = "\
Games with the same Event tag get a crosstable. For a diagram, put [#] in a comment.

Examples:
  avalanche-chess bulletin event.pgn --output bulletin.html
  avalanche-chess bulletin game.pgn --pieces german --title \"Partie des Monats\" -o partie.html")]
pub struct Bulletin {
    #[command(flatten)]
    input: Input,

    /// Write the pieces as figurines, or with the letters of a language
    #[arg(long, value_name = "NAME", default_value = "figurines", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Pieces::names()).try_map(|name| name.parse::<Pieces>()))]
    pieces: Pieces,

    /// The heading [default: the event, or a lone game's players]
    #[arg(long)]
    title: Option<String>,

    /// Leave out the crosstables
    #[arg(long)]
    no_crosstable: bool,

    #[command(flatten)]
    destination: Destination,
}

impl Bulletin {
    pub fn run(self) -> Result<()> {
        ensure!(
            !self.destination.has_extension("pdf"),
            "a bulletin is HTML: name it so, and print it to PDF from a browser"
        );
        let mut games = Vec::new();
        let counts = self.input.for_each(|entry| {
            entry.report();
            games.extend(entry.game.map(|reading| reading.record));
            if games.len() > MAX_GAMES { Err(TooLarge.into()) } else { Ok(()) }
        })?;
        if counts.bad > 0 {
            output::note("No bulletin is written, since a crosstable that lacks a game would be wrong.");
        }
        counts.into_result()?;
        ensure!(!games.is_empty(), "there is no game to put in a bulletin");
        tidy(&mut games).into_iter().for_each(output::warning);
        let mut bulletin = avalanche_bulletin::Bulletin::new(games, self.pieces);
        (bulletin.title, bulletin.has_crosstables) = (self.title, !self.no_crosstable);
        let html = bulletin.html()?;
        let mut writer = self.destination.open()?;
        Ok(writer.write(&html).and_then(|()| writer.finish())?)
    }
}
