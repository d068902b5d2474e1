//! What a tournament does to one of its games: rulings and forfeits.

use avalanche_records::Record;
use avalanche_rules::{Color, GameResult};

use super::{
    command::{Denial, Event},
    game::LiveGame,
    tournament::{DOUBLE_FORFEIT, Decision, Ruling},
    verdict::Verdict,
};
use crate::view::result_text;

const RULINGS_A_GAME: usize = 20;

impl LiveGame {
    /// Its result as a crosstable has it.
    pub fn score_text(&self) -> &'static str {
        let both_lose = self.result().is_none() && self.verdict.is_some_and(Verdict::is_of_tournament);
        if both_lose { DOUBLE_FORFEIT } else { result_text(self.result()) }
    }

    pub fn rulings(&self) -> &[Ruling] {
        self.tournament.as_ref().map_or(&[], |tournament| &tournament.rulings)
    }

    pub(super) fn last_reason(&self) -> &str {
        self.rulings().last().map_or("", |ruling| &ruling.reason)
    }

    /// In a rated game of their own, an organiser can only give their opponent time.
    pub fn expect_impartial(&self, organiser: u64, decision: &Decision) -> Result<(), Denial> {
        let is_theirs = |color| self.member(color).is_some_and(|member| member.id == organiser);
        let serves_them = match decision {
            Decision::Time { color, .. } => is_theirs((*color).into()),
            _ => Color::ALL.into_iter().any(is_theirs),
        };
        if serves_them && self.policy.rated && !self.is_over() {
            return Err(Denial::BadRuling(
                "while you play a rated game, you can only give your opponent time in it",
            ));
        }
        Ok(())
    }

    pub(super) fn rule(&mut self, ruling: Ruling, now: u64) -> Result<Event, Denial> {
        let is_time = matches!(ruling.decision, Decision::Time { .. });
        // Added time must not use up the room for a result.
        if self.tournament.is_none() || self.rulings().len() >= RULINGS_A_GAME - usize::from(is_time) {
            return Err(Denial::BadRuling("this game takes no more rulings"));
        }
        match &ruling.decision {
            Decision::Time { color, seconds } => {
                self.add_time((*color).into(), u64::from(*seconds) * 1000, now)?
            }
            Decision::Result { result } if result == self.score_text() => {
                return Err(Denial::BadRuling("the game has that result already"));
            }
            Decision::Result { result } => self.end(Verdict::Ruled(GameResult::from_text(result)), now),
            Decision::Removal => {
                return Err(Denial::BadRuling("a player is removed from the whole tournament"));
            }
        }
        self.tournament.iter_mut().for_each(|tournament| tournament.rulings.push(ruling.clone()));
        Ok(Event::Ruled)
    }

    fn add_time(&mut self, color: Color, ms: u64, now: u64) -> Result<(), Denial> {
        self.expect_in_play(now)?;
        let is_to_move = color == self.side_to_move();
        match (&mut self.first_turn_by, &mut self.clock) {
            (Some(by), _) if is_to_move => *by += ms,
            (_, Some(clock)) if is_to_move || clock.control.is_live() => clock.banked[color.index()] += ms,
            (_, Some(_)) => {
                return Err(Denial::BadRuling("by days, only the side to move can be given time"));
            }
            (_, None) => return Err(Denial::BadRuling("this game has no clock")),
        }
        Ok(())
    }

    /// Whoever leaves a game that is under way resigns it, or they could escape a rated loss.
    pub(super) fn withdrawal(&self, gone: [bool; 2], by_ruling: bool, now: u64) -> Option<Verdict> {
        let leaver = Color::ALL.into_iter().find(|color| gone[color.index()])?;
        Some(match self.expect_in_play(now) {
            Err(Denial::OutOfTime(late)) => Verdict::Flagged(late),
            Err(_) => return None,
            Ok(()) if gone == [true; 2] => Verdict::Forfeited(None),
            Ok(()) if self.both_have_played() && !by_ruling => Verdict::Resigned(leaver),
            Ok(()) => Verdict::Forfeited(Some(leaver)),
        })
    }

    /// Puts them in the last comment. A record takes its result from the board, so a last turn that a ruling has
    /// overturned goes there too.
    pub(super) fn note_rulings(&self, record: &mut Record) {
        let last = record.end();
        if let (Some(outcome), Some(before), Some(turn)) =
            (record.outcome(), record[last].parent(), record[last].turn())
            && Some(outcome.result()) != self.result()
        {
            let written = record[before].position().write_turn(turn).unwrap_or_default();
            record.remove(last);
            record[before].set_comment(&format!("The game ended with {written}: {outcome}."));
        }
        let end = record.end();
        for Ruling { decision, reason, .. } in self.rulings() {
            let what = decision.describe(|color| color.map(|color| color.to_string()).unwrap_or_default());
            let stop = if reason.ends_with(char::is_alphanumeric) { "." } else { "" };
            record[end].append_comment(&format!("Ruling: {what}. Reason: {reason}{stop}"));
        }
    }
}
