//! My games: those played here and those imported or saved, in one list.

use avalanche_records::{Record, Tags};
use avalanche_rules::GameResult;

use crate::{
    Error, Result,
    live::{Opponent, Status},
    position::read_variant,
    view::{Side, result_text},
};

const USUAL_PAGE: usize = 30;
const LARGEST_PAGE: usize = 200;
const RESULTS: &str = "a result is 1-0, 0-1, 1/2-1/2 or *";

unit_enums! {
    /// The database stores these words too.
    pub enum EntryKind {
        /// Imported, or saved from the analysis board.
        Record,
        #[serde(untagged)]
        Played(Opponent),
    }
}

requests! {
    /// The query string of My games.
    pub struct ListQuery {
        /// Parts of one player's name, whatever their order, case and accents.
        pub player: Option<String>,
        pub variant: Option<String>,
        /// `1-0`, `0-1`, `1/2-1/2` or `*`.
        pub result: Option<String>,
        /// The `next` of the page before.
        pub after: Option<String>,
        /// 30 if absent, and at most 200.
        pub limit: Option<usize>,
    }

    pub struct ImportQuery {
        /// For games that name no variant.
        pub variant: Option<String>,
    }

    /// One game, with its comments and variations.
    pub struct SaveRecord {
        pub pgn: String,
    }

    /// Every tag that the game is to have.
    pub struct EditTags {
        pub tags: Vec<(String, String)>,
        /// The names of those that it had when the edit began. A played game keeps any that have come since.
        pub seen: Option<Vec<String>>,
    }
}

answers! {
    pub struct GameSummary {
        pub id: String,
        pub kind: EntryKind,
        /// Empty where the player has no name.
        pub white: String,
        pub black: String,
        pub event: String,
        /// As in PGN: `2026.12.25`, or empty.
        pub date: String,
        pub variant: String,
        pub result: String,
        pub status: Status,
        /// The visitor's colour, where they hold one seat.
        pub color: Option<Side>,
        pub your_turn: bool,
        /// The number of turns.
        pub plies: usize,
        /// The last position.
        pub fen: String,
        /// Milliseconds since 1970.
        pub updated: u64,
    }

    /// Games in which it is the visitor's turn come first, and then the latest.
    pub struct GameList {
        pub games: Vec<GameSummary>,
        /// The `after` of the next page, if there is one.
        pub next: Option<String>,
    }

    /// A game of the archive, played or not, as a record.
    pub struct StoredGame {
        pub id: String,
        pub kind: EntryKind,
        pub pgn: String,
        pub tags: Vec<(String, String)>,
        /// Whether it is in this visitor's My games.
        pub mine: bool,
        /// Whether the engine may not be asked about this game yet.
        pub engine_off: bool,
    }

    #[derive(Default)]
    pub struct ImportReport {
        pub imported: usize,
        /// The first imported game.
        pub first: Option<String>,
        /// The games that were in the list already.
        pub skipped: usize,
        pub failed: usize,
        /// The first hundred failures.
        pub errors: Vec<ImportRemark>,
        /// The number of warnings about the games that were imported.
        pub warned: usize,
        /// The first hundred of those.
        pub warnings: Vec<ImportRemark>,
    }

    pub struct ImportRemark {
        /// Counts from 1.
        pub game: usize,
        pub line: u64,
        pub message: String,
    }
}

/// What to list.
pub struct Filter {
    pub player: Option<String>,
    pub variant: Option<String>,
    pub result: Option<String>,
    pub below_rank: u64,
    pub most: usize,
}

impl ListQuery {
    pub fn filter(self) -> Result<Filter> {
        let given =
            |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let variant = read_variant(given(self.variant).as_deref())?.map(|variant| variant.to_string());
        let result = given(self.result);
        if result.as_deref().is_some_and(|result| result != "*" && GameResult::from_text(result).is_none()) {
            return Err(Error::invalid(RESULTS));
        }
        let after = given(self.after).map_or(Ok(i64::MAX), |rank| rank.parse()).ok();
        let below_rank = (after.and_then(|rank| u64::try_from(rank).ok()))
            .ok_or_else(|| Error::invalid("\"after\" must be the \"next\" of another page"))?;
        let most = self.limit.unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE);
        Ok(Filter { player: given(self.player), variant, result, below_rank, most })
    }
}

impl EditTags {
    /// A record's result is edited with its tags.
    pub fn apply_to(mut self, record: &mut Record) -> Result<()> {
        let result = self.tags.extract_if(.., |(name, _)| name.eq_ignore_ascii_case("Result")).last();
        *record.tags_mut() = self.to_tags()?;
        let Some((_, result)) = result else { return Ok(()) };
        record.set_result(GameResult::from_text(result.trim()));
        match record.outcome() {
            _ if result_text(record.result()) == result.trim() => Ok(()),
            Some(outcome) => Err(Error::invalid(format!("the board has decided the result: {outcome}"))),
            None => Err(Error::invalid(RESULTS)),
        }
    }

    pub fn to_tags(&self) -> Result<Tags> {
        let mut tags = Tags::default();
        self.tags
            .iter()
            .try_for_each(|(name, value)| tags.set(name.trim(), value))
            .map_err(Error::invalid)?;
        Ok(tags)
    }
}
