//! What the rules and the engine have to say about a turn.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context, Result};
use avalanche_engine::{Control, Engine, Level, Limits};
use avalanche_rules::{Game, Position, Role, Turn};
use avalanche_study::book;
use fastrand::Rng;

use crate::{output, search};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// The opponent, and the giver of hints.
pub struct Thinker {
    engine: Engine,
    time: Duration,
    random: Rng,
    /// The latest search's control, if Ctrl-C can reach it.
    hurry: Option<Arc<Mutex<Control>>>,
}

impl Thinker {
    pub fn new(threads: usize, time: Option<Duration>, random: Rng) -> Result<Thinker> {
        let engine = search::engine(threads, search::DEFAULT_HASH_MB)?;
        Ok(Thinker { engine, time: time.unwrap_or(DEFAULT_TIME), random, hurry: None })
    }

    /// Makes Ctrl-C during a search end that search, and not the program with its game.
    pub fn hurry_on_interrupt(&mut self) {
        let latest = Arc::new(Mutex::new(Control::new()));
        let shared = Arc::clone(&latest);
        let stop = move || shared.lock().unwrap_or_else(PoisonError::into_inner).stop();
        self.hurry = ctrlc::set_handler(stop).is_ok().then_some(latest);
    }

    /// The opponent's turn: from the book, so that games vary, or else by search.
    pub fn reply(&mut self, game: &Game, level: Level) -> Result<Turn> {
        let from_book = book::pick(game.position(), level, self.random.u64(..));
        from_book.map_or_else(|| self.best(game, level, Vec::new()), Ok)
    }

    /// The turn that a level finds best among `turns`, or among all if there are none.
    pub fn best(&mut self, game: &Game, level: Level, turns: Vec<Turn>) -> Result<Turn> {
        let mut limits = Limits::default();
        limits.time = (level == Level::FULL).then_some(self.time);
        limits.level = level;
        limits.turns = turns;
        limits.seed = self.random.u64(..);
        let control = Control::new();
        if let Some(latest) = self.hurry.as_ref().filter(|_| level == Level::FULL) {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = control.clone();
            output::progress(if self.time > DEFAULT_TIME {
                "Thinking… (Ctrl-C hurries it)"
            } else {
                "Thinking…"
            });
        }
        self.engine.search(game, &limits, &control, |_| {}).best().context("the game is over")
    }
}

/// Why a legal turn loses on the spot, if it does.
pub fn why_it_loses(position: &Position, turn: Turn) -> Option<String> {
    let next = position.play(turn).ok()?;
    let opponent = !position.side_to_move();
    let Some(push) = turn.push() else {
        let winner = next.outcome()?.result().winner()?;
        return (winner == opponent).then(|| "That choice leaves you checkmated.".into());
    };
    let to = push.to();
    if next.is_self_check() {
        return Some(format!("The push to {to} leaves your king in check, which loses at once."));
    }
    let checks = |role: &Role| next.choose(*role).is_ok_and(|chosen| chosen.is_self_check());
    let role = Role::PROMOTIONS.into_iter().find(checks)?;
    Some(format!("After the push to {to}, {opponent} wins by choosing a {role} that checks your king."))
}

pub fn all_lose(position: &Position, turns: &[Turn]) -> bool {
    turns.iter().all(|&turn| position.loses_at_once(turn))
}

/// A legal turn as written and in words: `Nh6/a3 (knight g8 to h6, push a2 to a3)`.
pub fn describe(position: &Position, turn: Turn) -> Result<String> {
    let chosen = turn.choice().map_or(Ok(*position), |choice| position.choose(choice.role))?;
    let choice = turn.choice().map(|choice| format!("{} for the pawn on {}", choice.role, choice.square));
    let mv = turn.mv().map(|mv| {
        let role = chosen.board().role_at(mv.from()).unwrap_or(Role::Pawn);
        match chosen.captured(mv) {
            _ if mv.is_castling() => "castles".into(),
            _ if mv.is_en_passant() => format!("pawn {} takes en passant", mv.from()),
            Some(captured) => format!("{role} {} takes {captured} {}", mv.from(), mv.to()),
            None => format!("{role} {} to {}", mv.from(), mv.to()),
        }
    });
    let push = match turn.push() {
        Some(push) => Some(format!("push {} to {}", push.from(), push.to())),
        None if position.balanced_rule_applies() => Some("no push in White's first turn".into()),
        None => turn.mv().map(|_| "no pawn to push".into()),
    };
    let steps: Vec<String> = [choice, mv, push].into_iter().flatten().collect();
    Ok(format!("{} ({})", position.write_turn(turn)?, steps.join(", ")))
}
