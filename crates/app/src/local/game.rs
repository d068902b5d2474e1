//! Plays a stored game. The clocks run by the time of day.

use std::collections::BTreeSet;

use avalanche_rules::Color;
use fastrand::Rng;

use super::{
    entry::LocalEntry,
    letter,
    saved::{LocalGame, SavedGame},
};
use crate::{
    Context, Error, Result, Task,
    archive::OwnTags,
    live::{
        ADAPTIVE_GAMES, Command, Event, GameView, Hint, LiveGame, NewGame, NewTurn, Offer, Opponent,
        Participant, Policy, Screen, Strength, THINKING_TIME, staircase_after,
    },
    position::Begun,
    study::tables_for,
};

#[derive(Clone, Debug, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum LocalCommand {
    Play { turn: NewTurn },
    EnginePlays { turn: NewTurn },
    Resign,
    Abort,
    CheckFlag,
    Offer { offer: Offer, revision: u64 },
    Accept { offer: Offer, id: u64 },
    Decline { offer: Offer, id: u64 },
}

answers! {
    pub struct Commanded {
        pub game: GameView,
        /// To be stored together: none if nothing has changed, or the game and any rematch.
        pub entries: Vec<LocalEntry>,
    }
}

/// A game that cannot be read must not keep its player from the next.
fn readable(recent: &[SavedGame]) -> Vec<LiveGame> {
    recent.iter().take(ADAPTIVE_GAMES).filter_map(|saved| Some(saved.read().ok()?.live)).collect()
}

/// `recent`, here and below, has the games against the adaptive engine, the latest first.
pub fn adaptive_elo(recent: &[SavedGame]) -> u16 {
    staircase_after(&readable(recent)).elo.get()
}

pub fn create(
    request: &NewGame,
    recent: &[SavedGame],
    id: String,
    seed: u64,
    now: u64,
) -> Result<LocalEntry> {
    let (mut live, seat) = request.open(id, now, &mut Rng::with_seed(seed))?;
    if live.opponent() == Opponent::Friend {
        if live.clock.is_some() {
            return Err(Error::invalid("a game by post has no clock"));
        }
        (live.policy, live.participants[(!seat).index()]) = (Policy::BY_POST, Participant::person(None));
    }
    live.adapt_after(&readable(recent));
    LocalEntry::of_game(&LocalGame { live, seat, own_tags: OwnTags::default(), received: false }, now)
}

impl SavedGame {
    /// The engine thinks only while its page is open and awake, so it is charged no more than a search takes.
    fn at(&self, now: u64) -> Result<LocalGame> {
        let mut game = self.read()?;
        if game.live.is_engines_turn()
            && let Some(clock) = &mut game.live.clock
            && let Some((side, since)) = &mut clock.running
        {
            let most = (THINKING_TIME.as_millis() as u64).min(clock.banked[side.index()] / 2);
            *since = now.saturating_sub(most).max(*since);
        }
        Ok(game)
    }

    /// `recent` and `new_id` are for a rematch.
    pub fn obey(
        &self,
        command: LocalCommand,
        recent: &[SavedGame],
        new_id: String,
        now: u64,
    ) -> Result<Commanded> {
        let mut game = LocalGame { received: false, ..self.at(now)? };
        let events = game.live.apply(command.by(game.seat), now)?;
        let rematch = events.contains(&Event::RematchAgreed).then(|| {
            let mut live = game.live.begin_rematch(new_id, now, now);
            live.adapt_after(&readable(recent));
            LocalGame { live, seat: !game.seat, own_tags: OwnTags::default(), received: false }
        });
        let changed = (!events.is_empty()).then_some(&game).into_iter().chain(&rematch);
        let entries = changed.map(|game| LocalEntry::of_game(game, now)).collect::<Result<_>>()?;
        Ok(Commanded { game: game.live.view(now), entries })
    }

    /// `shown` is the game as the page last saw it.
    pub fn screen(&self, shown: Option<&SavedGame>, now: u64) -> Result<Screen> {
        let (game, shown) = (self.at(now)?, shown.map(SavedGame::read).transpose()?);
        let LocalGame { live, seat, received, .. } = &game;
        let offers_draw = live.offers.draw.is_some_and(|open| open.maker == *seat);
        let has_news = if live.is_over() { !received } else { live.side_to_move() != *seat || offers_draw };
        Ok(Screen {
            letter: (live.policy.by_post && has_news).then(|| letter::write(&game)),
            ..live.screen(shown.as_ref().map(|shown| &shown.live), Some((*seat, String::new())), now)
        })
    }

    pub fn hint(&self, begun: &Begun, now: u64) -> Result<Task<Hint>> {
        let LocalGame { live, seat, .. } = self.at(now)?;
        live.expect_hint(seat, now)?;
        live.hint(begun)
    }

    /// The endgame tables that a hint, or the engine's turn, would use.
    pub fn tables(&self, is_hint: bool) -> Result<BTreeSet<String>> {
        let live = self.read()?.live;
        let uses_them = is_hint || matches!(live.engine(), Some((_, Strength::FULL)));
        Ok(tables_for(uses_them.then_some(*live.game.position()).as_slice()))
    }

    pub fn engines_turn(&self, now: u64) -> Result<Task<String>> {
        let live = self.at(now)?.live;
        Ok(Box::new(move |Context { engine, control, seed, now, .. }| {
            let context = Context { engine, control, seed, now, report: &drop };
            live.engines_turn(Some(THINKING_TIME), context).map(|turn| turn.to_string())
        }))
    }
}

impl LocalCommand {
    fn by(self, seat: Color) -> Command {
        match self {
            LocalCommand::Play { turn } => Command::Play { seat, turn },
            LocalCommand::EnginePlays { turn } => Command::Play { seat: !seat, turn },
            LocalCommand::Resign => Command::Resign { seat },
            LocalCommand::Abort => Command::Abort,
            LocalCommand::CheckFlag => Command::CheckFlag,
            LocalCommand::Offer { offer, revision } => Command::Offer { seat, offer, seen: Some(revision) },
            LocalCommand::Accept { offer, id } => Command::Accept { seat, offer, id },
            LocalCommand::Decline { offer, id } => Command::Decline { offer, id: Some(id) },
        }
    }
}
