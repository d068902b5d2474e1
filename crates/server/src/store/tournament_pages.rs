//! What anyone may read of tournaments.

use avalanche_app::{
    club::Invitation,
    live::LiveGame,
    tournament::{ListedTournament, RunningBoard, Tournament, TournamentScreen},
};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Store, StoreError, from_json, from_word, games::read_game, tournaments};
use crate::{
    error::{ApiError, ApiResult},
    limits,
    queue::Asker,
    time::wall_clock,
};

/// Of each status, and again of the caller's own.
const LISTED: usize = 30;

impl Store {
    pub async fn tournament(&self, asker: Asker, id: String) -> ApiResult<Tournament> {
        self.search(asker, move |db| tournaments::read(db, &id))
            .await?
            .ok_or_else(ApiError::no_such_tournament)
    }

    /// With each game that has begun, in the order of its pairings.
    pub async fn tournament_games(&self, asker: Asker, id: String) -> ApiResult<(Tournament, Vec<LiveGame>)> {
        let read = move |db: &Connection| {
            let Some(tournament) = tournaments::read(db, &id)? else { return Ok(None) };
            let ids = tournament.pairings.iter().filter_map(|pairing| pairing.game.as_ref());
            let games = ids.filter_map(|id| read_game(db, id).transpose()).collect::<Result<_, _>>()?;
            Ok(Some((tournament, games)))
        };
        self.search(asker, read).await?.ok_or_else(ApiError::no_such_tournament)
    }

    pub async fn tournament_screen(
        &self,
        asker: Asker,
        id: String,
        seen: Option<u64>,
    ) -> ApiResult<TournamentScreen> {
        let read = move |db: &Connection| {
            let mut select = db.prepare_cached("SELECT revision, attend_at FROM tournaments WHERE id = ?")?;
            let found: Option<(u64, Option<u64>)> =
                select.query_row([&id], |row| row.try_into()).optional()?;
            let Some((revision, due)) = found else { return Ok(None) };
            let tournament = if seen == Some(revision) { None } else { tournaments::read(db, &id)? };
            let mut boards = db.prepare_cached(
                "SELECT game, (SELECT fen FROM entries WHERE id = game) AS fen FROM pairings
                 WHERE tournament = ? AND score IS NULL AND fen IS NOT NULL ORDER BY number",
            )?;
            let boards =
                boards.query_map([&id], |row| Ok(RunningBoard { id: row.get(0)?, fen: row.get(1)? }))?;
            Ok(Some(TournamentScreen {
                tournament: tournament.as_ref().map(Tournament::view),
                boards: boards.collect::<Result<_, _>>()?,
                next_ms: due.and_then(|due| due.checked_sub(wall_clock())),
            }))
        };
        self.search(asker, read).await?.ok_or_else(ApiError::no_such_tournament)
    }

    /// The latest to change of each status, and of the viewer's own.
    pub async fn list_tournaments(&self, viewer: Option<u64>) -> Result<Vec<ListedTournament>, StoreError> {
        self.look_up(move |db| {
            let latest = |condition: &str| {
                format!("SELECT id FROM (SELECT id FROM tournaments WHERE {condition} ORDER BY changed DESC LIMIT ?2)")
            };
            let own = "id IN (SELECT id FROM tournaments WHERE organiser = ?1
                UNION SELECT tournament FROM entrants WHERE account = ?1)";
            let chosen = ["status = 'open'", "status = 'playing'", "status = 'over'", own].map(latest).join(" UNION ");
            let listed = |row: &Row| {
                let (id, regulations, status, players, mine, changed) = row.try_into()?;
                let (regulations, status) = (from_json(regulations)?, from_word(status)?);
                Ok(ListedTournament { id, regulations, status, players, changed, mine })
            };
            db.prepare_cached(&format!(
                "SELECT id, regulations, status,
                     (SELECT count(*) FROM entrants WHERE tournament = id AND (status != 'open' OR state = 'playing')), {own}, changed
                 FROM tournaments WHERE id IN ({chosen}) ORDER BY changed DESC"
            ))?
            .query_map(params![viewer, LISTED], listed)?
            .collect()
        })
        .await
    }

    /// Those in which it plays, and that are not over.
    pub async fn count_tournaments_entered(&self, account: u64) -> Result<usize, StoreError> {
        let count = "SELECT count(*) FROM entrants JOIN tournaments ON id = tournament
            WHERE account = ? AND state = 'playing' AND status != 'over'";
        self.look_up(move |db| db.prepare_cached(count)?.query_row([account], |row| row.get(0))).await
    }

    pub async fn invitations(&self, account: Option<u64>) -> Result<Vec<Invitation>, StoreError> {
        self.look_up(move |db| {
            let invitation =
                |row: &Row| Ok(Invitation { id: row.get(0)?, name: row.get(1)?, from: row.get(2)? });
            db.prepare_cached(
                "SELECT tournament, regulations ->> 'name', name FROM entrants
                     JOIN tournaments ON tournaments.id = tournament JOIN accounts ON accounts.id = organiser
                 WHERE account = ?1 AND entrants.state = 'invited'
                     AND organiser NOT IN (SELECT blocked FROM blocks WHERE blocks.account = ?1)
                 ORDER BY tournaments.created DESC LIMIT ?2",
            )?
            .query_map(params![account, limits::LISTED_CHALLENGES], invitation)?
            .collect()
        })
        .await
    }
}
