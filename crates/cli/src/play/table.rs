//! A game and who plays it: all that a saved file holds.

use std::time::SystemTime;

use avalanche_engine::Level;
use avalanche_records::{Record, pgn_date};
use avalanche_rules::{Color, Game, GameResult, Position, Variant, notation::numbered_line};

use super::draft::Draft;
use crate::position;

pub const DEFAULT_LEVEL: Level = Level::new(3).expect("the levels are 1 to 8");
const ENGINE_NAME: &str = "Engine, level ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seats {
    Engine { human: Color, level: Level },
    TwoPlayers,
}

impl Seats {
    /// The side from which the board is first seen.
    pub fn bottom(self) -> Color {
        match self {
            Seats::Engine { human, .. } => human,
            Seats::TwoPlayers => Color::White,
        }
    }

    /// The engine's level, if it plays this side.
    pub fn engine_of(self, color: Color) -> Option<Level> {
        match self {
            Seats::Engine { human, level } if human != color => Some(level),
            _ => None,
        }
    }

    pub fn name(self, color: Color) -> String {
        match self.engine_of(color) {
            Some(level) => format!("{ENGINE_NAME}{level}"),
            None if self == Seats::TwoPlayers => format!("Player {}", color.index() + 1),
            None => "Player".into(),
        }
    }

    /// The seats whose names a record bears.
    fn named_in(record: &Record) -> Option<Seats> {
        let name = |color: Color| record.tags().get(&color.to_string());
        if Color::ALL.into_iter().all(|color| name(color) == Some(&Seats::TwoPlayers.name(color))) {
            return Some(Seats::TwoPlayers);
        }
        Color::ALL.into_iter().find_map(|color| {
            Some(Seats::Engine {
                human: !color,
                level: name(color)?.strip_prefix(ENGINE_NAME)?.parse().ok()?,
            })
        })
    }
}

pub struct Table {
    pub game: Game,
    pub seats: Seats,
    /// The result of a game that the players ended, not the board.
    pub declared: Option<GameResult>,
    /// The day on which the game began, as PGN writes it.
    pub date: Option<String>,
}

impl Table {
    /// The side to move plays the engine.
    pub fn new(game: Game) -> Table {
        let seats = Seats::Engine { human: game.position().side_to_move(), level: DEFAULT_LEVEL };
        Table { game, seats, declared: None, date: Some(pgn_date(SystemTime::now())) }
    }

    pub fn of_record(record: &Record) -> Table {
        let table = Table::new(record.game());
        let declared = record.result().filter(|_| record.outcome().is_none());
        let date = record.tags().get("Date").map(String::from);
        Table { seats: Seats::named_in(record).unwrap_or(table.seats), declared, date, ..table }
    }

    pub fn is_over(&self) -> bool {
        self.declared.is_some() || self.game.outcome().is_some()
    }

    /// The engine's level, if it is to play now.
    pub fn engine_to_play(&self) -> Option<Level> {
        self.seats.engine_of(self.game.position().side_to_move()).filter(|_| !self.is_over())
    }

    /// The coming turn, with no step taken.
    pub fn draft(&self) -> Draft {
        Draft::new(*self.game.position())
    }

    pub fn state(&self) -> String {
        let Some(result) = self.declared else { return position::state(&self.game) };
        let verdict = result.winner().map_or("It is a draw".into(), |winner| format!("{winner} wins"));
        format!("The game is over. {verdict} ({result}).")
    }

    /// Takes back the last turn that a person played, and the engine's reply. Returns them as written.
    pub fn undo(&mut self) -> Option<String> {
        let by_person = |position: &Position| self.seats.engine_of(position.side_to_move()).is_none();
        let kept = self.game.positions()[..self.game.turns().len()].iter().rposition(by_person)?;
        let undone = numbered_line(&self.game.positions()[kept], &self.game.turns()[kept..]).ok()?;
        self.game.truncate(kept);
        Some(undone)
    }

    pub fn written_turns(&self) -> String {
        numbered_line(self.game.start(), self.game.turns()).unwrap_or_default()
    }

    pub fn pgn(&self) -> String {
        let mut record = Record::from(&self.game);
        record.set_result(self.declared);
        if let Some(date) = &self.date {
            record.tags_mut().set("Date", date).expect("Date is a tag");
        }
        for color in Color::ALL {
            record
                .tags_mut()
                .set(&color.to_string(), &self.seats.name(color))
                .expect("White and Black are tags");
        }
        record.to_string()
    }

    /// The command line that sets up this table again.
    pub fn command(&self) -> String {
        let (start, variant) = (self.game.start(), self.game.start().variant());
        let mut command = match self.seats {
            Seats::Engine { human, level } => {
                format!("avalanche-chess play --color {} --level {level}", human.pick("white", "black"))
            }
            Seats::TwoPlayers => "avalanche-chess play --two-players".into(),
        };
        if variant != Variant::STANDARD {
            command += &format!(" --variant {variant}");
        }
        if *start != Position::start(variant) {
            command += &format!(" --fen \"{}\"", start.fen());
        }
        command + &format!(" --moves \"{}\"", self.written_turns())
    }
}
