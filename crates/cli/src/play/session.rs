//! The conversation: the engine's turns, and the answer to each line that a player types.

use std::io;

use anyhow::{Context, Result, anyhow, bail, ensure};
use avalanche_app::{
    fair,
    live::{Command, Event, LiveGame, Offer, Strength, shuffled_start},
    view,
};
use avalanche_rules::{Game, Position, Turn, TurnError, Variant, notation::numbered_line};
use fastrand::Rng;

use super::{
    describe::describe,
    draft::{Draft, Step},
    keyboard::Keyboard,
    players,
    request::{self, Request},
    save::{self, SaveFile},
    screen::{self, Screen, quote, say},
    thinker::Thinker,
};
use crate::output;

/// A game in the terminal has no clock.
const NOW: u64 = 0;

pub struct Session {
    pub live: LiveGame,
    pub date: String,
    pub draft: Draft,
    pub file: Option<SaveFile>,
    pub screen: Screen,
    pub keyboard: Keyboard,
    pub thinker: Thinker,
    pub random: Rng,
}

impl Session {
    pub fn run(mut self) -> Result<()> {
        if self.keyboard.is_terminal() {
            self.thinker.hurry_on_interrupt();
        }
        self.welcome()?;
        self.go_on()?;
        while let Some(line) = self.read()? {
            match Request::parse(&line) {
                Request::Quit => break,
                // Whatever fails, the game is kept. A closed pipe fails again here, and ends it.
                request => self.serve(request).or_else(|error| screen::refuse(&error))?,
            }
        }
        Ok(self.say_how_to_resume()?)
    }

    fn welcome(&self) -> io::Result<()> {
        let opponents = match self.live.engine() {
            Some((side, strength)) => format!("You play {} against {}", !side, in_words(strength)),
            None => "Two players".into(),
        };
        say(format_args!("Avalanche chess, {}. {opponents}.", self.live.game.start().variant()))?;
        self.name_fair_start()?;
        say("After each move, push one enemy pawn a square toward you.")?;
        say("Type both steps (e4/f6), or the move alone (e4). Type help for more.")?;
        if !output::has_color() {
            say("White's pieces are capitals. [ ] marks the last move, and ( ) the last push.")?;
        }
        Ok(())
    }

    fn read(&mut self) -> Result<Option<String>> {
        let mut completions = if self.live.is_over() { Vec::new() } else { self.draft.options() };
        completions.extend(request::WORDS.split(' ').map(String::from));
        self.keyboard.read(&screen::prompt(&self.live, &self.draft), completions)
    }

    fn serve(&mut self, request: Request) -> Result<()> {
        ensure!(
            !self.live.is_over() || !request.needs_an_unfinished_game(),
            "the game is over: type new, undo or quit"
        );
        match request {
            Request::Steps(text) => self.enter(text)?,
            Request::Undo => self.undo()?,
            Request::Hint => self.hint()?,
            Request::Options => say(self.draft.options().join(" "))?,
            Request::Board => self.show()?,
            Request::Flip => {
                self.screen.flip();
                self.show()?;
            }
            Request::History if self.live.game.turns().is_empty() => say("No turn has been played.")?,
            Request::History => say(self.written_turns())?,
            Request::Fen => quote(self.live.game.position().fen())?,
            Request::Level("") | Request::Elo("") => self.set_strength(None)?,
            Request::Level(text) => self.set_strength(Some(Strength::Level(text.parse()?)))?,
            Request::Elo(text) => self.set_strength(Some(Strength::Elo(text.parse()?)))?,
            Request::Save(text) => self.save(text)?,
            Request::Resign => self.resign()?,
            Request::Draw => self.agree_draw()?,
            Request::New => self.new_game()?,
            Request::Help => request::HELP.lines().try_for_each(say)?,
            Request::Quit => {}
        }
        Ok(())
    }

    fn show(&self) -> io::Result<()> {
        self.screen.show(&self.live, &self.draft)
    }

    /// Follows every change to the game: saves it, lets the engine reply, and shows the board.
    fn go_on(&mut self) -> Result<()> {
        self.draft = Draft::new(*self.live.game.position());
        self.keep()?;
        if !self.live.is_engines_turn() {
            return Ok(self.show()?);
        }
        let turn = self.thinker.reply(&self.live)?;
        self.play(turn)
    }

    fn play(&mut self, turn: Turn) -> Result<()> {
        let before = *self.live.game.position();
        self.live.apply(self.live.command_for(turn), NOW)?;
        say(format_args!("{} plays {}.", before.side_to_move(), describe(&before, turn)?))?;
        self.go_on()
    }

    fn enter(&mut self, text: &str) -> Result<()> {
        let text = match self.draft.step() {
            _ if !text.is_empty() => text.into(),
            Step::Push(_, moved) if !moved.pushes().several() => self.draft.options().concat(),
            _ => return Ok(()),
        };
        match self.draft.enter(&text).map_err(with_advice)? {
            Some(turn) if self.is_meant(turn)? => self.play(turn),
            Some(_) => Ok(()),
            None => Ok(self.show()?),
        }
    }

    /// Asks before a turn that loses, unless they all do.
    fn is_meant(&mut self, turn: Turn) -> Result<bool> {
        let position = self.live.game.position();
        match view::warning(position, turn) {
            Some(why) if !view::all_lose(position, &position.legal_turns()) => {
                screen::warn(why)?;
                self.keyboard.confirm("Play it anyway?")
            }
            _ => Ok(true),
        }
    }

    fn undo(&mut self) -> Result<()> {
        if let Some(step) = self.draft.undo() {
            say(format_args!("Took back {step}."))?;
            return Ok(self.show()?);
        }
        let seat = self.live.engine().map_or(self.live.side_to_move(), |(side, _)| !side);
        let takeback = Command::Offer { seat, offer: Offer::Takeback, seen: None };
        let events = self.live.apply(self.live.verdict.map_or(takeback, |_| Command::Reopen), NOW);
        let undone = match &events.ok().context("there is nothing to take back")?[..] {
            [Event::TookBack(turns)] => numbered_line(self.live.game.position(), turns)?,
            _ => "the result".into(),
        };
        say(format_args!("Took back {undone}."))?;
        self.go_on()
    }

    fn hint(&mut self) -> Result<()> {
        let turn = self.thinker.best_of(&self.live.game, self.draft.turns())?;
        Ok(say(format_args!("Hint: {}.", describe(self.live.game.position(), turn)?))?)
    }

    fn set_strength(&mut self, asked: Option<Strength>) -> Result<()> {
        let (side, strength) = self.live.engine().context("the engine is not playing")?;
        let strength = asked.unwrap_or(strength);
        players::seat(&mut self.live, Some((side, strength)));
        say(format_args!("The engine plays at {}.", in_words(strength)))?;
        Ok(self.keep()?)
    }

    fn resign(&mut self) -> Result<()> {
        let loser = self.live.side_to_move();
        if !self.keyboard.confirm(&format!("{loser}, do you resign?"))? {
            return Ok(());
        }
        say(format_args!("{loser} resigns."))?;
        self.live.apply(Command::Resign { seat: loser }, NOW)?;
        self.go_on()
    }

    fn agree_draw(&mut self) -> Result<()> {
        let seat = self.live.side_to_move();
        self.live.expect_offer(seat, Offer::Draw, NOW)?;
        if self.keyboard.confirm(&format!("{}, do you agree to a draw?", !seat))? {
            self.live.apply(Command::Offer { seat, offer: Offer::Draw, seen: None }, NOW)?;
            self.go_on()?;
        }
        Ok(())
    }

    fn name_fair_start(&self) -> io::Result<()> {
        self.live.fair_start().map_or(Ok(()), |line| say(format_args!("A fair start: {line}")))
    }

    /// The last game's file is left to it.
    fn new_game(&mut self) -> Result<()> {
        self.say_how_to_resume()?;
        let start = *self.live.game.start();
        let drawn = self.live.fair_start().map(|_| fair::draw(&mut self.random, 0));
        let game =
            Game::new(drawn.or_else(|| shuffled_start(start.variant(), &mut self.random)).unwrap_or(start));
        self.live = LiveGame::new(game, self.live.participants.clone(), self.live.policy);
        (self.date, self.file) = (save::today(), None);
        say("A new game.")?;
        self.name_fair_start()?;
        self.go_on()
    }

    fn save(&mut self, text: &str) -> Result<()> {
        let path = match &self.file {
            _ if !text.is_empty() => save::typed_path(text),
            Some(file) => file.path().into(),
            None => bail!("name the file, as in save game.pgn"),
        };
        let name = output::safe(path.display());
        let is_another = path.is_file() && !self.file.as_ref().is_some_and(|file| file.is_at(&path));
        if is_another && !self.keyboard.confirm(&format!("{name} exists. Replace it?"))? {
            return Ok(say("Not saved.")?);
        }
        self.file = Some(SaveFile::create(&path, save::pgn(&self.live, &self.date))?);
        Ok(say(format_args!("Saved to {name}. It is saved again after every turn."))?)
    }

    /// Brings the file up to date. A failure stops the saving, not the game.
    fn keep(&mut self) -> io::Result<()> {
        if let Some(Err(error)) =
            self.file.as_mut().map(|file| file.update(save::pgn(&self.live, &self.date)))
        {
            self.file = None;
            screen::refuse(&error)?;
            screen::warn("The game is no longer being saved. Type save FILE to keep it.")?;
        }
        Ok(())
    }

    fn say_how_to_resume(&self) -> io::Result<()> {
        match &self.file {
            Some(file) if self.live.is_over() => {
                say(format_args!("The game is in {}.", file.path().display()))
            }
            Some(file) => {
                say("The game is saved. To go on with it:")?;
                quote(format_args!("  avalanche-chess play --resume \"{}\"", file.path().display()))
            }
            None if self.live.game.turns().is_empty() => Ok(()),
            None => {
                say("To come back to this game:")?;
                quote(format_args!("  {}", self.command_line()))
            }
        }
    }

    /// The command that sets this game up again.
    fn command_line(&self) -> String {
        let (start, variant) = (self.live.game.start(), self.live.game.start().variant());
        let mut command = match self.live.engine() {
            Some((side, strength)) => {
                let (color, strength) = (side.pick("black", "white"), strength.to_string().to_lowercase());
                format!("avalanche-chess play --color {color} --{strength}")
            }
            None => "avalanche-chess play --two-players".into(),
        };
        if variant != Variant::STANDARD {
            command += &format!(" --variant {variant}");
        }
        if *start != Position::start(variant) {
            command += &format!(" --fen \"{}\"", start.fen());
        }
        command + &format!(" --moves \"{}\"", self.written_turns())
    }

    fn written_turns(&self) -> String {
        numbered_line(self.live.game.start(), self.live.game.turns()).unwrap_or_default()
    }
}

/// What is no turn at all may have been meant as a command.
fn with_advice(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(TurnError::Unreadable { .. }) => anyhow!("{error}. Type help for the commands"),
        Some(TurnError::UnreadablePush { .. }) => anyhow!("{error}. Type undo for another move"),
        _ => error,
    }
}

fn in_words(strength: Strength) -> String {
    format!("{strength}{}", if strength.elo().is_none() { " of 8" } else { "" })
}
