//! What an organiser asks to rule.

use avalanche_rules::{Color, GameResult};

use crate::{
    Error, Result,
    live::{DAY_MS, DOUBLE_FORFEIT, Decision, Ruling},
    text,
    view::{Side, result_text},
};

const MOST_DAYS_ADDED: u64 = 30;

requests! {
    /// It has a `game` with a `result` or with `seconds`, or else the `player` to remove.
    pub struct NewRuling {
        pub reason: Option<String>,
        pub game: Option<String>,
        pub result: Option<String>,
        pub seconds: Option<u32>,
        /// Who gets the seconds. The side to move if absent.
        pub color: Option<Side>,
        pub player: Option<String>,
    }
}

impl NewRuling {
    pub fn ruling(&self, to_move: Color, now: u64) -> Result<Ruling> {
        let decision = match (&self.game, self.result.as_deref(), self.seconds, &self.player) {
            (Some(_), Some(result), None, None) => {
                let known = GameResult::from_text(result).map(|result| result_text(Some(result)));
                let result = known.or((result == DOUBLE_FORFEIT).then_some(DOUBLE_FORFEIT));
                let result = result.ok_or_else(|| Error::invalid("a result is 1-0, 0-1, 1/2-1/2 or 0-0"))?;
                Decision::Result { result: result.into() }
            }
            (Some(_), None, Some(seconds), None)
                if (1..=MOST_DAYS_ADDED * DAY_MS / 1000).contains(&seconds.into()) =>
            {
                Decision::Time { color: self.color.unwrap_or(to_move.into()), seconds }
            }
            (Some(_), None, Some(_), None) => {
                return Err(Error::invalid(format!(
                    "the time to add is from a second to {MOST_DAYS_ADDED} days"
                )));
            }
            (None, None, None, Some(_)) => Decision::Removal,
            _ => {
                return Err(Error::invalid(
                    "a ruling has a \"game\" with a \"result\" or with \"seconds\", or else a \"player\" to remove",
                ));
            }
        };
        let reason =
            text::one_line("a reason", self.reason.as_deref().unwrap_or_default(), text::MESSAGE_CHARACTERS)?;
        Ok(Ruling {
            decision,
            reason: reason.ok_or_else(|| Error::invalid("a ruling needs a reason"))?,
            time: now,
        })
    }
}
