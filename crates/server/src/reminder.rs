//! What a player is told with the tab closed, and when.

use avalanche_app::{
    club::Terms,
    live::{DAY_MS, LiveGame, Opponent, Status, TimeControl, UNTIMED_TURNS},
};
use avalanche_rules::Color;
use serde::{Deserialize, Serialize};

/// A player who has the game open is reminded only if they have not played by then.
const WHILE_WATCHING_MS: u64 = 5 * 60_000;
const HOUR_MS: u64 = 3_600_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Turn,
    Deadline,
    Result,
    Challenge,
    /// That a tournament is about to start, has ended, or has left the player out.
    Tournament,
    /// To a live game, for which mail would be too slow.
    Call,
    /// These two go by mail alone. Their link is made as they are sent, so the outbox holds no secret.
    Confirm,
    Reset,
}

#[derive(Clone, Debug)]
pub struct Reminder {
    pub account: u64,
    pub kind: Kind,
    /// The id of its game, challenge or tournament.
    pub topic: String,
    pub title: String,
    pub text: String,
    pub path: String,
    /// By the uptime.
    pub due: u64,
}

/// What a change to a game does to its reminders.
#[derive(Default)]
pub struct Reminders {
    /// The kinds that no longer hold.
    pub withdrawn: &'static [Kind],
    pub new: Vec<Reminder>,
}

impl Reminders {
    /// `watching` tells which of the players have the game open.
    pub fn after(before: Option<&LiveGame>, live: &LiveGame, watching: [bool; 2], now: u64) -> Reminders {
        let stage = |live: &LiveGame| (live.game.turns().len(), live.status());
        let has_moved_on = before.is_none_or(|before| stage(before) != stage(live));
        let has_new_deadline = before
            .is_some_and(|before| before.deadline() != live.deadline() || before.members != live.members);
        let about = About { live, watching, now };
        match live.is_correspondence() {
            _ if live.opponent() != Opponent::Friend || live.members == [None, None] => Reminders::default(),
            true if has_moved_on => Reminders {
                withdrawn: &[Kind::Turn, Kind::Deadline],
                new: (about.turn().into_iter().chain(about.deadline()))
                    .chain(Color::ALL.into_iter().filter_map(|color| about.result(color)))
                    .collect(),
            },
            true if has_new_deadline => {
                Reminders { withdrawn: &[Kind::Deadline], new: Vec::from_iter(about.deadline()) }
            }
            false if before.is_none_or(|before| before.status() == Status::Waiting) => Reminders {
                withdrawn: &[],
                new: Color::ALL.into_iter().filter_map(|color| about.call(color)).collect(),
            },
            false if has_moved_on && (live.game.turns().len() == UNTIMED_TURNS || live.is_over()) => {
                Reminders { withdrawn: &[Kind::Call], new: Vec::new() }
            }
            _ => Reminders::default(),
        }
    }
}

struct About<'a> {
    live: &'a LiveGame,
    watching: [bool; 2],
    now: u64,
}

impl About<'_> {
    fn turn(&self) -> Option<Reminder> {
        let (live, side) = (self.live, self.live.side_to_move());
        let opponent = self.opponent_of(side);
        let text = match live.game.turns().last() {
            Some(&turn) => {
                let before = &live.game.positions()[live.game.turns().len() - 1];
                format!("{opponent} played {}.", avalanche_app::view::played(before, turn).written)
            }
            None => format!("Your game against {opponent} has begun."),
        };
        let text = match live.time_control() {
            Some(TimeControl::Correspondence { days: 1 }) => format!("{text} You have a day for your turn."),
            Some(TimeControl::Correspondence { days }) => {
                format!("{text} You have {days} days for your turn.")
            }
            _ => text,
        };
        let wait = if self.watching[side.index()] { WHILE_WATCHING_MS } else { 0 };
        let due = (self.now + wait).max(live.member(side)?.away_until);
        let reminder = self.to(side, Kind::Turn, format!("Your turn against {opponent}"), text)?;
        (live.status() == Status::Playing).then_some(Reminder { due, ..reminder })
    }

    /// With a quarter of the time left, or a day if that is less.
    fn deadline(&self) -> Option<Reminder> {
        let (live, side) = (self.live, self.live.side_to_move());
        let left = live.time_control().map_or(DAY_MS, |control| DAY_MS.min(control.initial_ms() / 4));
        let (due, opponent) = (live.deadline()?.checked_sub(left)?, self.opponent_of(side));
        let title = format!("{} hours left against {opponent}", left / HOUR_MS);
        let reminder = self.to(side, Kind::Deadline, title, "Play your turn, or you lose on time.".into())?;
        // Otherwise it has been sent, before a vacation.
        (due > self.now.max(live.member(side)?.away_until)).then_some(Reminder { due, ..reminder })
    }

    fn result(&self, color: Color) -> Option<Reminder> {
        let ending = self.live.ending().filter(|_| !self.watching[color.index()])?;
        let title = format!("Your game against {} is over", self.opponent_of(color));
        self.to(color, Kind::Result, title, format!("{}. {}", ending.title, ending.text))
    }

    fn call(&self, color: Color) -> Option<Reminder> {
        let text = format!("You are {color} against {}.", self.opponent_of(color));
        let is_needed = self.live.status() == Status::Playing && !self.watching[color.index()];
        self.to(color, Kind::Call, "Your game has begun".into(), text).filter(|_| is_needed)
    }

    fn opponent_of(&self, color: Color) -> String {
        self.live.participants[(!color).index()].name().map_or_else(|| (!color).to_string(), Into::into)
    }

    fn to(&self, color: Color, kind: Kind, title: String, text: String) -> Option<Reminder> {
        let (account, topic) = (self.live.member(color).filter(|member| !member.is_bot)?.id, &self.live.id);
        Some(Reminder {
            account,
            kind,
            topic: topic.clone(),
            title,
            text,
            path: format!("/game/{topic}"),
            due: self.now,
        })
    }
}

impl Reminder {
    pub fn of_challenge(account: u64, id: &str, maker: &str, terms: &Terms) -> Reminder {
        let clock = match terms.clock {
            None => "with no clock".into(),
            Some(TimeControl::Correspondence { days: 1 }) => "at 1 day a turn".into(),
            Some(TimeControl::Correspondence { days }) => format!("at {days} days a turn"),
            Some(TimeControl::Live { initial, increment }) => {
                format!("at {}+{increment}", (f64::from(initial) / 0.6).round() / 100.0)
            }
        };
        Reminder {
            account,
            kind: if terms.is_live() { Kind::Call } else { Kind::Challenge },
            topic: id.into(),
            title: format!("{maker} challenges you"),
            text: format!("A {} game {clock}.", if terms.rated { "rated" } else { "casual" }),
            path: "/club".into(),
            due: 0,
        }
    }

    pub fn to_confirm(account: u64, name: &str) -> Reminder {
        let text = format!(
            "To get reminders and password resets for the account {name} at this address, open this link within a day:"
        );
        Reminder::with_link(account, Kind::Confirm, "Confirm your address", text, "/account/confirm")
    }

    pub fn to_reset(account: u64, name: &str) -> Reminder {
        let text = format!(
            "Someone asked to reset the password of {name}. If it was not you, do nothing. \
             To choose a new password, open this link within an hour:"
        );
        Reminder::with_link(account, Kind::Reset, "Reset your password", text, "/account/reset")
    }

    fn with_link(account: u64, kind: Kind, title: &str, text: String, path: &str) -> Reminder {
        Reminder { account, kind, topic: String::new(), title: title.into(), text, path: path.into(), due: 0 }
    }
}

impl Kind {
    /// For how many milliseconds its link works, if it has one with a secret.
    pub fn link_life(self) -> Option<u64> {
        match self {
            Kind::Confirm => Some(DAY_MS),
            Kind::Reset => Some(HOUR_MS),
            _ => None,
        }
    }
}
