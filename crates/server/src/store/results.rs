//! The results of the lobby's games, and the ratings that follow from them.

use avalanche_app::{
    club::whites_advantage,
    live::{LiveGame, Member, ShownRating},
};
use avalanche_club::{Outcome, Rating};
use avalanche_rules::Color;
use rusqlite::{Connection, OptionalExtension, params};

use super::{Store, StoreError, accounts::read_account};
use crate::time::wall_clock;

impl Store {
    /// Takes back what an account's rated games did to its opponents' ratings, and to its own. Gives their number.
    pub async fn undo_ratings(&self, account: u64) -> Result<usize, StoreError> {
        self.write(move |db| {
            let games = "SELECT game FROM results WHERE account = ?1 AND rating_after IS NOT NULL";
            let count = db.query_row(&format!("SELECT count(*) FROM ({games})"), [account], |row| row.get(0))?;
            db.execute(
                &format!(
                    "UPDATE accounts SET rating = rating - gained, wins = wins - won, draws = draws - drawn,
                         losses = losses - lost, rated_at = iif(wins + draws + losses = won + drawn + lost, 0, rated_at)
                     FROM (SELECT account, sum(rating_after - rating_before) AS gained, sum(points = 1) AS won,
                               sum(points = 0.5) AS drawn, sum(points = 0) AS lost
                           FROM results WHERE game IN ({games}) GROUP BY account)
                     WHERE id = account"
                ),
                [account],
            )?;
            // Whoever has no rated game left is new again.
            let Rating { value, deviation, volatility } = Rating::FIRST;
            db.execute(
                &format!(
                    "UPDATE accounts SET rating = ?2, deviation = ?3, volatility = ?4, established_until = 0
                     WHERE rated_at = 0 AND id IN (SELECT account FROM results WHERE game IN ({games}))"
                ),
                params![account, value, deviation, volatility],
            )?;
            db.execute(&format!("UPDATE results SET rating_after = NULL WHERE game IN ({games})"), [account])?;
            Ok(count)
        })
        .await
    }
}

pub(super) fn is_counted(db: &Connection, game: &str) -> rusqlite::Result<bool> {
    db.prepare_cached("SELECT 1 FROM results WHERE game = ?")?.exists([game])
}

/// For a game that has just ended. A second count of it would break a key, and so change nothing.
pub(super) fn count(db: &Connection, live: &LiveGame) -> rusqlite::Result<()> {
    let (Some(result), [Some(white), Some(black)]) = (live.result(), &live.members) else { return Ok(()) };
    let (accounts, now) = ([read_account(db, white.id)?, read_account(db, black.id)?], wall_clock());
    let advantage = whites_advantage(live.game.start());
    for color in Color::ALL {
        let (id, before) = (accounts[color.index()].id, accounts[color.index()].rating);
        let outcome = match result.winner() {
            None => Outcome::DRAW,
            Some(winner) if winner == color => Outcome::WIN,
            Some(_) => Outcome::LOSS,
        };
        let (opponent, points) = (accounts[(!color).index()].rating, outcome.to_chess_points());
        let after = before.after_game(opponent, outcome, color.pick(advantage, -advantage));
        let rated = live.is_rated_result().then_some(after.value);
        db.prepare_cached("INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)")?.execute(params![
            live.id,
            id,
            points,
            now,
            before.value,
            before.is_provisional(),
            rated
        ])?;
        if rated.is_some() {
            let until = now + after.established_for();
            db.prepare_cached(
                "UPDATE accounts SET rating = ?1, deviation = ?2, volatility = ?3, rated_at = ?4, established_until = ?5,
                     wins = wins + (?6 = 1), draws = draws + (?6 = 0.5), losses = losses + (?6 = 0)
                 WHERE id = ?7",
            )?
            .execute(params![after.value, after.deviation, after.volatility, now, until, points, id])?;
        }
    }
    Ok(())
}

/// White's and Black's, each with their rating before the game's result.
pub(super) fn members(db: &Connection, game: &str) -> rusqlite::Result<[Option<Member>; 2]> {
    let mut seats = db.prepare_cached("SELECT white_account, black_account FROM games WHERE id = ?")?;
    let (white, black): (Option<u64>, Option<u64>) = seats.query_row([game], |row| row.try_into())?;
    let member = |id: u64| -> rusqlite::Result<Member> {
        let member = read_account(db, id)?.member();
        let mut select = db.prepare_cached(
            "SELECT rating_before, provisional_before, rating_after FROM results WHERE game = ? AND account = ?",
        )?;
        let result: Option<(f64, bool, Option<f64>)> =
            select.query_row(params![game, id], |row| row.try_into()).optional()?;
        let Some((before, provisional, after)) = result else { return Ok(member) };
        let value = before.round() as i32;
        let rating_change = after.map(|after| after.round() as i32 - value);
        Ok(Member { rating: ShownRating { value, provisional }, rating_change, ..member })
    };
    Ok([white.map(member).transpose()?, black.map(member).transpose()?])
}
