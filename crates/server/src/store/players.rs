//! What anyone may read of the club: profiles, the leaderboard and the lobby's lists. Each is a short walk of one index.

use avalanche_app::{
    club::{ListedGame, PlayedGames},
    live::LiveGame,
};
use rusqlite::{Connection, Params, params};

use super::{Store, StoreError, accounts::account_of_row, games::read_game};
use crate::{account::Account, time::wall_clock};

const GAMES_A_PAGE: usize = 12;
const GRAPH_POINTS: usize = 500;
const LEADERS: usize = 50;
const LOBBY_PLAYERS: usize = 30;
const LOBBY_GAMES: usize = 6;

impl Store {
    /// The rating before an account's latest rated games and after each, with its time. The oldest comes first.
    pub async fn rating_history(&self, account: u64) -> Result<Vec<(u64, i32)>, StoreError> {
        self.look_up(move |db| {
            let mut select = db.prepare_cached(
                "SELECT ended, rating_before, rating_after FROM results
                 WHERE account = ? AND rating_after IS NOT NULL ORDER BY id DESC LIMIT ?",
            )?;
            let rows = select.query_map(params![account, GRAPH_POINTS], |row| row.try_into())?;
            let games: Vec<(u64, f64, f64)> = rows.collect::<Result<_, _>>()?;
            let start = games.last().map(|&(ended, before, _)| (ended, before));
            let points = start.into_iter().chain(games.iter().rev().map(|&(ended, _, after)| (ended, after)));
            Ok(points.map(|(time, rating)| (time, rating.round() as i32)).collect())
        })
        .await
    }

    pub async fn playing(&self, account: &Account) -> Result<Vec<ListedGame>, StoreError> {
        let select = "SELECT id FROM entries INDEXED BY entries_in_play JOIN games USING (id)
            WHERE visitor = ? AND kind = 'friend' AND status = 'playing' AND lobby ORDER BY entries.rowid DESC LIMIT ?";
        let visitor = account.visitor;
        self.look_up(move |db| games(db, select, params![visitor.0, GAMES_A_PAGE])).await
    }

    pub async fn played(&self, account: u64, before: Option<i64>) -> Result<PlayedGames, StoreError> {
        self.look_up(move |db| {
            let mut select = db.prepare_cached(
                "SELECT id, game FROM results WHERE account = ? AND id < ? ORDER BY id DESC LIMIT ?",
            )?;
            let rows = select
                .query_map(params![account, before.unwrap_or(i64::MAX), GAMES_A_PAGE + 1], |row| {
                    row.try_into()
                })?;
            let found: Vec<(u64, String)> = rows.collect::<Result<_, _>>()?;
            let next = (found.len() > GAMES_A_PAGE).then(|| found[GAMES_A_PAGE - 1].0);
            Ok(PlayedGames {
                games: listed(db, found.into_iter().take(GAMES_A_PAGE).map(|(_, id)| id))?,
                next,
            })
        })
        .await
    }

    /// The best of the people with an established rating, of those with a provisional one, and of the bots.
    pub async fn leaders(&self) -> Result<[Vec<Account>; 3], StoreError> {
        self.look_up(|db| {
            let select =
                "SELECT * FROM accounts INDEXED BY accounts_by_rating WHERE state = 'open' AND rated_at > 0
                AND bot = ? AND established_until BETWEEN ? AND ? ORDER BY rating DESC LIMIT ?";
            let best =
                |is_bot: bool, from: u64, to: u64| accounts(db, select, params![is_bot, from, to, LEADERS]);
            let (now, ever) = (wall_clock(), i64::MAX as u64);
            Ok([best(false, now + 1, ever)?, best(false, 0, now)?, best(true, 0, ever)?])
        })
        .await
    }

    /// Some of those who are `online`, and then the people who were here last.
    pub async fn lobby_players(&self, online: Vec<u64>) -> Result<Vec<Account>, StoreError> {
        self.look_up(move |db| {
            let ids = serde_json::json!(online[..online.len().min(LOBBY_PLAYERS)]).to_string();
            let here = "SELECT * FROM accounts WHERE id IN (SELECT value FROM json_each(?)) AND state = 'open' ORDER BY bot, folded";
            let latest = "SELECT * FROM accounts WHERE state = 'open' AND NOT bot
                AND id NOT IN (SELECT value FROM json_each(?)) ORDER BY seen DESC LIMIT ?";
            let mut players = accounts(db, here, [&ids])?;
            players.extend(accounts(db, latest, params![ids, LOBBY_PLAYERS - players.len()])?);
            Ok(players)
        })
        .await
    }

    /// The latest of those in play, and then the latest to end.
    pub async fn lobby_games(&self) -> Result<Vec<ListedGame>, StoreError> {
        self.look_up(|db| {
            let mut shown = games(
                db,
                "SELECT id FROM games WHERE to_watch ORDER BY created DESC LIMIT ?",
                [LOBBY_GAMES],
            )?;
            let ended = "SELECT game FROM (SELECT id, game FROM results ORDER BY id DESC LIMIT 2 * ?1)
                GROUP BY game ORDER BY max(id) DESC LIMIT ?1";
            shown.extend(games(db, ended, [LOBBY_GAMES - shown.len()])?);
            Ok(shown)
        })
        .await
    }
}

fn accounts(db: &Connection, select: &str, values: impl Params) -> rusqlite::Result<Vec<Account>> {
    db.prepare_cached(select)?.query_map(values, account_of_row)?.collect()
}

fn games(db: &Connection, select: &str, values: impl Params) -> rusqlite::Result<Vec<ListedGame>> {
    let ids: Vec<String> =
        db.prepare_cached(select)?.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?;
    listed(db, ids.into_iter())
}

fn listed(db: &Connection, ids: impl Iterator<Item = String>) -> rusqlite::Result<Vec<ListedGame>> {
    let mut select = db.prepare_cached("SELECT max(ended) FROM results WHERE game = ?")?;
    let list = |live: rusqlite::Result<LiveGame>| {
        live.and_then(|live| Ok(ListedGame::new(&live, select.query_row([&live.id], |row| row.get(0))?)))
    };
    ids.filter_map(|id| read_game(db, &id).transpose()).map(list).collect()
}
