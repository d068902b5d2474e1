//! The puzzles of the app: proved wins that need the rules of Avalanche chess.

mod attempt;
mod difficulty;
mod line;
pub mod rating;
mod theme;

use std::{fmt, str::FromStr, sync::LazyLock};

pub use attempt::{Attempt, AttemptError, Verdict};
use avalanche_engine::raw::prover::{Prover, Stopped};
use avalanche_rules::{Game, Position, Turn, Variant};
pub use line::{Stage, has_cook, main_line};
pub use theme::Theme;

/// The longest win that a puzzle may ask for. The server proves each turn while the solver waits.
pub const MAX_MOVES: u32 = 4;

/// A position in which the side to move wins in exactly `moves`, by the standard rules.
///
/// As text it is one line: `id;FEN before the opponent's turn;that turn;key;moves;rating;themes`.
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
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParsePuzzleError(String);

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("{0} wins sooner")]
    Quicker(Turn),
    #[error("there is no win in {0}")]
    NoWin(u32),
    #[error("more than one move wins")]
    Cooked,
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

/// The puzzles inside the program, by id.
pub fn shipped() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let lines = include_str!("puzzles.txt").lines();
        lines.map(|line| line.parse().expect("the tests read every shipped puzzle")).collect()
    });
    &PUZZLES
}

pub fn find(id: &str) -> Option<&'static Puzzle> {
    shipped().binary_search_by(|puzzle| puzzle.id.as_str().cmp(id)).ok().map(|index| &shipped()[index])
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
        }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Works the puzzle out from its position alone, and compares all that it claims.
    pub fn prove(&self, prover: &mut Prover) -> Result<(), Flaw> {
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

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Puzzle { id, game, key, moves, rating, themes } = self;
        let themes: Vec<&str> = themes.iter().map(|theme| theme.name()).collect();
        write!(
            f,
            "{id};{};{};{key};{moves};{rating};{}",
            game.start().fen(),
            game.turns()[0],
            themes.join(" ")
        )
    }
}

impl FromStr for Puzzle {
    type Err = ParsePuzzleError;

    fn from_str(text: &str) -> Result<Puzzle, ParsePuzzleError> {
        fn bad(field: &str, cause: impl fmt::Display) -> ParsePuzzleError {
            ParsePuzzleError(format!("bad {field}: {cause}"))
        }
        let [id, fen, last, key, moves, rating, themes] = text.split(';').collect::<Vec<_>>()[..] else {
            return Err(bad("line", "it must be id;FEN;last turn;key;moves;rating;themes"));
        };
        let mut game =
            Game::new(Position::from_fen(fen, Variant::STANDARD).map_err(|cause| bad("FEN", cause))?);
        game.position()
            .parse_turn(last)
            .and_then(|turn| game.play(turn))
            .map_err(|cause| bad("last turn", cause))?;
        let key = game.position().parse_turn(key).map_err(|cause| bad("key", cause))?;
        let moves = moves.parse().ok().filter(|moves| (1..=MAX_MOVES).contains(moves));
        let moves = moves.ok_or_else(|| bad("moves", format_args!("they must be from 1 to {MAX_MOVES}")))?;
        let rating = rating.parse().map_err(|cause| bad("rating", cause))?;
        let themes = themes
            .split_whitespace()
            .map(|name| Theme::named(name).ok_or_else(|| bad("theme", name.escape_debug())));
        Ok(Puzzle { id: id.into(), game, key, moves, rating, themes: themes.collect::<Result<_, _>>()? })
    }
}
