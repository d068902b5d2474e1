//! Conditional turns: "if this, then that". Only the side that waits can have any, so a game keeps one list.

use avalanche_rules::{Color, Game, Turn};

use super::{
    command::{Denial, Event, NewConditionals},
    game::LiveGame,
};
use crate::view::{Played, played};

pub const CONDITIONAL_LINES: usize = 30;
pub const CONDITIONAL_TURNS_A_LINE: usize = 30;

answers! {
    pub struct Conditionals {
        pub revision: u64,
        pub lines: Vec<Vec<Played>>,
    }
}

impl LiveGame {
    /// Those of this seat's, which its opponent never sees.
    pub fn conditionals_of(&self, seat: Color) -> Conditionals {
        let describe = |line: &Vec<Turn>| {
            let mut game = Game::new(*self.game.position());
            let step = |&turn: &Turn| {
                let described = played(game.position(), turn);
                game.play(turn).ok().map(|_| described)
            };
            line.iter().map_while(step).collect()
        };
        let own = self.conditionals.iter().filter(|_| seat != self.side_to_move());
        Conditionals { revision: self.revision, lines: own.map(describe).collect() }
    }

    pub(super) fn expect_conditionals(&self, seat: Color, now: u64) -> Result<(), Denial> {
        self.expect_opponent(now)?;
        if !self.is_correspondence() || self.policy.by_post {
            return Err(Denial::NotCorrespondence);
        }
        if seat == self.side_to_move() { Err(Denial::YourTurn) } else { Ok(()) }
    }

    pub(super) fn set_conditionals(
        &mut self,
        seat: Color,
        new: &NewConditionals,
        now: u64,
    ) -> Result<Event, Denial> {
        if new.revision != self.revision {
            return Err(Denial::Changed(new.revision));
        }
        self.expect_conditionals(seat, now)?;
        if new.lines.len() > CONDITIONAL_LINES
            || new.lines.iter().any(|line| line.len() > CONDITIONAL_TURNS_A_LINE)
        {
            let limits = format!("at most {CONDITIONAL_LINES} lines of {CONDITIONAL_TURNS_A_LINE} turns");
            return Err(Denial::BadConditionals(format!("a game takes {limits}")));
        }
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(&new.lines) {
            let refuse = |cause| Denial::BadConditionals(format!("line {number} {cause}"));
            lines.push(self.read_line(line, &lines).map_err(refuse)?);
        }
        self.conditionals = lines;
        Ok(Event::ConditionalsSet)
    }

    fn read_line(&self, texts: &[String], earlier: &[Vec<Turn>]) -> Result<Vec<Turn>, String> {
        if texts.is_empty() || !texts.len().is_multiple_of(2) {
            return Err("must end with a turn of yours".into());
        }
        let mut game = self.game.clone();
        for text in texts {
            let turn = game.position().parse_turn(text);
            turn.and_then(|turn| game.play(turn)).map_err(|error| format!("cannot be played: {error}"))?;
        }
        let line = game.turns()[self.game.turns().len()..].to_vec();
        let parts_at_a_reply = |other: &Vec<Turn>| {
            other.iter().zip(&line).position(|(one, other)| one != other).is_some_and(|ply| ply % 2 == 1)
        };
        match earlier.iter().position(parts_at_a_reply) {
            Some(other) => Err(format!("and line {} give different replies to one turn", other + 1)),
            None => Ok(line),
        }
    }

    /// The reply that waits for this turn. Only the lines that go on from it are kept.
    pub(super) fn take_reply_to(&mut self, turn: Turn) -> Option<Turn> {
        let mut reply = None;
        self.conditionals.retain_mut(|line| {
            let is_met = line[0] == turn;
            if is_met {
                reply = line.drain(..2).next_back();
            }
            is_met && !line.is_empty()
        });
        reply
    }
}
