//! Each visitor's changes to the tags of a played game.

use avalanche_app::{archive::OwnTags, live::LiveGame};
use avalanche_records::Tags;
use rusqlite::{Connection, OptionalExtension, params};

use super::unreadable;
use crate::secret::Visitor;

pub(super) fn read(db: &Connection, visitor: Visitor, id: &str) -> rusqlite::Result<OwnTags> {
    let mut select = db.prepare_cached("SELECT own_tags FROM entries WHERE id = ? AND visitor = ?")?;
    let json: Option<String> =
        select.query_row(params![id, visitor.0], |row| row.get(0)).optional()?.flatten();
    json.map_or(Ok(OwnTags::default()), |json| serde_json::from_str(&json).map_err(unreadable))
}

pub(super) fn write(db: &Connection, visitor: Visitor, id: &str, own: &OwnTags) -> rusqlite::Result<()> {
    let values = params![serde_json::json!(own).to_string(), id, visitor.0];
    db.execute("UPDATE entries SET own_tags = ? WHERE id = ? AND visitor = ?", values).map(drop)
}

/// The game's tags as this visitor sees them.
pub(super) fn seen_by(db: &Connection, visitor: Visitor, live: &LiveGame) -> rusqlite::Result<Tags> {
    read(db, visitor, &live.id)?.over(live).map_err(unreadable)
}
