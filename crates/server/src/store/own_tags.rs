//! One visitor's changes to the tags of a played game. Tags that the game gains later still arrive.

use avalanche_app::live::LiveGame;
use avalanche_records::Tags;
use rusqlite::{Connection, OptionalExtension, params};

use super::unreadable;
use crate::secret::Visitor;

/// Each name with its value, or with none if the game's own tag is removed.
#[derive(Default)]
pub(super) struct OwnTags(Vec<(String, Option<String>)>);

impl OwnTags {
    pub(super) fn read(db: &Connection, visitor: Visitor, id: &str) -> rusqlite::Result<OwnTags> {
        let mut select = db.prepare_cached("SELECT own_tags FROM entries WHERE id = ? AND visitor = ?")?;
        let json: Option<String> =
            select.query_row(params![id, visitor.0], |row| row.get(0)).optional()?.flatten();
        json.map_or(Ok(OwnTags::default()), |json| {
            serde_json::from_str(&json).map(OwnTags).map_err(unreadable)
        })
    }

    pub(super) fn write(&self, db: &Connection, visitor: Visitor, id: &str) -> rusqlite::Result<()> {
        let values = params![serde_json::json!(self.0).to_string(), id, visitor.0];
        db.execute("UPDATE entries SET own_tags = ? WHERE id = ? AND visitor = ?", values).map(drop)
    }

    /// The game's tags as this visitor sees them.
    pub(super) fn over(&self, live: &LiveGame) -> rusqlite::Result<Tags> {
        let (mut tags, games) = (Tags::default(), live.tags());
        let own = self.0.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_deref()?)));
        for (name, value) in own.chain(games.iter().filter(|(name, _)| !self.names(name))) {
            tags.set(name, value).map_err(unreadable)?;
        }
        Ok(tags)
    }

    /// After an edit that leaves `tags`. A tag of the game's that was not among those `seen` has come since, and stays.
    pub(super) fn edited(&self, live: &LiveGame, tags: &Tags, seen: Option<&[String]>) -> OwnTags {
        let was_seen =
            |name: &str| seen.is_none_or(|seen| seen.iter().any(|seen| seen.eq_ignore_ascii_case(name)));
        let games = live.tags();
        let removed = games
            .iter()
            .filter(|&(name, _)| tags.get(name).is_none() && (was_seen(name) || self.names(name)));
        let given = tags.iter().map(|(name, value)| (name.into(), Some(value.into())));
        OwnTags(given.chain(removed.map(|(name, _)| (name.into(), None))).collect())
    }

    fn names(&self, name: &str) -> bool {
        self.0.iter().any(|(own, _)| own.eq_ignore_ascii_case(name))
    }
}
