//! What an organiser sets, and how large a tournament may be. docs/tournaments.md lists these limits.

use std::ops::RangeInclusive;

use avalanche_club::{SWISS_PLAYERS, System, rounds_a_cycle};
use avalanche_rules::{Game, Position, Variant, notation::numbered_line};

use crate::{
    Cause, Error, Result, fair,
    live::{DAY_MS, TimeControl},
    position::read_variant,
    text,
};

const ROUND_ROBIN_PLAYERS: usize = 40;
const GAMES: usize = 2_600;
/// For each player, where all the games begin together.
const GAMES_AT_ONCE: usize = 100;
const CYCLES: RangeInclusive<u32> = 1..=24;
const SWISS_CYCLES: RangeInclusive<u32> = 1..=4;
const ROUNDS: RangeInclusive<u32> = 1..=20;
const PAUSE_SECONDS: RangeInclusive<u32> = 0..=3600;
const OPENINGS: usize = 50;
const OPENING_TURNS: usize = 40;
const NAME_CHARACTERS: usize = 60;
const FARTHEST_START_DAYS: u64 = 365;

unit_enums! {
    pub enum TournamentSystem { RoundRobin, Swiss }
}

requests! {
    pub struct NewTournament {
        pub name: Option<String>,
        pub about: Option<String>,
        /// `round-robin` if absent.
        pub system: Option<TournamentSystem>,
        /// The games of each pairing, 2 if absent.
        pub cycles: Option<u32>,
        /// A Swiss needs it.
        pub rounds: Option<u32>,
        pub variant: Option<String>,
        pub clock: Option<TimeControl>,
        pub rated: Option<bool>,
        /// With false, only those who are invited may join.
        pub open: Option<bool>,
        pub invited: Option<Vec<String>>,
        pub bots: Option<bool>,
        /// Each is a line of turns or a FEN.
        pub openings: Option<Vec<String>>,
        /// In place of those: the fair starts, in an order drawn by lot.
        pub fair: Option<bool>,
        /// Seconds between live games.
        pub pause: Option<u32>,
        /// When it starts by itself.
        pub starts: Option<u64>,
    }
}

stored! {
    pub struct Regulations {
        pub name: String,
        pub about: Option<String>,
        pub system: TournamentSystem,
        pub cycles: u32,
        /// Of a Swiss.
        pub rounds: Option<u32>,
        pub variant: String,
        pub clock: Option<TimeControl>,
        pub rated: bool,
        pub open: bool,
        pub bots: bool,
        pub openings: Vec<String>,
        #[serde(default)]
        pub fair: bool,
        pub pause: u32,
        pub starts: Option<u64>,
    }
}

impl From<TournamentSystem> for System {
    fn from(system: TournamentSystem) -> System {
        match system {
            TournamentSystem::RoundRobin => System::RoundRobin,
            TournamentSystem::Swiss => System::Swiss,
        }
    }
}

impl NewTournament {
    pub fn regulations(&self, now: u64) -> Result<Regulations> {
        let system = self.system.unwrap_or(TournamentSystem::RoundRobin);
        let is_swiss = system == TournamentSystem::Swiss;
        let line = |what, text: &Option<String>, most| {
            text::one_line(what, text.as_deref().unwrap_or_default(), most)
        };
        let variant = read_variant(self.variant.as_deref())?.unwrap_or_default();
        let regulations = Regulations {
            // PGN takes these for no name.
            name: (line("a tournament's name", &self.name, NAME_CHARACTERS)?
                .filter(|name| name != "?" && name != "-"))
            .ok_or_else(|| Error::invalid("a tournament needs a name"))?,
            about: line("a description", &self.about, text::MESSAGE_CHARACTERS)?,
            system,
            cycles: within("cycles", self.cycles.unwrap_or(2), if is_swiss { SWISS_CYCLES } else { CYCLES })?,
            rounds: self.rounds.map(|rounds| within("rounds", rounds, ROUNDS)).transpose()?,
            variant: variant.to_string(),
            clock: self.clock.map(TimeControl::check).transpose().map_err(Error::invalid)?,
            rated: self.rated.unwrap_or(false),
            open: self.open.unwrap_or(true),
            bots: self.bots.unwrap_or(false),
            openings: self.clean_openings(variant)?,
            fair: self.fair.unwrap_or(false),
            pause: within("pause", self.pause.unwrap_or(0), PAUSE_SECONDS)?,
            starts: self.starts,
        };
        if regulations.fair {
            fair::expect_variant(variant)?;
        }
        let fault = match (self.rounds, self.starts) {
            (None, _) if is_swiss => "a Swiss needs its number of \"rounds\"".into(),
            (Some(_), _) if !is_swiss => {
                "a round robin takes no \"rounds\": they follow from its players".into()
            }
            _ if regulations.fair && !regulations.openings.is_empty() => {
                "a tournament has fair starts or openings of its own, not both".into()
            }
            _ if regulations.rated && !regulations.openings.is_empty() => {
                "a rated game begins at its variant's start or a fair one, so a tournament with openings is not rated"
                    .into()
            }
            (_, Some(starts)) if starts <= now => "the time to start has passed".into(),
            (_, Some(starts)) if starts > now + FARTHEST_START_DAYS * DAY_MS => {
                format!("the time to start must be within {FARTHEST_START_DAYS} days")
            }
            _ if self.invited.as_ref().is_some_and(|invited| invited.len() > SWISS_PLAYERS) => {
                format!("at most {SWISS_PLAYERS} players can be invited")
            }
            _ => return Ok(regulations),
        };
        Err(Error::invalid(fault))
    }

    fn clean_openings(&self, variant: Variant) -> Result<Vec<String>> {
        let typed = self.openings.as_deref().unwrap_or_default();
        if typed.len() > OPENINGS {
            return Err(Cause::TooLarge.error(format!("a tournament has at most {OPENINGS} openings")));
        }
        let clean = |(number, text): (usize, &String)| {
            let game = read_opening(variant, text)
                .map_err(|cause| Error::invalid(format!("opening {number}: {cause}")))?;
            let line = numbered_line(game.start(), game.turns()).ok().filter(|line| !line.is_empty());
            Ok(line.unwrap_or_else(|| game.start().fen()))
        };
        (1..).zip(typed).map(clean).collect()
    }
}

fn within(name: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32> {
    let fault = || {
        Error::invalid(format!("\"{name}\" must be from {} to {}, not {value}", range.start(), range.end()))
    };
    range.contains(&value).then_some(value).ok_or_else(fault)
}

/// The game that ends where the tournament's games begin.
pub(super) fn read_opening(variant: Variant, text: &str) -> Result<Game, String> {
    let is_fen = text.split_whitespace().next().is_some_and(|first| first.matches('/').count() > 3);
    let mut game = Game::new(Position::start(variant));
    if is_fen {
        game = Game::new(Position::from_fen(text, variant).map_err(|error| error.to_string())?);
    } else if variant.is_960() {
        return Err("in 960 an opening is a FEN".into());
    } else if let Some(warning) = game.play_line(text).map_err(|error| error.to_string())? {
        return Err(warning.to_string());
    }
    match game.outcome() {
        Some(outcome) => Err(format!("it is a finished game: {outcome}")),
        None if !is_fen && !(1..=OPENING_TURNS).contains(&game.turns().len()) => {
            Err(format!("it must have 1 to {OPENING_TURNS} turns"))
        }
        None => Ok(game),
    }
}

impl Regulations {
    pub fn is_live(&self) -> bool {
        self.clock.is_some_and(TimeControl::is_live)
    }

    pub fn is_swiss(&self) -> bool {
        self.system == TournamentSystem::Swiss
    }

    pub(super) fn rounds_for(&self, players: usize) -> u32 {
        self.rounds.unwrap_or(rounds_a_cycle(players) as u32 * self.cycles)
    }

    pub fn most_players(&self) -> usize {
        let cycles = self.cycles as usize;
        let fits = |&players: &usize| {
            let at_once = if self.is_live() { 1 } else { (players - 1) * cycles };
            match self.rounds {
                Some(rounds) => players / 2 * rounds as usize * cycles <= GAMES,
                None => players * (players - 1) / 2 * cycles <= GAMES && at_once <= GAMES_AT_ONCE,
            }
        };
        (2..=if self.is_swiss() { SWISS_PLAYERS } else { ROUND_ROBIN_PLAYERS }).rfind(fits).unwrap_or(2)
    }

    pub(super) fn expect_pairable(&self, players: usize) -> Result<()> {
        let fault = match self.rounds.map(|rounds| rounds as usize) {
            _ if players < 2 => format!(
                "a tournament needs two players, and {players} {} joined",
                if players == 1 { "has" } else { "have" }
            ),
            Some(rounds) if rounds > rounds_a_cycle(players) => format!(
                "{players} players cannot be paired for {rounds} rounds without meeting twice: the most is {}",
                rounds_a_cycle(players)
            ),
            _ => return Ok(()),
        };
        Err(Cause::Conflict.error(fault))
    }
}
