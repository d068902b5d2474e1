//! Reads what was pasted or dropped on the board.

use avalanche_problems::{Defaults, Problem, is_problem_text};
use avalanche_records::{ReadError, Reader, Reading, Record, decode};
use avalanche_rules::Variant;

use crate::{
    Cause, Error, Result,
    view::{self, GameTree},
};

const LISTED_GAMES: usize = 1_000;
const LISTED_WARNINGS: usize = 20;
/// Enough to tell problems from records.
const SAMPLE_BYTES: usize = 4096;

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
    /// One game or problem of a file.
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

/// A game or a problem, as far as it can be read.
#[derive(Default)]
struct Item {
    record: Option<Record>,
    error: Option<String>,
    warnings: Vec<String>,
}

impl Item {
    fn can_open(&self) -> bool {
        self.record.as_ref().is_some_and(|record| self.error.is_none() || record.main_line().next().is_some())
    }

    fn of_game(read: Result<Reading, ReadError>) -> Item {
        match read {
            Ok(Reading { record, warnings, .. }) => {
                let warnings = warnings.iter().take(LISTED_WARNINGS).map(ToString::to_string).collect();
                Item { record: Some(record), error: None, warnings }
            }
            Err(error) => {
                Item { record: error.record().cloned(), error: Some(error.to_string()), ..Item::default() }
            }
        }
    }

    /// A record with no turns, whose tags say what is asked.
    fn of_problem(read: Result<Problem, avalanche_problems::ReadError>) -> Item {
        let record = read.map_err(Error::invalid).and_then(|problem| {
            let mut record = Record::new(*problem.position());
            for (name, value) in [
                ("Event", Some(problem.heading.join(", ")).filter(|heading| !heading.is_empty())),
                ("Stipulation", Some(problem.stipulation.to_string())),
                ("Solutions", (problem.intended > 1).then(|| problem.intended.to_string())),
                ("Twin", problem.twin),
            ] {
                value.map_or(Ok(()), |value| record.tags_mut().set(name, &value)).map_err(Error::invalid)?;
            }
            Ok(record)
        });
        Item {
            error: record.as_ref().err().map(|error| error.message.clone()),
            record: record.ok(),
            ..Item::default()
        }
    }
}

/// `variant` is for games that name none.
pub fn reader(file: &[u8], variant: Option<Variant>) -> Reader<&[u8]> {
    variant.into_iter().fold(Reader::new(file), Reader::with_variant)
}

/// A fault in the file is an ordinary answer, since the game up to it can still be opened.
pub fn read(file: &[u8], variant: Option<Variant>, pick: Option<usize>) -> Result<FileContents> {
    let items = items(file, variant);
    let contents = match pick {
        Some(pick) => items.take(LISTED_GAMES).nth(pick).map(open),
        None => list(items),
    };
    contents.ok_or_else(|| Cause::NotFound.error("there is no such game"))
}

fn items(file: &[u8], variant: Option<Variant>) -> Box<dyn Iterator<Item = Item> + '_> {
    if is_problem_text(&decode(file[..file.len().min(SAMPLE_BYTES)].to_vec())) {
        let defaults = Defaults { variant: variant.unwrap_or_default(), stipulation: None };
        let problems = avalanche_problems::read(&decode(file.to_vec()), defaults);
        // A FEN with a remark, or a game of two kings, can look like a problem.
        let (good, games) = (problems.iter().flatten().count(), || reader(file, variant).map(Item::of_game));
        let is_clean = |game: &Item| game.error.is_none() && game.warnings.is_empty();
        let is_better = match good {
            0 => games().next().is_some_and(|game| !game.can_open()),
            _ => games().take(LISTED_GAMES).filter(is_clean).count() <= good,
        };
        if is_better {
            return Box::new(problems.into_iter().map(Item::of_problem));
        }
    }
    Box::new(reader(file, variant).map(Item::of_game))
}

fn list(items: impl Iterator<Item = Item>) -> Option<FileContents> {
    let mut items = items.peekable();
    let first = items.next()?;
    if items.peek().is_none() {
        return Some(open(first));
    }
    let games = [first].into_iter().chain(items.by_ref()).take(LISTED_GAMES).map(entry).collect();
    Some(FileContents { games, more: items.next().is_some(), ..FileContents::default() })
}

fn entry(Item { record, error, .. }: Item) -> FileEntry {
    let record = record.as_ref();
    FileEntry {
        tags: record.map(|record| view::pairs_of(record.tags())).unwrap_or_default(),
        result: view::result_text(record.and_then(Record::result)).into(),
        plies: record.map_or(0, |record| record.main_line().count()),
        error,
    }
}

fn open(item: Item) -> FileContents {
    let tree = item.record.as_ref().filter(|_| item.can_open()).map(view::tree_of);
    FileContents { tree, error: item.error, warnings: item.warnings, ..FileContents::default() }
}
