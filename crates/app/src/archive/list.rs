//! The games of the list, and how it is searched.

use avalanche_records::{MAX_GAME_BYTES, Record, Tags};
use avalanche_rules::{Color, GameResult, Position};

use crate::{
    Cause, Error, Result,
    live::{LiveGame, Opponent, Status},
    position::read_variant,
    view::{Side, result_text},
};

const USUAL_PAGE: usize = 30;
const LARGEST_PAGE: usize = 200;
pub(super) const RESULTS: &str = "a result is 1-0, 0-1, 1/2-1/2 or *";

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

    /// One game, with its comments and variations.
    pub struct SaveRecord {
        pub pgn: String,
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
        pub rated: bool,
        /// Whether it cannot be deleted.
        pub kept: bool,
        /// Whether it has a public link.
        pub published: bool,
        /// Milliseconds until the side to move runs out of time. Only a server's list has it.
        pub time_left: Option<u64>,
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
}

answers! {
    /// What to list.
    pub struct Filter {
        pub player: Option<String>,
        pub variant: Option<String>,
        pub result: Option<String>,
        pub below_rank: u64,
        pub most: usize,
    }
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

/// A name without its case and accents, and in Latin letters.
pub fn searchable(name: &str) -> String {
    // Lowered first, because some capitals are spelt unlike their small letters.
    deunicode::deunicode(&name.to_lowercase()).to_ascii_lowercase()
}

/// Matches a name that holds each of its words, in any order.
pub struct NameSearch(pub Vec<String>);

impl NameSearch {
    pub fn new(typed: &str) -> NameSearch {
        let typed = searchable(typed);
        NameSearch(
            typed.split([' ', ',', '.', '-']).filter(|word| !word.is_empty()).map(Into::into).collect(),
        )
    }

    /// The name must be [`searchable`].
    pub fn matches(&self, name: &str) -> bool {
        self.0.iter().all(|word| name.contains(word))
    }
}

impl GameSummary {
    pub fn of_record(id: String, record: &Record, updated: u64) -> GameSummary {
        GameSummary {
            id,
            result: result_text(record.result()).into(),
            plies: record.main_line().filter(|&node| record[node].turn().is_some()).count(),
            ..GameSummary::at(record[record.end()].position(), record.tags(), updated)
        }
    }

    /// As the holder of `seat` lists it, with their own tags.
    pub fn of_live(live: &LiveGame, seat: Color, tags: &Tags, updated: u64) -> GameSummary {
        let color = (!live.policy.one_screen).then_some(seat);
        GameSummary {
            id: live.id.clone(),
            kind: EntryKind::Played(live.opponent()),
            status: live.status(),
            color: color.map(Side::from),
            your_turn: live.status() == Status::Playing && color == Some(live.side_to_move()),
            rated: live.policy.rated,
            kept: live.is_kept(),
            published: false,
            result: live.score_text().into(),
            plies: live.game.turns().len(),
            ..GameSummary::at(live.game.position(), tags, updated)
        }
    }

    fn at(last: &Position, tags: &Tags, updated: u64) -> GameSummary {
        let tag = |name| tags.get(name).unwrap_or_default().chars().take(255).collect();
        GameSummary {
            id: String::new(),
            kind: EntryKind::Record,
            white: tag("White"),
            black: tag("Black"),
            event: tag("Event"),
            date: tag("Date"),
            variant: last.variant().to_string(),
            result: String::new(),
            status: Status::Over,
            color: None,
            your_turn: false,
            rated: false,
            kept: false,
            published: false,
            time_left: None,
            plies: 0,
            fen: last.fen(),
            updated,
        }
    }
}

/// Clean PGN can be longer than what it was read from, and what is stored must be read again.
pub fn storable_pgn(record: &Record) -> Result<String> {
    let pgn = record.to_string();
    if pgn.len() < MAX_GAME_BYTES {
        Ok(pgn)
    } else {
        Err(Cause::TooLarge.error("the game is too long to store"))
    }
}
