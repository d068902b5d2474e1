//! The puzzles of the app: proved wins, turns that win material, and saves.

mod attempt;
mod difficulty;
mod line;
pub mod rating;
mod set;
pub mod tactic;
mod text;
mod theme;

pub use attempt::{Attempt, AttemptError, Verdict};
use avalanche_engine::{
    Engine,
    raw::prover::{Prover, Stopped},
};
use avalanche_rules::{Game, Position, Turn};
pub use line::{Stage, has_cook, main_line};
pub use set::{find, install, shipped};
pub use tactic::{Aim, Tactic};
pub use text::ParsePuzzleError;
pub use theme::Theme;

/// The longest win that a puzzle may ask for. The server proves each turn while the solver waits.
pub const MAX_MOVES: u32 = 4;

/// A position in which the side to move wins in exactly `moves`, or has a tactic, by the standard rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// It follows from the position alone, so it outlasts a new mining.
    pub id: String,
    /// One turn long: the opponent's last.
    pub game: Game,
    /// The first turn of the main line.
    pub key: Turn,
    pub moves: u32,
    pub rating: i32,
    pub themes: Vec<Theme>,
    /// A tactic asks for one move.
    pub tactic: Option<Tactic>,
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("{0} wins sooner")]
    Quicker(Turn),
    #[error("there is no win in {0}")]
    NoWin(u32),
    #[error("more than one move wins")]
    Cooked,
    #[error("its worst key expects {0:.2} points, and another turn {1:.2}")]
    Unclear(f64, f64),
    #[error("it should read {0}")]
    Misdescribed(Box<Puzzle>),
    #[error("the proof was stopped")]
    Stopped,
}

impl From<Stopped> for Flaw {
    fn from(_: Stopped) -> Flaw {
        Flaw::Stopped
    }
}

impl Puzzle {
    /// The puzzle whose main line, from the end of `game`, is `line`. That must have a stage.
    pub fn of_line(game: Game, line: &[Stage]) -> Puzzle {
        let themes: Vec<Theme> = Theme::ALL.into_iter().filter(|theme| theme.is_in(line)).collect();
        Puzzle {
            id: id_of(game.position()),
            game,
            key: line[0].key(),
            moves: line[0].moves,
            rating: difficulty::of(line, &themes),
            themes,
            tactic: None,
        }
    }

    /// `misses` counts the depths at which the engine prefers another turn.
    pub fn of_tactic(game: Game, tactic: Tactic, misses: u32) -> Puzzle {
        Puzzle {
            id: id_of(game.position()),
            key: tactic.lines[0][0],
            moves: 1,
            rating: difficulty::of_tactic(game.position(), &tactic, misses),
            themes: tactic.themes(&game),
            tactic: Some(tactic),
            game,
        }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Works the puzzle out again, and compares what it claims: all of it for a win, and all but a tactic's rating.
    pub fn verify(&self, prover: &mut Prover, engine: &mut Engine) -> Result<(), Flaw> {
        let Some(tactic) = &self.tactic else { return self.prove(prover) };
        if let Some([key, other]) = tactic.doubt(engine, &self.game) {
            return Err(Flaw::Unclear(key, other));
        }
        let verified =
            Puzzle { rating: self.rating, ..Puzzle::of_tactic(self.game.clone(), tactic.clone(), 0) };
        if verified == *self { Ok(()) } else { Err(Flaw::Misdescribed(Box::new(verified))) }
    }

    fn prove(&self, prover: &mut Prover) -> Result<(), Flaw> {
        if let Some(&turn) = prover.keys(self.position(), self.moves - 1, &|_| true)?.first() {
            return Err(Flaw::Quicker(turn));
        }
        let keys = prover.keys(self.position(), self.moves, &|_| false)?;
        if has_cook(&keys) {
            return Err(Flaw::Cooked);
        }
        let line = main_line(prover, self.position(), self.moves, keys)?;
        if line.is_empty() {
            return Err(Flaw::NoWin(self.moves));
        }
        let proved = Puzzle::of_line(self.game.clone(), &line);
        if proved == *self { Ok(()) } else { Err(Flaw::Misdescribed(Box::new(proved))) }
    }
}

/// Six letters and digits from an FNV-1a hash of the FEN, less its counters. With no vowels they spell no word.
fn id_of(position: &Position) -> String {
    const LETTERS: &[u8; 28] = b"23456789bcdfghjkmnpqrstvwxyz";
    let epd = position.epd();
    let bytes = epd.split(' ').flat_map(str::bytes);
    let hash = bytes
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    (0..6).map(|place| char::from(LETTERS[((hash >> 16) / 28_u64.pow(place) % 28) as usize])).collect()
}
