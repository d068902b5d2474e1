//! The state of a live game, and what it allows.

use avalanche_rules::{Color, Game, GameResult, Turn};

use super::{
    clock::{Clock, DAY_MS, TimeControl},
    command::{Denial, NewTurn},
    member::Member,
    participant::{Opponent, Participant, Policy},
    strength::Strength,
    tournament::InTournament,
    verdict::Verdict,
};

/// Clocks wait until each side has played, so that nobody loses time before they have sat down.
pub const UNTIMED_TURNS: usize = 2;

/// The most time for a first turn in a live game of the lobby's. It is not taken from the clock.
const LIVE_FIRST_TURN: u64 = 120_000;
/// The same where there is no clock.
const UNTIMED_FIRST_TURN: u64 = 7 * DAY_MS;

unit_enums! {
    pub enum Status {
        /// The second seat is free.
        Waiting,
        Playing,
        Over,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveGame {
    pub id: String,
    pub game: Game,
    pub participants: [Participant; 2],
    pub members: [Option<Member>; 2],
    pub policy: Policy,
    pub tournament: Option<InTournament>,
    pub clock: Option<Clock>,
    /// When the side to move must have played its first turn, where its clock does not see to that.
    pub first_turn_by: Option<u64>,
    /// Those of the side that waits, from the present position.
    pub conditionals: Vec<Vec<Turn>>,
    pub verdict: Option<Verdict>,
    pub offers: Offers,
    /// The next game's id.
    pub rematch: Option<String>,
    /// Counts the commands that changed something.
    pub revision: u64,
    /// The revision that the last takeback made.
    pub last_takeback: u64,
    /// Milliseconds since 1970.
    pub created: u64,
}

/// An offer that waits for its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenOffer {
    pub maker: Color,
    /// The revision that made it.
    pub id: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers {
    pub draw: Option<OpenOffer>,
    pub takeback: Option<OpenOffer>,
    pub rematch: Option<OpenOffer>,
}

impl LiveGame {
    /// A game with no id, date or clock.
    pub fn new(game: Game, participants: [Participant; 2], policy: Policy) -> LiveGame {
        LiveGame {
            id: String::new(),
            game,
            participants,
            members: [None, None],
            policy,
            tournament: None,
            clock: None,
            first_turn_by: None,
            conditionals: Vec::new(),
            verdict: None,
            offers: Offers::default(),
            rematch: None,
            revision: 0,
            last_takeback: 0,
            created: 0,
        }
    }

    /// The same game again, in which each participant has the other colour. An adaptive engine has yet to adapt.
    pub fn begin_rematch(&mut self, id: String, created: u64, now: u64) -> LiveGame {
        self.rematch = Some(id.clone());
        let ([white, black], clock) = (self.participants.clone(), self.time_control().map(Clock::new));
        let game = LiveGame::new(Game::new(*self.game.start()), [black, white], self.policy);
        let members = Color::ALL.map(|color| self.member(!color).cloned().map(Member::in_next_game));
        let mut rematch = LiveGame { id, members, clock, created, ..game };
        rematch.restart_clock(now);
        rematch
    }

    pub fn member(&self, color: Color) -> Option<&Member> {
        self.members[color.index()].as_ref()
    }

    /// The seat goes by the account's name from here on.
    pub fn seat_member(&mut self, color: Color, member: Member) {
        self.participants[color.index()] = Participant::person(Some(member.name.clone()));
        self.members[color.index()] = Some(member);
    }

    /// Whether two people play it, and neither need be there for the other's turn.
    pub fn is_correspondence(&self) -> bool {
        self.opponent() == Opponent::Friend && !self.time_control().is_some_and(TimeControl::is_live)
    }

    pub fn opponent(&self) -> Opponent {
        match self.engine() {
            Some(_) => Opponent::Engine,
            None if self.policy.one_screen => Opponent::Oneself,
            None => Opponent::Friend,
        }
    }

    /// The side that the engine plays, and its strength.
    pub fn engine(&self) -> Option<(Color, Strength)> {
        Color::ALL.into_iter().find_map(|color| Some((color, self.participants[color.index()].strength()?)))
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.clock.map(|clock| clock.control)
    }

    pub fn side_to_move(&self) -> Color {
        self.game.position().side_to_move()
    }

    pub fn is_over(&self) -> bool {
        self.verdict.is_some() || self.game.outcome().is_some()
    }

    pub fn status(&self) -> Status {
        match self.free_seat() {
            _ if self.is_over() => Status::Over,
            Some(_) => Status::Waiting,
            None => Status::Playing,
        }
    }

    /// A game that is aborted, or lost by both, has none.
    pub fn result(&self) -> Option<GameResult> {
        match self.verdict {
            None => self.game.outcome().map(|outcome| outcome.result()),
            Some(Verdict::Resigned(loser)) => Some(GameResult::win_for(!loser)),
            Some(Verdict::Flagged(late)) => Some(self.game.position().result_on_timeout(late)),
            Some(Verdict::Agreed) => Some(GameResult::Draw),
            Some(Verdict::Aborted) => None,
            Some(Verdict::Forfeited(loser)) => loser.map(|loser| GameResult::win_for(!loser)),
            Some(Verdict::Ruled(result)) => result,
        }
    }

    /// Whether it was lost for want of a first turn.
    pub fn is_no_show(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Flagged(_))) && !self.both_have_played()
    }

    /// Whether its ending changes ratings. Only the players can bring that about.
    pub fn is_rated_result(&self) -> bool {
        self.policy.rated && !self.is_no_show() && !self.verdict.is_some_and(Verdict::is_of_tournament)
    }

    /// Whether others count on it, so that it is never deleted.
    pub fn is_kept(&self) -> bool {
        self.policy.rated || self.tournament.is_some()
    }

    pub fn deadline(&self) -> Option<u64> {
        self.first_turn_by.or_else(|| self.clock?.deadline())
    }

    pub fn is_engines_turn(&self) -> bool {
        !self.is_over() && self.participants[self.side_to_move().index()].strength().is_some()
    }

    /// Whether the engine may not be asked about this game yet.
    pub fn is_engine_off(&self) -> bool {
        !self.policy.hints && !self.is_over()
    }

    /// Whether this very turn of this seat's is in the game already.
    pub fn has_played(&self, seat: Color, sent: &NewTurn) -> bool {
        self.game.turns().get(sent.ply).is_some_and(|&played| {
            let before = &self.game.positions()[sent.ply];
            self.acts_for(seat, before.side_to_move()) && before.parse_turn(&sent.turn) == Ok(played)
        })
    }

    pub fn expect_hint(&self, seat: Color, now: u64) -> Result<(), Denial> {
        if self.is_engine_off() { Err(Denial::EngineOff) } else { self.expect_turn(seat, now) }
    }

    pub fn expect_messages(&self) -> Result<(), Denial> {
        if self.policy.chat { Ok(()) } else { Err(Denial::NoMessages) }
    }

    pub(super) fn acts_for(&self, seat: Color, color: Color) -> bool {
        seat == color || self.policy.one_screen
    }

    pub fn both_have_played(&self) -> bool {
        self.game.turns().len() >= UNTIMED_TURNS
    }

    pub(super) fn expect_in_play(&self, now: u64) -> Result<(), Denial> {
        match self.deadline() {
            _ if self.is_over() => Err(Denial::Over),
            Some(deadline) if deadline <= now => Err(Denial::OutOfTime(self.side_to_move())),
            _ => Ok(()),
        }
    }

    pub(super) fn expect_turn(&self, seat: Color, now: u64) -> Result<(), Denial> {
        self.expect_in_play(now)?;
        let side = self.side_to_move();
        if self.acts_for(seat, side) { Ok(()) } else { Err(Denial::NotYourTurn(side)) }
    }

    pub(super) fn expect_opponent(&self, now: u64) -> Result<(), Denial> {
        self.expect_in_play(now)?;
        self.free_seat().map_or(Ok(()), |_| Err(Denial::NoOpponent))
    }

    pub(super) fn expect_abortable(&self, now: u64) -> Result<(), Denial> {
        self.expect_in_play(now)?;
        self.expect_no_tournament("aborted")?;
        if self.both_have_played() { Err(Denial::TooLateToAbort) } else { Ok(()) }
    }

    pub(super) fn expect_no_tournament(&self, done: &'static str) -> Result<(), Denial> {
        self.tournament.as_ref().map_or(Ok(()), |_| Err(Denial::InTournament(done)))
    }

    pub(crate) fn restart_clock(&mut self, now: u64) {
        let (side, from) = (self.side_to_move(), self.timed_from(now));
        let is_timed = !self.is_over() && (self.both_have_played() || self.policy.lobby);
        self.first_turn_by = self.first_turn_time().filter(|_| is_timed).map(|time| from + time);
        if let Some(clock) = &mut self.clock {
            clock.stop(now);
            if is_timed && self.first_turn_by.is_none() {
                clock.start(side, from);
            }
        }
    }

    /// Holds back the time of the side to move until its vacation ends, or lets it run again.
    pub(super) fn follow_vacation(&mut self, now: u64) {
        let (side, from) = (self.side_to_move(), self.timed_from(now));
        match &mut self.clock {
            Some(clock @ Clock { running: Some(_), .. }) => clock.pause(now, from),
            _ => {
                let rulings = self.tournament.iter().flat_map(|tournament| &tournament.rulings);
                let added: u64 = rulings.map(|ruling| ruling.decision.ms_given(side)).sum();
                let left = |by: u64| by.saturating_sub(now).min(UNTIMED_FIRST_TURN + added);
                self.first_turn_by = self.first_turn_by.map(|by| from + left(by));
            }
        }
    }

    fn timed_from(&self, now: u64) -> u64 {
        let member = self.member(self.side_to_move()).filter(|_| self.is_correspondence());
        member.map_or(now, |member| member.away_until.max(now))
    }

    fn first_turn_time(&self) -> Option<u64> {
        match self.time_control() {
            _ if self.both_have_played() => None,
            None => Some(UNTIMED_FIRST_TURN),
            Some(control) => control.is_live().then(|| control.initial_ms().min(LIVE_FIRST_TURN)),
        }
    }

    pub(super) fn end(&mut self, verdict: Verdict, now: u64) {
        self.verdict = Some(verdict);
        self.offers = Offers::default();
        self.conditionals.clear();
        self.restart_clock(now);
    }

    pub(super) fn free_seat(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|color| self.participants[color.index()] == Participant::Nobody)
    }
}
