//! Reads games from text of any origin.
//!
//! `source` keeps a window of the file, `scan` finds one game's tag pairs and movetext in it, as `lex`'s
//! tokens, and `interpret` has `replay` play those in each variant and alphabet that it could be in.

mod decode;
mod interpret;
mod layout;
mod lex;
mod located;
mod replay;
mod scan;
mod setup;
mod source;
mod spacing;
mod step;
mod tag;
mod token;
mod vchess;

use std::{fmt, io::Read, iter::FusedIterator, mem, str::FromStr};

use avalanche_rules::{Position, Variant};

use crate::{Cause, MAX_GAME_BYTES, ReadError, Record, Warning, error::Refusal};
pub use decode::{Encoding, ParseEncodingError, decode};
use located::Located;
use replay::Parse;
use source::{Source, line_ends};

/// A game that was read. It parses from text that holds exactly one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The game.
    pub record: Record,
    /// The line of its first tag, or else of its first turn, counted from 1.
    pub line: u64,
    /// What was odd about it, in the order of the lines.
    pub warnings: Vec<Warning>,
}

/// The games of a file, one at a time and in constant memory. It needs no `BufReader`.
///
/// It yields at least one item, since a file with no game is an error, and goes on after a bad game.
pub struct Reader<R> {
    source: Source<R>,
    variant: Option<Variant>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    AtStart,
    BetweenGames,
    /// The rest of it is skipped only when the next game is asked for, so that the refusal is quick.
    InOverlongGame,
    Finished,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, UTF-16, or an older encoding such as Latin-1, which it guesses. Lines may end in any way.
    pub fn new(input: R) -> Reader<R> {
        Reader { source: Source::new(input), variant: None, state: State::AtStart }
    }

    /// Sets the variant of the games that have no `Variant` tag, or a plain `Avalanche`.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Reader<R> {
        Reader { variant: Some(variant), ..self }
    }

    /// Sets the encoding, so that none is guessed. A byte order mark overrules it.
    #[must_use]
    pub fn with_encoding(mut self, encoding: Encoding) -> Reader<R> {
        self.source.decoder.set_encoding(encoding);
        self
    }

    /// An `Err` is a fault of the whole file.
    fn read_game(&mut self) -> Result<Option<Result<Reading, ReadError>>, Cause> {
        let state = mem::replace(&mut self.state, State::BetweenGames);
        if state == State::InOverlongGame {
            self.source.skip_to(tag::next_game_after_damage)?;
        }
        self.source.skip_to(|text| text.find(|character| !spacing::is_space(character)))?;
        let first_line = self.source.line;
        let text = self.source.window()?;
        let scan = scan::scan(text);
        let length = scan.length;
        let item = if length > MAX_GAME_BYTES {
            self.state = State::InOverlongGame;
            let record = Record::new(Position::start(self.variant.unwrap_or_default()));
            Err(ReadError::new(first_line, Cause::TooLong, Some(record)))
        } else if let Some(offset) = scan.begins_at {
            report(interpret::interpret(&scan, self.variant), text, first_line, offset)
        } else if state == State::AtStart {
            return Err(if text.is_empty() { Cause::Empty } else { Cause::NoGame });
        } else {
            return Ok(None);
        };
        self.source.consume(length);
        Ok(Some(item))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Reading, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Finished {
            return None;
        }
        self.read_game().unwrap_or_else(|cause| {
            self.state = State::Finished;
            Some(Err(ReadError::new(1, cause, None)))
        })
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("variant", &self.variant).finish_non_exhaustive()
    }
}

/// Gives the game, its warnings or its fault their line numbers. `text` starts on `first_line`.
fn report(parse: Parse, text: &str, first_line: u64, begins_at: usize) -> Result<Reading, ReadError> {
    let Parse { record, mut concerns, fault, legal_as, .. } = parse;
    let line_at = |offset: usize| first_line + line_ends(&text[..offset]);
    if let Some(fault) = fault {
        let Located { offset, place, what: cause } = *fault;
        let refusal = Refusal { line: line_at(offset), place, cause, legal_as, record: Some(record) };
        return Err(ReadError(Box::new(refusal)));
    }
    concerns.sort_by_key(|concern| concern.offset);
    // There may be thousands, so each counts on from the one before.
    let (mut counted, mut line) = (0, first_line);
    let warnings = concerns.into_iter().map(|Located { offset, place, what }| {
        line += line_ends(&text[mem::replace(&mut counted, offset)..offset]);
        Warning { line, place, concern: what }
    });
    Ok(Reading { record, line: line_at(begins_at), warnings: warnings.collect() })
}

impl FromStr for Reading {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Reading, ReadError> {
        let mut games = Reader::new(text.as_bytes());
        let first = games.next().unwrap_or_else(|| Err(ReadError::new(1, Cause::Empty, None)))?;
        match games.next() {
            None => Ok(first),
            Some(second) => {
                let line = second.map_or_else(|error| error.line(), |reading| reading.line);
                Err(ReadError::new(line, Cause::SecondGame, Some(first.record)))
            }
        }
    }
}

/// Parses as a [`Reading`] does, and drops the warnings.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Record, ReadError> {
        text.parse().map(|reading: Reading| reading.record)
    }
}
