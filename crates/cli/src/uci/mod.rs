//! `uci`: the engine for other programs.
//!
//! This thread only reads, and answers what needs no search, so that `stop` and `isready` are always
//! heard. Whatever needs the engine is queued for the [`EngineThread`].

mod engine_thread;
mod parse;
mod reply;

use std::{io, mem, path::Path, sync::Arc};

use anyhow::Result;
use avalanche_endings::Tables;
use avalanche_engine::{
    Engine, Level,
    raw::{self, weights::Network},
};
use avalanche_rules::{Game, Position};
use avalanche_study::book;
use clap::Args;

pub use self::parse::MAX_PERFT_DEPTH;
use self::{
    engine_thread::{EngineThread, Search},
    parse::{Command, Go, Options, Request},
};
use crate::{diagram::Diagram, lines, output, position};

/// Speak UCI on standard input and output, for a chess program or a match runner
#[derive(Args)]
#[command(after_help = "\
Turns are in coordinate form, such as e2e4,f7f6. Send \"uci\" for the options.

Example:
  printf 'position startpos moves e2e4,f7f6\\ngo movetime 1000\\n' | avalanche-chess uci")]
pub struct Uci {}

impl Uci {
    pub fn run(self) -> Result<()> {
        let options = Options::default();
        let game = Arc::new(Game::new(Position::start(options.variant)));
        let mut session = Session { engine: EngineThread::start()?, options, game };
        let mut input = io::stdin().lock();
        while let Some(line) = lines::read(&mut input)? {
            session.engine.catch_up();
            match line.map(|line| parse::parse(&line, session.options, session.game.position())) {
                Ok(Ok(Some(Request { command: Command::Quit, .. }))) => {
                    session.engine.quit();
                    break;
                }
                Ok(Ok(Some(request))) => session.execute(request)?,
                Ok(Ok(None)) => {}
                Ok(Err(refusal)) => reply::refusal(refusal)?,
                Err(refusal) => reply::refusal(refusal)?,
            }
        }
        Ok(session.engine.finish()?)
    }
}

struct Session {
    engine: EngineThread,
    options: Options,
    game: Arc<Game>,
}

impl Session {
    fn execute(&mut self, Request { command, skipped }: Request) -> io::Result<()> {
        if let Some(tokens) = skipped {
            reply::send(format_args!("info string skipped as unknown: {tokens}"))?;
        }
        match command {
            Command::Uci => reply::id_and_options(&Options::default())?,
            Command::IsReady => reply::send("readyok")?,
            Command::NewGame => self.new_game(),
            Command::Set(options) => self.set(options),
            Command::Hash(mb) => {
                self.engine.queue(move |engine| engine.set_hash_mb(mb).or_else(reply::refusal))
            }
            Command::ClearHash => self.engine.adjust(Engine::clear),
            Command::Network(path) => self.engine.queue(move |engine| set_network(engine, path.as_deref())),
            Command::Endings(path) => self.engine.queue(move |engine| set_endings(engine, path.as_deref())),
            Command::Position(game) => self.game = Arc::new(game),
            Command::Go(go) => self.go(go),
            Command::Perft(depth) => self.engine.perft(*self.game.position(), depth, self.options.threads),
            Command::Stop | Command::Quit => self.engine.stop(),
            Command::PonderHit => self.engine.ponder_hit(),
            Command::Diagram => reply::send(format_args!(
                "{}\n{}\nFen: {}",
                Diagram::of_game(&self.game).plain().join("\n"),
                position::state(&self.game),
                self.game.position().fen()
            ))?,
        }
        Ok(())
    }

    fn new_game(&mut self) {
        self.game = Arc::new(Game::new(Position::start(self.options.variant)));
        self.engine.adjust(Engine::clear);
    }

    fn set(&mut self, options: Options) {
        let old = mem::replace(&mut self.options, options);
        if options.variant != old.variant {
            self.new_game();
        }
        if options.threads != old.threads {
            self.engine.adjust(move |engine| engine.set_threads(options.threads));
        }
    }

    fn go(&mut self, mut go: Go) {
        go.limits.lines = self.options.multi_pv;
        go.limits.overhead = self.options.overhead;
        go.limits.elo = self.options.limit_strength.then_some(self.options.elo);
        go.limits.level = go.limits.elo.map_or(self.options.level, Level::nearest);
        go.limits.seed = fastrand::u64(..);
        let (game, Options { own_book, analyse_mode, show_wdl, .. }) = (Arc::clone(&self.game), self.options);
        let uses_book = own_book && !analyse_mode && go.is_for_play() && game.outcome().is_none();
        let book_turn =
            uses_book.then(|| book::pick(game.position(), go.limits.level, go.limits.seed)).flatten();
        self.engine.search(Search { game, go, show_wdl, book_turn });
    }
}

fn set_network(engine: &mut Engine, path: Option<&Path>) -> io::Result<()> {
    match path.map_or_else(|| Ok(Network::embedded()), Network::read) {
        Ok(network) => {
            raw::set_network(engine, network);
            Ok(())
        }
        Err(error) => reply::refusal(format_args!("{error}. The engine keeps the network that it had")),
    }
}

/// Every table is verified now, so that none costs time on the clock.
fn set_endings(engine: &mut Engine, folder: Option<&Path>) -> io::Result<()> {
    let mut tables = Tables::default();
    if let Some(folder) = folder {
        tables = match Tables::open(folder) {
            Ok(found) => found,
            Err(cause) => {
                let folder = folder.display();
                return reply::refusal(format_args!(
                    "cannot read {folder}: {cause}. The engine keeps the tables that it had"
                ));
            }
        };
        tables.drop_refused().into_iter().try_for_each(reply::refusal)?;
        reply::send(format_args!(
            "info string found {}",
            output::counted(tables.materials().count() as u64, "endgame table")
        ))?;
    }
    raw::set_endings(engine, tables);
    Ok(())
}
