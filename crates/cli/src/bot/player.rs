//! Plays a bot's turns: a thread for each game, and a UCI process for as long as a live game lasts.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use avalanche_app::live::{TimeControl, UNTIMED_TURNS};
use avalanche_rules::{Position, Turn, Variant};
use avalanche_uci::{Process, Program};
use serde_json::json;

use super::club::{Club, Game};
use crate::output;

/// For a program to start, and beyond the time that it is given.
const PATIENCE: Duration = Duration::from_secs(10);
/// Kept back from the clock, for the network.
const LAG_MS: u64 = 300;
const RETRY: Duration = Duration::from_secs(1);

pub struct Player {
    program: Program,
    time: Duration,
    has_variants: bool,
    /// Games by days are thought about one at a time.
    unhurried: Mutex<()>,
}

impl Player {
    /// Fails unless the program starts, and has these options.
    pub fn new(program: Program, time: Duration) -> Result<Player> {
        let has_variants = program.start(PATIENCE)?.has_variants();
        Ok(Player { program, time, has_variants, unhurried: Mutex::default() })
    }

    pub fn plays(&self, variant: &str) -> bool {
        self.has_variants || variant.parse() == Ok(Variant::STANDARD)
    }

    /// Give it the game whenever it is the bot's turn.
    pub fn sit_down(self: Arc<Player>, club: Club) -> Sender<Game> {
        let (sender, changes) = mpsc::channel::<Game>();
        thread::spawn(move || {
            let (mut process, mut played) = (None, None);
            while let Ok(first) = changes.recv() {
                let game = changes.try_iter().last().unwrap_or(first);
                // A bot allows no takeback, so a ply that it has played is behind it.
                if played.replace(game.turns.len()) != Some(game.turns.len()) {
                    self.play(&club, &game, &mut process);
                }
            }
        });
        sender
    }

    fn play(&self, club: &Club, game: &Game, process: &mut Option<Process>) {
        let (told, alone) = (Instant::now(), (!game.is_live()).then(|| self.unhurried.lock()));
        let turn = self.think(game, told, process).or_else(|_| self.think(game, told, process));
        process.take_if(|_| alone.is_some());
        drop(alone);
        let (route, body) = match turn {
            Ok(turn) => (
                "turns",
                json!({ "ply": game.turns.len(), "revision": game.revision, "turn": turn.to_string() }),
            ),
            Err(cause) => {
                output::warning(format_args!(
                    "the engine failed twice in game {}, which is given up: {cause:#}",
                    game.id
                ));
                (
                    if game.turns.len() < UNTIMED_TURNS && game.tournament.is_none() {
                        "abort"
                    } else {
                        "resign"
                    },
                    json!({}),
                )
            }
        };
        while club
            .ask("POST", &format!("games/{}/{route}", game.id), &body)
            .is_err_and(|failure| failure.may_pass())
        {
            thread::sleep(RETRY);
        }
    }

    /// A process that fails is not put back.
    fn think(&self, game: &Game, told: Instant, kept: &mut Option<Process>) -> Result<Turn> {
        let mut played =
            avalanche_rules::Game::new(Position::from_fen(&game.start_fen, game.variant.parse()?)?);
        played.play_line(&game.turns.join(" "))?;
        let mut process = match kept.take() {
            Some(process) => process,
            None => self
                .program
                .start(PATIENCE)
                .and_then(|mut new| new.new_game(played.start().variant()).map(|()| new))?,
        };
        let (limit, time) = self.limit(game, told.elapsed().as_millis() as u64 + LAG_MS);
        let (turn, _) = process.think(&played, &limit, time)?;
        *kept = Some(process);
        Ok(turn)
    }

    /// What follows `go`, and the longest that it can take.
    fn limit(&self, game: &Game, spent: u64) -> (String, Duration) {
        if let Some(clock) = game.clock.as_ref().filter(|clock| clock.running.is_some())
            && let TimeControl::Live { increment, .. } = clock.control
        {
            let [white, black] =
                [clock.remaining.white, clock.remaining.black].map(|ms| ms.saturating_sub(spent).max(1));
            let (increment, own) = (increment * 1000, if game.side == "white" { white } else { black });
            return (
                format!("wtime {white} btime {black} winc {increment} binc {increment}"),
                Duration::from_millis(own),
            );
        }
        let time =
            game.first_turn_ms.map_or(self.time, |left| self.time.min(Duration::from_millis(left / 10)));
        (format!("movetime {}", time.as_millis().max(1)), time)
    }
}
