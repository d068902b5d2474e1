//! Reads what was pasted or dropped on the board.

use avalanche_records::{ReadError, Reader, Reading, Record};
use avalanche_rules::Variant;

use crate::{
    Cause, Result,
    view::{self, GameTree},
};

const LISTED_GAMES: usize = 1_000;
const LISTED_WARNINGS: usize = 20;

requests! {
    /// The query string that goes with a file to be read.
    pub struct ReadQuery {
        /// Which game to open, counted from 0. Without it, a file of several games is only listed.
        pub pick: Option<usize>,
        /// For a FEN, and for games that name no variant.
        pub variant: Option<String>,
    }
}

answers! {
    /// One game of a file.
    pub struct FileEntry {
        pub tags: Vec<(String, String)>,
        pub result: String,
        pub plies: usize,
        pub error: Option<String>,
    }

    /// What a file holds.
    #[derive(Default)]
    pub struct FileContents {
        pub games: Vec<FileEntry>,
        /// Whether the file goes on past the games that are listed.
        pub more: bool,
        /// The only game or the one picked, up to its fault if it has one.
        pub tree: Option<GameTree>,
        pub error: Option<String>,
        pub warnings: Vec<String>,
    }
}

type Item = Result<Reading, ReadError>;

/// `variant` is for games that name none.
pub fn reader(file: &[u8], variant: Option<Variant>) -> Reader<&[u8]> {
    variant.into_iter().fold(Reader::new(file), Reader::with_variant)
}

/// A fault in the file is an ordinary answer, since the game up to it can still be opened.
pub fn read(reader: Reader<&[u8]>, pick: Option<usize>) -> Result<FileContents> {
    let contents = match pick {
        Some(pick) => reader.take(LISTED_GAMES).nth(pick).as_ref().map(open),
        None => list(reader),
    };
    contents.ok_or_else(|| Cause::NotFound.error("there is no such game"))
}

fn list(items: impl Iterator<Item = Item>) -> Option<FileContents> {
    let mut items = items.peekable();
    let first = items.next()?;
    if items.peek().is_none() {
        return Some(open(&first));
    }
    let listed = [first].into_iter().chain(items.by_ref()).take(LISTED_GAMES);
    let games = listed.map(|item| entry(&item)).collect();
    Some(FileContents { games, more: items.next().is_some(), ..FileContents::default() })
}

fn record(item: &Item) -> Option<&Record> {
    item.as_ref().map_or_else(ReadError::record, |reading| Some(&reading.record))
}

fn entry(item: &Item) -> FileEntry {
    let record = record(item);
    FileEntry {
        tags: record.map(|record| view::pairs_of(record.tags())).unwrap_or_default(),
        result: view::result_text(record.and_then(Record::result)).into(),
        plies: record.map_or(0, |record| record.main_line().count()),
        error: item.as_ref().err().map(ReadError::to_string),
    }
}

fn open(item: &Item) -> FileContents {
    let warnings = item.iter().flat_map(|reading| &reading.warnings).take(LISTED_WARNINGS);
    FileContents {
        tree: record(item)
            .filter(|record| item.is_ok() || record.main_line().next().is_some())
            .map(view::tree_of),
        error: item.as_ref().err().map(ReadError::to_string),
        warnings: warnings.map(ToString::to_string).collect(),
        ..FileContents::default()
    }
}
