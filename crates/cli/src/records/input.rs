//! The files that a command reads, and how their faults are reported.

use std::{
    fmt::Display,
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use avalanche_records::{Encoding, ReadError, Reader, Reading};
use avalanche_rules::Variant;
use clap::Args;
use same_file::Handle;

use crate::output;

/// Files of games.
#[derive(Args)]
pub struct Input {
    /// Files of games, in PGN or as people type them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The variant of games that have no Variant tag, or a plain "Avalanche" [default: standard, or balanced
    /// where only White's first turn has no push]
    #[arg(long)]
    variant: Option<Variant>,

    /// The files' encoding, such as utf-8, latin-1 or windows-1251 [default: guessed]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

/// Reads games with what the options say of them.
pub fn reader<R: Read>(input: R, variant: Option<Variant>, encoding: Option<Encoding>) -> Reader<R> {
    let reader = variant.into_iter().fold(Reader::new(input), Reader::with_variant);
    encoding.into_iter().fold(reader, Reader::with_encoding)
}

/// A game of a file, good or bad.
pub struct Entry<'a> {
    pub file: &'a str,
    /// Its place in the file, counted from 1.
    pub number: u64,
    pub game: Result<Reading, ReadError>,
}

/// How many games were read.
#[derive(Default)]
pub struct GameCounts {
    pub good: u64,
    pub bad: u64,
    pub unreadable_files: u64,
}

impl GameCounts {
    pub fn into_result(self) -> Result<()> {
        if self.bad + self.unreadable_files == 0 { Ok(()) } else { Err(output::Reported.into()) }
    }
}

impl Input {
    pub fn of_file(path: &Path, variant: Option<Variant>, encoding: Option<Encoding>) -> Input {
        Input { files: vec![path.into()], variant, encoding }
    }

    /// Visits every game. A file that cannot be read is reported here, and costs no other.
    pub fn for_each(&self, mut visit: impl FnMut(Entry) -> Result<()>) -> Result<GameCounts> {
        let mut counts = GameCounts::default();
        for path in &self.files {
            let file = &input_name(path);
            let mut refuse_file = |cause: &dyn Display| {
                output::error(format_args!("{file}: {cause}"));
                counts.unreadable_files += 1;
            };
            let Ok(reader) = self.open(path).inspect_err(|error| refuse_file(error)) else { continue };
            for (number, game) in (1..).zip(reader) {
                match &game {
                    Ok(_) => counts.good += 1,
                    Err(error) if error.record().is_some() => counts.bad += 1,
                    Err(error) => {
                        refuse_file(error);
                        continue;
                    }
                }
                visit(Entry { file, number, game })?;
            }
        }
        Ok(counts)
    }

    fn open(&self, path: &Path) -> Result<Reader<Box<dyn Read>>> {
        let is_stdin = is_standard_input(path);
        if !is_stdin && path.is_dir() {
            bail!("this is a folder: name the files in it");
        } else if is_standard_output(path) {
            bail!("the output is being written to this same file: send it to another");
        }
        if is_stdin && io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            output::note(format_args!("Paste the games, then press {keys} on a line of its own."));
        }
        Ok(reader(open_input(path)?, self.variant, self.encoding))
    }
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call it.
pub fn input_name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Opening anything else, such as a named pipe, could wait or lose data.
fn regular_file(path: &Path) -> Option<Handle> {
    let handle = if is_standard_input(path) {
        Handle::stdin()
    } else {
        Handle::from_path(path.is_file().then_some(path)?)
    };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}

/// With `convert games.pgn >> games.pgn` the input would never end.
fn is_standard_output(path: &Path) -> bool {
    regular_file(path).is_some_and(|input| Handle::stdout().is_ok_and(|output| input == output))
}

impl Entry<'_> {
    /// Names a line of this game, in the form that editors follow.
    pub fn place(&self, line: u64) -> String {
        format!("{}:{line}: game {}", self.file, self.number)
    }

    /// Writes the error, or the warnings, to standard error.
    pub fn report(&self) {
        match &self.game {
            Ok(reading) => {
                for warning in &reading.warnings {
                    output::warning(format_args!("{}: {}", self.place(warning.line()), warning.message()));
                }
            }
            Err(error) => output::error(format_args!("{}: {}", self.place(error.line()), error.message())),
        }
    }
}

/// `Ann - Bob`, if the record names a player.
pub fn players(reading: &Reading) -> Option<String> {
    let [white, black] = ["White", "Black"].map(|name| reading.record.tags().get(name));
    white.or(black).map(|_| format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?")))
}
