//! How a live game changes once it is set up.

use avalanche_rules::{Color, Turn};

use super::{
    command::{Action, Command, Denial, Event, NewTurn, Offer},
    game::{LiveGame, Offers, Status},
    participant::Participant,
    verdict::Verdict,
};

impl LiveGame {
    /// A command that is refused, or that gives no event, leaves the game as it was.
    pub fn apply(&mut self, command: Command, now: u64) -> Result<Vec<Event>, Denial> {
        let was_over = self.is_over();
        let mut events = Vec::from_iter(self.obey(command, now)?);
        if let [Event::Played(turn)] = events[..] {
            events.extend(self.reply_to(turn, now));
        }
        events.extend((self.is_over() && !was_over).then_some(Event::Ended));
        self.revision += u64::from(events.iter().any(|event| *event != Event::ConditionalsSet));
        Ok(events)
    }

    /// What the holder of a seat, or else a spectator, may do.
    pub fn allowed(&self, seat: Option<Color>, now: u64) -> Vec<Action> {
        let Some(seat) = seat else {
            return if self.status() == Status::Waiting { vec![Action::Join] } else { Vec::new() };
        };
        let checks = [
            (Action::Turn, self.expect_turn(seat, now)),
            (Action::Resign, self.expect_opponent(now)),
            (Action::Abort, self.expect_abortable(now)),
            (Action::Draw, self.expect_offer(seat, Offer::Draw, now)),
            (Action::Takeback, self.expect_offer(seat, Offer::Takeback, now)),
            (Action::Rematch, self.expect_offer(seat, Offer::Rematch, now)),
            (Action::Hint, self.expect_hint(seat, now)),
            (Action::Message, self.expect_messages()),
            (Action::Conditionals, self.expect_conditionals(seat, now)),
        ];
        checks.into_iter().filter_map(|(action, check)| check.ok().map(|()| action)).collect()
    }

    fn obey(&mut self, command: Command, now: u64) -> Result<Option<Event>, Denial> {
        let verdict = match command {
            Command::Join { name } => return self.join(name).map(Some),
            Command::Play { seat, turn } => return self.play(seat, &turn, now),
            Command::Offer { seat, offer, seen } => return self.offer(seat, offer, seen, now),
            Command::Accept { seat, offer, id } => return self.accept(seat, offer, id, now),
            Command::Decline { offer, id } => return self.decline(offer, id),
            Command::SetConditionals { seat, conditionals } => {
                return self.set_conditionals(seat, &conditionals, now).map(Some);
            }
            Command::Away { seat, until } => return Ok(self.go_away(seat, until, now)),
            Command::Rule(ruling) => return self.rule(ruling, now).map(Some),
            Command::Withdraw { gone, by_ruling } => match self.withdrawal(gone, by_ruling, now) {
                Some(verdict) => verdict,
                None => return Ok(None),
            },
            Command::Reopen => return self.reopen(now),
            Command::Share => return Ok(Some(Event::DevicesChanged)),
            Command::Leave { still_held } => return self.leave(still_held).map(Some),
            Command::Resign { seat } => {
                self.expect_opponent(now)?;
                Verdict::Resigned(if self.policy.one_screen { self.side_to_move() } else { seat })
            }
            Command::Abort => self.expect_abortable(now).map(|()| Verdict::Aborted)?,
            Command::CheckFlag => match self.expect_in_play(now) {
                Err(Denial::OutOfTime(late)) => Verdict::Flagged(late),
                _ => return Ok(None),
            },
        };
        self.end(verdict, now);
        Ok(None)
    }

    fn join(&mut self, name: Option<String>) -> Result<Event, Denial> {
        let color = self.free_seat().ok_or(Denial::SeatTaken)?;
        if self.is_over() {
            return Err(Denial::Over);
        }
        self.participants[color.index()] = Participant::person(name);
        Ok(Event::Joined(color))
    }

    fn play(&mut self, seat: Color, sent: &NewTurn, now: u64) -> Result<Option<Event>, Denial> {
        match sent.revision {
            Some(seen) if seen < self.last_takeback => return Err(Denial::TakenBack(seen)),
            Some(seen) if seen > self.revision => return Err(Denial::UnknownRevision(seen)),
            _ if self.has_played(seat, sent) => return Ok(None),
            _ => self.expect_in_play(now)?,
        }
        if sent.ply != self.game.turns().len() {
            return Err(Denial::WrongPly { sent: sent.ply, current: self.game.turns().len() });
        }
        self.expect_turn(seat, now)?;
        let turn = self.game.position().parse_turn(&sent.turn)?;
        self.game.play(turn)?;
        if let Some(clock) = &mut self.clock {
            clock.press(now);
        }
        // Playing on declines the opponent's offer of a draw.
        let draw = self.offers.draw.filter(|open| open.maker == seat && !self.is_over());
        self.offers = Offers { draw, ..Offers::default() };
        self.restart_clock(now);
        Ok(Some(Event::Played(turn)))
    }

    /// Plays the conditional turn that waits for this one.
    fn reply_to(&mut self, turn: Turn, now: u64) -> Option<Event> {
        let (reply, draw) = (self.take_reply_to(turn)?, self.offers.draw);
        let sent = NewTurn { ply: self.game.turns().len(), turn: reply.to_string(), revision: None };
        let played = self.play(self.side_to_move(), &sent, now).ok()?;
        // Its owner has not seen the offer, so they have not declined it.
        self.offers.draw = draw.filter(|_| !self.is_over());
        played
    }

    fn go_away(&mut self, seat: Color, until: u64, now: u64) -> Option<Event> {
        let is_on_time = self.is_correspondence() && self.expect_in_play(now).is_ok();
        self.members[seat.index()].as_mut().filter(|_| is_on_time)?.away_until = until;
        if seat == self.side_to_move() {
            self.follow_vacation(now);
        }
        Some(Event::VacationChanged)
    }

    fn reopen(&mut self, now: u64) -> Result<Option<Event>, Denial> {
        if self.policy.needs_consent || self.rematch.is_some() {
            return Err(Denial::NothingToTakeBack);
        }
        self.verdict.take().ok_or(Denial::NothingToTakeBack)?;
        self.restart_clock(now);
        Ok(Some(Event::Reopened))
    }

    fn leave(&mut self, still_held: [bool; 2]) -> Result<Event, Denial> {
        if self.policy.needs_consent && self.status() == Status::Playing {
            return Err(Denial::InPlay);
        }
        self.expect_no_tournament("deleted")?;
        if self.policy.rated {
            return Err(Denial::RatedStays);
        }
        self.note_who_has_left(still_held);
        self.offers.rematch = None;
        Ok(Event::DevicesChanged)
    }

    pub fn note_who_has_left(&mut self, still_held: [bool; 2]) {
        for (participant, is_held) in self.participants.iter_mut().zip(still_held) {
            if let Participant::Person { has_left, .. } = participant {
                *has_left = !is_held && !self.policy.one_screen;
            }
        }
    }
}
