//! Changes a tournament. Each change reads it, does all that then falls due and writes it in one transaction, so
//! neither a crash nor two people at once can pair a round twice.

use std::sync::Arc;

use avalanche_app::{
    live::{Command, LiveGame},
    tournament::{EntrantState, Tournament},
};
use avalanche_rules::Color;
use rusqlite::{Connection, params};

use super::{
    Store, StoreError,
    accounts::read_account,
    games::{Change, write_game},
    outbox::queue,
    tournaments, word,
};
use crate::{
    error::{ApiError, ApiResult},
    hosted::{Holder, HostedGame},
    limits,
    reminder::{Kind, Reminders},
    secret::{Key, new_id},
    time::wall_clock,
    tournament_news::News,
};

/// Turns wait behind a write, so a large round begins in several.
const GAMES_A_WRITE: usize = 32;

/// What has come of a change.
pub struct Progress {
    pub tournament: Tournament,
    pub begun: Vec<Arc<HostedGame>>,
    /// The games in play that must now be ended, in their rooms. The tournament stays due until they are.
    pub withdrawals: Vec<(String, Command)>,
    /// The accounts whose invitations have changed.
    pub invitees: Vec<u64>,
}

impl Store {
    pub async fn add_tournament(&self, tournament: Tournament) -> ApiResult<Progress> {
        let uptime = self.uptime.now();
        self.write_to_outbox(move |db| {
            let organiser = tournament.organiser.as_ref().map(|(id, _)| id);
            let count = "SELECT count(*) FROM tournaments WHERE organiser = ? AND status != 'over'";
            let open: usize = db.prepare_cached(count)?.query_row([organiser], |row| row.get(0))?;
            if open >= limits::OPEN_TOURNAMENTS {
                return Ok(Err(ApiError::too_many_held(format!(
                    "you have {open} tournaments that are not over"
                ))));
            }
            save(db, None, tournament, Vec::new(), uptime).map(Ok)
        })
        .await?
    }

    pub async fn change_tournament(
        &self,
        id: String,
        change: impl FnOnce(&mut Tournament) -> ApiResult<()> + Send + 'static,
    ) -> ApiResult<Progress> {
        let uptime = Arc::clone(&self.uptime);
        self.write_to_outbox(move |db| {
            let Some(before) = tournaments::read(db, &id)? else {
                return Ok(Err(ApiError::no_such_tournament()));
            };
            let (mut tournament, uptime) = (before.clone(), uptime.now());
            let begun = change(&mut tournament)
                .and_then(|()| Ok(tournament.advance((wall_clock(), uptime), GAMES_A_WRITE, new_id)?));
            match begun {
                Ok(begun) => save(db, Some(&before), tournament, begun, uptime).map(Ok),
                Err(refusal) => Ok(Err(refusal)),
            }
        })
        .await?
    }

    /// Deletes one that passes the check. Gives those whom it had invited.
    pub async fn cancel_tournament(
        &self,
        id: String,
        check: impl FnOnce(&Tournament) -> ApiResult<()> + Send + 'static,
    ) -> ApiResult<Vec<u64>> {
        self.write_to_outbox(move |db| {
            let found = tournaments::read(db, &id)?.ok_or_else(ApiError::no_such_tournament);
            let tournament = match found.and_then(|tournament| check(&tournament).map(|()| tournament)) {
                Ok(tournament) => tournament,
                Err(refusal) => return Ok(Err(refusal)),
            };
            db.execute("DELETE FROM outbox WHERE topic = ?", [&id])?;
            db.execute("DELETE FROM tournaments WHERE id = ?", [&id])?;
            News::of_cancelling(&tournament).iter().try_for_each(|reminder| queue(db, reminder))?;
            Ok(Ok(invited(&tournament)))
        })
        .await?
    }

    /// Those that have something to do first, each with the time at which it has.
    pub async fn tournaments_to_attend(&self, most: usize) -> Result<Vec<(String, u64)>, StoreError> {
        self.look_up(move |db| {
            db.prepare_cached("SELECT id, attend_at FROM tournaments WHERE attend_at IS NOT NULL ORDER BY attend_at LIMIT ?")?
                .query_map([most], |row| row.try_into())?
                .collect()
        })
        .await
    }
}

fn save(
    db: &Connection,
    before: Option<&Tournament>,
    mut tournament: Tournament,
    begun: Vec<LiveGame>,
    uptime: u64,
) -> rusqlite::Result<Progress> {
    let begun = begun.into_iter().map(|live| begin(db, live, uptime)).collect::<Result<_, _>>()?;
    let (was_invited, is_invited) = (before.map(invited).unwrap_or_default(), invited(&tournament));
    let answered: Vec<u64> = was_invited.iter().copied().filter(|id| !is_invited.contains(id)).collect();
    if before != Some(&tournament) {
        tournament.revision += 1;
        tournaments::write(db, before, &tournament)?;
        let mut withdraw = db.prepare_cached(
            "DELETE FROM outbox WHERE topic = ?1 AND kind = ?2 AND account = coalesce(?3, account)",
        )?;
        for account in &answered {
            withdraw.execute(params![tournament.id, word(Kind::Challenge), account])?;
        }
        let news = News { before, tournament: &tournament, now: wall_clock(), uptime };
        if news.replaces_notice() {
            withdraw.execute(params![tournament.id, word(Kind::Tournament), None::<u64>])?;
        }
        news.reminders().iter().try_for_each(|reminder| queue(db, reminder))?;
    }
    let withdrawals = tournament.withdrawals();
    let due = if withdrawals.is_empty() { tournament.due() } else { Some(0) };
    db.prepare_cached("UPDATE tournaments SET attend_at = ? WHERE id = ?")?
        .execute(params![due, tournament.id])?;
    let invitees = is_invited.into_iter().filter(|id| !was_invited.contains(id)).chain(answered).collect();
    Ok(Progress { tournament, begun, withdrawals, invitees })
}

fn begin(db: &Connection, live: LiveGame, uptime: u64) -> rusqlite::Result<Arc<HostedGame>> {
    let holder = |color| {
        let account = live.member(color).map(|member| read_account(db, member.id))?;
        Some(account.map(|account| Holder { color, key: Key::without_token(account.visitor) }))
    };
    let holders = Color::ALL.into_iter().filter_map(holder).collect::<Result<_, _>>()?;
    // Nobody needs telling of a game that is forfeited as it begins.
    let reminders = Reminders::after(None, &live, [live.is_over(); 2], uptime);
    let game = Arc::new(HostedGame { live, holders });
    write_game(db, &Change { before: None, game: Arc::clone(&game), address: None, reminders }).map(|_| game)
}

fn invited(tournament: &Tournament) -> Vec<u64> {
    let invited = tournament.entrants.iter().filter(|entrant| entrant.state == EntrantState::Invited);
    invited.filter_map(|entrant| entrant.account()).collect()
}
