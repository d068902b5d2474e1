//! Challenges.

use avalanche_app::{club::Terms, live::DAY_MS};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{
    Store, StoreError,
    accounts::account_of_row,
    conduct::may_meet,
    games::{Change, write_game},
    outbox::queue,
    unreadable,
};
use crate::{
    account::Account,
    error::{ApiError, ApiResult},
    limits,
    reminder::Reminder,
    time::wall_clock,
};

const SELECT: &str =
    "SELECT accounts.*, challenges.id AS challenge, target, terms, challenges.created AS made,
        (SELECT name FROM accounts WHERE id = target) AS target_name
    FROM challenges JOIN accounts ON accounts.id = maker WHERE expires > ?1";

#[derive(Clone, Debug)]
pub struct StoredChallenge {
    pub id: String,
    pub maker: Account,
    /// An account's id and name.
    pub target: Option<(u64, String)>,
    pub terms: Terms,
    pub created: u64,
}

impl StoredChallenge {
    /// The ids of those whose own it is.
    pub fn parties(&self) -> impl Iterator<Item = u64> + use<> {
        [self.maker.id].into_iter().chain(self.target.as_ref().map(|&(id, _)| id))
    }

    pub fn gone() -> ApiError {
        ApiError::not_found("that challenge is no longer open")
    }
}

impl Store {
    pub async fn add_challenge(&self, challenge: StoredChallenge) -> ApiResult<()> {
        self.write_to_outbox(move |db| {
            let StoredChallenge { id, maker, target, terms, created } = &challenge;
            let open: usize = (db
                .prepare_cached("SELECT count(*) FROM challenges WHERE maker = ? AND expires > ?")?)
            .query_row([maker.id, *created], |row| row.get(0))?;
            if open >= limits::OPEN_CHALLENGES {
                let cause = format!("you have {open} challenges open: withdraw one first");
                return Ok(Err(ApiError::too_many_held(cause)));
            }
            if let Some((target, name)) = target {
                if !may_meet(db, maker.id, *target)? {
                    return Ok(Err(ApiError::forbidden(format!("you cannot challenge {name}"))));
                }
                queue(db, &Reminder::of_challenge(*target, id, &maker.name, terms))?;
            }
            let life =
                if terms.is_live() { limits::LIVE_CHALLENGE_MS } else { limits::CHALLENGE_DAYS * DAY_MS };
            let (target, json) = (target.as_ref().map(|(id, _)| id), serde_json::json!(terms).to_string());
            db.prepare_cached("INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?)")?
                .execute(params![id, maker.id, target, json, terms.is_live(), created, created + life])
                .map(|_| Ok(()))
        })
        .await?
    }

    /// Fails with 404.
    pub async fn challenge(&self, id: String) -> ApiResult<StoredChallenge> {
        let found = self.look_up(move |db| {
            let mut select = db.prepare_cached(&format!("{SELECT} AND challenges.id = ?2"))?;
            select.query_row(params![wall_clock(), id], challenge_of_row).optional()
        });
        found.await?.ok_or_else(StoredChallenge::gone)
    }

    /// Those from or to an account, the latest first.
    pub async fn own_challenges(&self, account: u64) -> Result<Vec<StoredChallenge>, StoreError> {
        self.look_up(move |db| {
            db.prepare_cached(&format!(
                "{SELECT} AND (maker = ?2 OR target = ?2) ORDER BY maker = ?2 DESC, made DESC LIMIT ?3"
            ))?
            .query_map(params![wall_clock(), account, limits::LISTED_CHALLENGES], challenge_of_row)?
            .collect()
        })
        .await
    }

    /// The latest of those that others have made to anyone, but for the ones that a block hides.
    pub async fn open_challenges(&self, viewer: Option<u64>) -> Result<Vec<StoredChallenge>, StoreError> {
        self.look_up(move |db| {
            db.prepare_cached(&format!(
                "{SELECT} AND target IS NULL AND maker IS NOT ?2 AND maker NOT IN
                     (SELECT blocked FROM blocks WHERE account = ?2 UNION SELECT account FROM blocks WHERE blocked = ?2)
                 ORDER BY made DESC LIMIT ?3"
            ))?
            .query_map(params![wall_clock(), viewer, limits::LISTED_CHALLENGES], challenge_of_row)?
            .collect()
        })
        .await
    }

    /// Tells whether it was still there.
    pub async fn drop_challenge(&self, id: String) -> Result<bool, StoreError> {
        self.write(move |db| remove(db, &id)).await
    }

    /// The challenge becomes the game in one transaction, so only the first to accept it has one. A person
    /// plays one live game at a time, so such a game ends their other live challenges. Gives the parties to all that have ended.
    pub async fn accept_challenge(
        &self,
        challenge: StoredChallenge,
        taker: Account,
        game: Change,
    ) -> ApiResult<Vec<u64>> {
        self.write_to_outbox(move |db| {
            let maker = &challenge.maker;
            if !may_meet(db, maker.id, taker.id)? {
                return Ok(Err(ApiError::forbidden(format!("you cannot play {}", maker.name))));
            }
            let mut in_play = db.prepare_cached(
                "SELECT count(*) FROM entries INDEXED BY entries_in_play
                 WHERE visitor = ? AND kind = 'friend' AND status = 'playing'",
            )?;
            for player in [&taker, maker] {
                let games: usize = in_play.query_row([player.visitor.0], |row| row.get(0))?;
                if games >= limits::GAMES_IN_PLAY {
                    return Ok(Err(ApiError::too_many_held(format!(
                        "{} has {games} games in play",
                        player.name
                    ))));
                }
            }
            if !remove(db, &challenge.id)? {
                return Ok(Err(StoredChallenge::gone()));
            }
            let mut parties: Vec<u64> = challenge.parties().collect();
            for player in
                [&taker, maker].into_iter().filter(|player| challenge.terms.is_live() && !player.is_bot)
            {
                parties.extend(remove_where(db, "maker = ? AND live", [player.id])?);
            }
            write_game(db, &game).map(|_| Ok(parties))
        })
        .await?
    }

    /// Renews the live challenges of those who are online, and removes all that have lapsed. Gives those ones' parties.
    pub async fn sweep_challenges(&self, online: Vec<u64>) -> Result<Vec<u64>, StoreError> {
        let any = "SELECT 1 FROM challenges WHERE live OR expires <= ?";
        if !self.look_up(move |db| db.prepare_cached(any)?.exists([wall_clock()])).await? {
            return Ok(Vec::new());
        }
        self.write(move |db| {
            let (now, online) = (wall_clock(), serde_json::json!(online).to_string());
            db.prepare_cached(
                "UPDATE challenges SET expires = ? WHERE live AND maker IN (SELECT value FROM json_each(?))",
            )?
            .execute(params![now + limits::LIVE_CHALLENGE_MS, online])?;
            remove_where(db, "expires <= ?", [now])
        })
        .await
    }
}

fn remove(db: &Connection, id: &str) -> rusqlite::Result<bool> {
    remove_where(db, "id = ?", [id]).map(|parties| !parties.is_empty())
}

/// Their reminders go too. Gives their parties.
fn remove_where(
    db: &Connection,
    condition: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Vec<u64>> {
    let mut delete =
        db.prepare_cached(&format!("DELETE FROM challenges WHERE {condition} RETURNING id, maker, target"))?;
    let removed: Vec<(String, u64, Option<u64>)> =
        delete.query_map(values, |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (id, ..) in &removed {
        db.prepare_cached("DELETE FROM outbox WHERE topic = ?")?.execute([id])?;
    }
    Ok(removed.into_iter().flat_map(|(_, maker, target)| [maker].into_iter().chain(target)).collect())
}

fn challenge_of_row(row: &Row) -> rusqlite::Result<StoredChallenge> {
    Ok(StoredChallenge {
        id: row.get("challenge")?,
        maker: account_of_row(row)?,
        target: row.get::<_, Option<_>>("target")?.zip(row.get("target_name")?),
        terms: serde_json::from_str(&row.get::<_, String>("terms")?).map_err(unreadable)?,
        created: row.get("made")?,
    })
}
