//! Puts an engine on a server, where it accepts challenges and plays them.

mod account;
mod club;
mod player;
mod tournaments;

use std::{
    collections::HashMap,
    io::Write,
    path::PathBuf,
    sync::{Arc, mpsc::Sender},
    thread,
    time::Duration,
};

use anyhow::{Result, bail};
use avalanche_server::PublicUrl;
use avalanche_uci::{Program, Setting};
use clap::{Args, value_parser};
use club::{Challenge, Club, Event, Failure, Game};
use player::Player;

use crate::{output, search};

const RECONNECT: Duration = Duration::from_secs(2);

/// Put our engine, or any UCI program, on a server as a bot
#[derive(Args)]
#[command(after_help = "Examples:
  avalanche-chess bot https://chess.example.org --name Snowball --level 3
  avalanche-chess bot http://127.0.0.1:1977 --name Mine --uci \"./my-engine --quiet\" --option Hash=64

The first run makes the bot's account. It accepts challenges to its name and invitations to
tournaments, until Ctrl-C.")]
pub struct Bot {
    /// The server
    url: PublicUrl,
    /// The name of the bot's account
    #[arg(long)]
    name: String,
    /// Our engine's level, from 1 to 8 [default: 8]
    #[arg(long, value_parser = value_parser!(u8).range(1..=8), conflicts_with = "uci")]
    level: Option<u8>,
    /// The command of another UCI program, in place of our engine
    #[arg(long, value_name = "COMMAND")]
    uci: Option<String>,
    /// A UCI option to set; give it once for each
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<Setting>,
    /// The time for a turn where no clock in minutes runs
    #[arg(long, default_value = "2s", value_parser = search::time)]
    time: Duration,
    /// The most live games at once; games by days are not counted
    #[arg(long, value_name = "N", default_value_t = 2)]
    games: usize,
    /// Join this tournament, by its link or its id; give it once for each
    #[arg(long, value_name = "LINK")]
    join: Vec<String>,
    /// The file of the account's password, which is made if it is missing [default: in your user's data folder]
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
}

impl Bot {
    pub fn run(self) -> Result<()> {
        let player = Arc::new(self.player()?);
        let file = account::password_file(self.password_file.clone(), &self.url, &self.name)?;
        let (mut club, name) = account::sign_in(&self.url, &self.name, &file)?;
        writeln!(output::stdout(), "{}/player/{}", self.url, output::safe(&name))?;
        self.join.iter().try_for_each(|link| tournaments::join(&club, link))?;
        let mut was_away = false;
        loop {
            let mut boards = Boards {
                club: club.clone(),
                player: &player,
                name: &name,
                most: self.games,
                open: HashMap::new(),
            };
            let ended = club.follow(|event| {
                if std::mem::take(&mut was_away) {
                    output::note("The server is back.");
                }
                boards.handle(event);
            });
            match ended {
                Failure::Refused { status: 401, .. } => club = account::sign_in(&self.url, &name, &file)?.0,
                failure if failure.may_pass() && !std::mem::replace(&mut was_away, true) => {
                    output::warning(format_args!("{failure}: trying again"));
                }
                failure if failure.may_pass() => {}
                failure => bail!(failure),
            }
            thread::sleep(RECONNECT);
        }
    }

    /// Our own engine is a UCI program too. It is tried before an account is made for it.
    fn player(&self) -> Result<Player> {
        let mut program = self.uci.as_deref().map_or_else(Program::own, Program::of_command)?;
        program.options.extend(self.uci.is_none().then(|| Setting::new("OwnBook", true)));
        program.options.extend(self.level.map(|level| Setting::new("Skill Level", level)));
        program.options.extend(self.options.iter().cloned());
        Player::new(program, self.time)
    }
}

/// The games in play, while one connection lasts.
struct Boards<'a> {
    club: Club,
    player: &'a Arc<Player>,
    name: &'a str,
    most: usize,
    open: HashMap<String, Board>,
}

struct Board {
    is_live: bool,
    /// To the thread that plays it, which ends when this is dropped.
    changes: Sender<Game>,
}

impl Boards<'_> {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Game { color, game } if game.ending.is_some() => self.finish(&color, &game),
            Event::Game { color, game } => {
                if game.offers.takeback.as_ref().is_some_and(|maker| *maker != color) {
                    self.club.try_to("DELETE", &format!("games/{}/offers/takeback", game.id));
                }
                if game.side == color {
                    let _ = self.board(&game.id, game.is_live()).changes.send(*game);
                } else {
                    self.board(&game.id, game.is_live());
                }
            }
            Event::Challenges { challenges, invitations } => {
                tournaments::answer(&self.club, &invitations, self.most);
                let name = Some(self.name);
                let to_us = challenges.iter().filter(|challenge| challenge.to.as_deref() == name);
                to_us.rev().for_each(|challenge| self.answer(challenge));
            }
            Event::Other => {}
        }
    }

    fn board(&mut self, id: &str, is_live: bool) -> &Board {
        let sit_down = || Board { is_live, changes: Arc::clone(self.player).sit_down(self.club.clone()) };
        self.open.entry(id.into()).or_insert_with(sit_down)
    }

    fn has_room(&self, is_live: bool) -> bool {
        !is_live || self.open.values().filter(|board| board.is_live).count() < self.most
    }

    fn answer(&mut self, challenge: &Challenge) {
        let (route, is_live) = (format!("challenges/{}", challenge.id), challenge.is_live());
        let obstacle = match (self.player.plays(&challenge.variant), self.has_room(is_live)) {
            (false, _) => Some("the engine has no option UCI_Variant".into()),
            (_, false) => Some(format!("it has {} in play", output::counted(self.open.len() as u64, "game"))),
            _ => None,
        };
        let accepted =
            obstacle.is_none().then(|| self.club.try_to("POST", &format!("{route}/accept"))).flatten();
        match accepted.as_ref().and_then(|answer| answer["game"].as_str()) {
            Some(id) => {
                output::note(format_args!("Game {id} against {} has begun.", challenge.from));
                self.board(id, is_live);
            }
            None if self.club.try_to("DELETE", &route).is_some() => {
                let cause = obstacle.unwrap_or_else(|| "it could not be accepted".into());
                output::note(format_args!("A challenge from {} is declined: {cause}.", challenge.from));
            }
            None => {}
        }
    }

    fn finish(&mut self, color: &str, game: &Game) {
        if let Some((_, ending)) = self.open.remove(&game.id).zip(game.ending.as_ref()) {
            output::note(format_args!("Game {}: {}.", game.id, ending.title));
        }
        if let Some(id) = game.offer_ids.rematch.filter(|_| game.offers.rematch.as_deref() != Some(color)) {
            let method = if self.has_room(game.is_live()) { "POST" } else { "DELETE" };
            self.club.try_to(method, &format!("games/{}/offers/rematch/{id}", game.id));
        }
    }
}
