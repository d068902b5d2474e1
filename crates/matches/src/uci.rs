//! Another program as a player. One that fails is started afresh for the next game.

use std::time::Duration;

use anyhow::Result;
use avalanche_engine::Score;
use avalanche_rules::{Turn, Variant};
use avalanche_uci::{Process, Program};

use crate::{
    player::{Player, Request},
    time_control::TimeControl,
};

pub struct UciPlayer {
    program: Program,
    timeout: Duration,
    process: Option<Process>,
}

impl UciPlayer {
    /// `timeout` is how long the program may stay silent beyond its time.
    pub fn start(program: &Program, timeout: Duration) -> Result<UciPlayer> {
        Ok(UciPlayer { program: program.clone(), timeout, process: Some(program.start(timeout)?) })
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut Process) -> Result<T>) -> Result<T> {
        let mut process = self.process.take().map_or_else(|| self.program.start(self.timeout), Ok)?;
        let answer = question(&mut process)?;
        self.process = Some(process);
        Ok(answer)
    }
}

impl Player for UciPlayer {
    fn new_game(&mut self, variant: Variant, _: u64) -> Result<()> {
        self.ask(|process| process.new_game(variant))
    }

    fn think(&mut self, request: &Request) -> Result<(Turn, Option<Score>)> {
        let game = request.game;
        let (limit, time) = match request.tc {
            // No engine is slower than a node in 100 microseconds.
            TimeControl::Nodes(nodes) => (format!("nodes {nodes}"), Duration::from_millis(nodes / 10)),
            TimeControl::Time(time) => (format!("movetime {}", time.as_millis()), time),
            TimeControl::Clock { increment, .. } => {
                let ([white, black], increment) =
                    (request.clocks.map(|time| time.as_millis()), increment.as_millis());
                let own = request.clocks[game.position().side_to_move().index()];
                (format!("wtime {white} btime {black} winc {increment} binc {increment}"), own)
            }
        };
        self.ask(|process| process.think(game, &limit, time))
    }
}
