//! What a browser stores for each game of its list.

use avalanche_records::Record;
use data_encoding::HEXLOWER;

use super::saved::{LocalGame, SavedGame, checked_id};
use crate::{
    Error, Result,
    archive::{EditTags, Fingerprint, GameSummary, storable_pgn},
    view,
};

answers! {
    /// All of it follows from `game`, or for a record from `pgn`. The rest spares the list a call for each game.
    pub struct LocalEntry {
        pub summary: GameSummary,
        pub pgn: String,
        pub tags: Vec<(String, String)>,
        pub fingerprint: String,
        pub game: Option<SavedGame>,
        pub engines_turn: bool,
        pub engine_off: bool,
        /// When a player's flag falls.
        pub deadline: Option<u64>,
        /// When it began, if the engine adapts.
        pub adaptive: Option<u64>,
    }
}

impl LocalEntry {
    pub fn of_record(id: &str, record: &Record, now: u64) -> Result<LocalEntry> {
        LocalEntry::new(GameSummary::of_record(checked_id(id)?, record, now), record)
    }

    pub fn of_pgn(id: &str, pgn: &str, edit: Option<EditTags>, now: u64) -> Result<LocalEntry> {
        let mut record = pgn.parse().map_err(Error::invalid)?;
        edit.map_or(Ok(()), |edit| edit.apply_to(&mut record))?;
        LocalEntry::of_record(id, &record, now)
    }

    pub fn of_game(game: &LocalGame, now: u64) -> Result<LocalEntry> {
        let live = &game.live;
        let mut record = live.record();
        *record.tags_mut() = game.own_tags.over(live)?;
        Ok(LocalEntry {
            game: Some(game.into()),
            engines_turn: live.is_engines_turn(),
            engine_off: live.is_engine_off(),
            deadline: live.deadline().filter(|_| !live.is_engines_turn()),
            adaptive: live.is_adaptive().then_some(live.created),
            ..LocalEntry::new(GameSummary::of_live(live, game.seat, record.tags(), now), &record)?
        })
    }

    /// The entry of a played game, with its holder's edit of the tags if there is one.
    pub fn of_saved(saved: &SavedGame, edit: Option<EditTags>, now: u64) -> Result<LocalEntry> {
        let mut game = saved.read()?;
        if let Some(edit) = edit {
            game.own_tags = game.own_tags.edited(&game.live, &edit.to_tags()?, edit.seen.as_deref());
        }
        LocalEntry::of_game(&game, now)
    }

    fn new(summary: GameSummary, record: &Record) -> Result<LocalEntry> {
        let pgn = storable_pgn(record)?;
        Ok(LocalEntry {
            summary,
            tags: view::pairs_of(record.tags()),
            fingerprint: HEXLOWER.encode(&Fingerprint::of(&pgn).0),
            pgn,
            game: None,
            engines_turn: false,
            engine_off: false,
            deadline: None,
            adaptive: None,
        })
    }
}
