//! The real program, serving on loopback. The benchmarks use this too.

#![allow(dead_code, reason = "each user needs a part of it")]

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use avalanche_rules::{Game, Position, Turn};

/// It is killed when dropped.
pub struct Serving {
    pub child: Child,
    pub url: String,
}

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_avalanche-chess"))
}

impl Serving {
    /// Keeps its games in `folder/data`, and its log in `folder/log`.
    pub fn start(folder: &Path, options: &[&str]) -> Serving {
        let mut command = program();
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(folder.join("data")).args(options);
        Serving::spawn(command.stderr(File::create(folder.join("log")).unwrap()))
    }

    pub fn spawn(command: &mut Command) -> Serving {
        let mut serving =
            Serving { child: command.stdout(Stdio::piped()).spawn().unwrap(), url: String::new() };
        let first_line = BufReader::new(serving.child.stdout.take().unwrap()).lines().next();
        serving.url = first_line.expect("the server starts").unwrap();
        serving
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The turns of a random game that is not over after `length` of them.
pub fn random_turns(seed: u64, length: usize) -> Vec<String> {
    let (mut random, mut game) = (fastrand::Rng::with_seed(seed), Game::new(Position::default()));
    while game.turns().len() < length {
        let turn = random.choice(game.position().legal_turns()).unwrap();
        game.play(turn).unwrap();
        if game.outcome().is_some() {
            game.truncate(game.turns().len().saturating_sub(random.usize(1..6)));
        }
    }
    game.turns().iter().map(Turn::to_string).collect()
}
