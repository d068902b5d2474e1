//! What one line of UCI means. This file stands by itself, so that a fuzz target can include it.

use std::{
    iter::{self, Peekable},
    num::IntErrorKind,
    ops::RangeInclusive,
    path::PathBuf,
    str::{self, SplitWhitespace},
    time::Duration,
};

use avalanche_engine::{Clock, Elo, Level, Limits, MAX_DEPTH, MAX_HASH_MB, MAX_LINES, MAX_THREADS};
use avalanche_rules::{
    FenError, Game, ParseVariantError, Position, Reason, TurnError, Variant, notation::Excerpt,
};

/// The longest `Move Overhead`, in milliseconds.
pub const MAX_OVERHEAD_MS: usize = 5000;
/// The deepest perft, which bounds its recursion.
pub const MAX_PERFT_DEPTH: u32 = 64;
/// How UCI writes a string option that has no value.
pub const EMPTY: &str = "<empty>";
const DEFAULT_ELO: Elo = Elo::new(1_500).expect("it is the scale's anchor");
/// Longer times are cut to this, so that no sum of them overflows.
const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

pub enum Command {
    Uci,
    IsReady,
    NewGame,
    /// The options, of which one may have a new value.
    Set(Options),
    Hash(usize),
    ClearHash,
    /// With no file, the network inside the program.
    Network(Option<PathBuf>),
    /// The folder of the endgame tables, if any.
    Endings(Option<PathBuf>),
    Position(Game),
    Go(Go),
    Perft(u32),
    Stop,
    PonderHit,
    Diagram,
    Quit,
}

/// The options' values. `Hash`, `EvalFile` and `EndingsPath` live in the engine, since setting them can fail.
#[derive(Clone, Copy)]
pub struct Options {
    pub variant: Variant,
    pub threads: usize,
    pub multi_pv: usize,
    pub overhead: Duration,
    pub level: Level,
    pub limit_strength: bool,
    pub elo: Elo,
    pub show_wdl: bool,
    pub own_book: bool,
    pub analyse_mode: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            variant: Variant::STANDARD,
            threads: 1,
            multi_pv: 1,
            overhead: Duration::from_millis(10),
            level: Level::FULL,
            limit_strength: false,
            elo: DEFAULT_ELO,
            show_wdl: false,
            own_book: false,
            analyse_mode: false,
        }
    }
}

/// The limits that `go` itself gives. The options add theirs.
#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub infinite: bool,
    pub ponder: bool,
}

impl Go {
    /// Whether the search ends without a `stop`.
    pub fn is_limited(&self) -> bool {
        let limits = &self.limits;
        let has_limit = limits.time.is_some()
            || limits.clock.is_some()
            || limits.nodes.is_some()
            || limits.depth.is_some_and(|depth| depth < MAX_DEPTH)
            || limits.level != Level::FULL
            || limits.elo.is_some();
        has_limit && !self.infinite
    }

    /// Whether it asks for a turn to play, and not for analysis.
    pub fn is_for_play(&self) -> bool {
        let limits = &self.limits;
        self.is_limited() && limits.turns.is_empty() && limits.win_in.is_none() && limits.lines == 1
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    #[error("the line is not UTF-8 text")]
    NotText,
    #[error(
        "\"{0}\" is not a command: use uci, isready, setoption, ucinewgame, position, go, stop, ponderhit, \
         d or quit"
    )]
    UnknownCommand(Excerpt),
    #[error("expected {expected}, but {}", .found.as_ref().map_or("the line ends".into(), |token| format!("found \"{token}\"")))]
    Expected { expected: String, found: Option<Excerpt> },
    #[error("there is no option \"{0}\"")]
    UnknownOption(Excerpt),
    #[error(transparent)]
    Variant(#[from] ParseVariantError),
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error("turn {number} after {list} ({text}): {cause}{}", advice(.cause))]
    Turn { list: &'static str, number: usize, text: Excerpt, cause: TurnError },
}

fn advice(cause: &TurnError) -> &'static str {
    match cause {
        TurnError::PushNeeded { .. } => "; join a push to its move, as in e2e4,f7f6",
        _ => "",
    }
}

fn expected(expected: impl Into<String>, found: Option<&str>) -> ParseError {
    let found = found.filter(|token| !token.is_empty()).map(Excerpt::new);
    ParseError::Expected { expected: expected.into(), found }
}

fn bad_turn(list: &'static str, number: usize, text: &str, cause: TurnError) -> ParseError {
    ParseError::Turn { list, number, text: Excerpt::new(text), cause }
}

/// The rest of a line, and the unknown tokens that have been skipped in it, as the protocol asks.
struct Tokens<'a> {
    rest: Peekable<SplitWhitespace<'a>>,
    skipped: Vec<&'a str>,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.rest.next()
    }
}

impl<'a> Tokens<'a> {
    /// Takes the next of the keywords. A token with a digit is not skipped on the way: it may be a turn or
    /// a board whose keyword is missing or misspelt.
    fn keyword(&mut self, keywords: &[&str]) -> Option<&'a str> {
        let is_unknown = |token: &&str| !keywords.contains(token) && !token.contains(char::is_numeric);
        self.skipped.extend(iter::from_fn(|| self.rest.next_if(is_unknown)));
        self.next()
    }
}

/// What a line asks for.
pub struct Request {
    pub command: Command,
    /// The unknown tokens inside the command.
    pub skipped: Option<Excerpt>,
}

/// Reads a line, given the options and the position in force. Some lines ask for nothing.
pub fn parse(line: &[u8], options: Options, position: &Position) -> Result<Option<Request>, ParseError> {
    let line = str::from_utf8(line).map_err(|_| ParseError::NotText)?;
    let rest = line.trim_start_matches('\u{feff}').split_whitespace().peekable();
    let mut tokens = Tokens { rest, skipped: Vec::new() };
    let first = tokens.rest.peek().copied();
    while let Some(token) = tokens.next() {
        let command = match token {
            "debug" | "register" => return Ok(None),
            "uci" => Command::Uci,
            "isready" => Command::IsReady,
            "ucinewgame" => Command::NewGame,
            "setoption" => setoption(line, &mut tokens, options)?,
            "position" => Command::Position(game(&mut tokens, options.variant)?),
            "go" if tokens.rest.next_if_eq(&"perft").is_some() => Command::Perft(perft_depth(&mut tokens)?),
            "go" => Command::Go(go(&mut tokens, position)?),
            "stop" => Command::Stop,
            "ponderhit" => Command::PonderHit,
            "d" => Command::Diagram,
            "quit" => Command::Quit,
            // The protocol asks that unknown tokens before a command be skipped.
            _ => continue,
        };
        let skipped = (!tokens.skipped.is_empty()).then(|| Excerpt::new(&tokens.skipped.join(" ")));
        return Ok(Some(Request { command, skipped }));
    }
    first.map_or(Ok(None), |token| Err(ParseError::UnknownCommand(Excerpt::new(token))))
}

/// Takes the tokens up to `end`, and `end` itself.
fn tokens_until(tokens: &mut Tokens, end: &str) -> String {
    tokens.take_while(|&token| token != end).collect::<Vec<_>>().join(" ")
}

fn setoption(line: &str, tokens: &mut Tokens, mut options: Options) -> Result<Command, ParseError> {
    match tokens.keyword(&["name"]) {
        Some("name") => {}
        other => return Err(expected("name after setoption", tokens.skipped.first().copied().or(other))),
    }
    let name = tokens_until(tokens, "value");
    let value = tokens.collect::<Vec<_>>().join(" ");
    let spin = |range| within(&name, range, Some(&value));
    let check = || {
        let is_on = value.to_ascii_lowercase().parse::<bool>();
        is_on.map_err(|_| expected(format!("true or false for {name}"), Some(&value)))
    };
    // Not from the tokens, since every space in a path counts.
    let path = || {
        let path = line.split_once("value").map_or("", |(_, path)| path.trim());
        (!matches!(path, "" | EMPTY)).then(|| path.into())
    };
    match name.to_ascii_lowercase().as_str() {
        "uci_variant" => options.variant = value.parse()?,
        "threads" => options.threads = spin(1..=MAX_THREADS)?,
        "hash" => return spin(1..=MAX_HASH_MB).map(Command::Hash),
        "clear hash" => return Ok(Command::ClearHash),
        "multipv" => options.multi_pv = spin(1..=MAX_LINES)?,
        // It says that `go ponder` may come, which needs no preparation.
        "ponder" => _ = check()?,
        "move overhead" => options.overhead = Duration::from_millis(spin(0..=MAX_OVERHEAD_MS)? as u64),
        "skill level" => {
            let level = spin(1..=Level::FULL.get().into())?;
            options.level = Level::new(level as u8).unwrap_or_default();
        }
        "uci_limitstrength" => options.limit_strength = check()?,
        "uci_elo" => {
            let elo = spin(Elo::MIN.get().into()..=Elo::MAX.get().into())?;
            options.elo = Elo::new(elo as u16).unwrap_or(DEFAULT_ELO);
        }
        "evalfile" => return Ok(Command::Network(path())),
        "endingspath" => return Ok(Command::Endings(path())),
        "uci_showwdl" => options.show_wdl = check()?,
        "ownbook" => options.own_book = check()?,
        "uci_analysemode" => options.analyse_mode = check()?,
        _ => return Err(ParseError::UnknownOption(Excerpt::new(&name))),
    }
    Ok(Command::Set(options))
}

fn within(name: &str, range: RangeInclusive<usize>, token: Option<&str>) -> Result<usize, ParseError> {
    token.and_then(|token| token.parse().ok()).filter(|number| range.contains(number)).ok_or_else(|| {
        expected(format!("a number from {} to {} for {name}", range.start(), range.end()), token)
    })
}

fn game(tokens: &mut Tokens, variant: Variant) -> Result<Game, ParseError> {
    let start = match tokens.keyword(&["fen", "startpos"]) {
        Some("fen") => Position::from_fen(&tokens_until(tokens, "moves"), variant)?,
        Some("startpos") => match tokens.keyword(&["moves"]) {
            None | Some("moves") => Position::start(variant),
            other => return Err(expected("moves after startpos", other)),
        },
        other => {
            return Err(expected(
                "startpos or fen after position",
                tokens.skipped.first().copied().or(other),
            ));
        }
    };
    let mut game = Game::new(start);
    for (number, text) in (1..).zip(tokens) {
        play(&mut game, text).map_err(|cause| bad_turn("moves", number, text, cause))?;
    }
    Ok(game)
}

/// A sender that plays on past a draw by rule does not apply that rule, so its count starts afresh.
fn play(game: &mut Game, text: &str) -> Result<(), TurnError> {
    let turn = game.position().parse_turn(text)?;
    let Some(outcome) = game.outcome() else { return game.play(turn) };
    let next = game.position().play(turn)?;
    *game = Game::new(if outcome.reason() == Reason::FiftyMoves { with_fresh_count(&next) } else { next });
    Ok(())
}

fn with_fresh_count(position: &Position) -> Position {
    let fen = format!("{} 0 {}", position.epd(), position.move_number());
    Position::from_fen(&fen, position.variant()).unwrap_or(*position)
}

fn perft_depth(tokens: &mut Tokens) -> Result<u32, ParseError> {
    let depth = within("perft", 0..=MAX_PERFT_DEPTH as usize, tokens.next())?;
    tokens.skipped.extend(&mut tokens.rest);
    Ok(depth as u32)
}

const GO_KEYWORDS: [&str; 12] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "movetime",
    "depth",
    "nodes",
    "mate",
    "infinite",
    "ponder",
    "searchmoves",
];

fn go(tokens: &mut Tokens, position: &Position) -> Result<Go, ParseError> {
    let mut go = Go::default();
    let (mut remaining, mut increments, mut turns_to_go) = ([None; 2], [None; 2], 0);
    while let Some(token) = tokens.next() {
        match token {
            "wtime" | "btime" => remaining[usize::from(token == "btime")] = Some(time(token, tokens.next())?),
            "winc" | "binc" => increments[usize::from(token == "binc")] = Some(time(token, tokens.next())?),
            "movestogo" => turns_to_go = integer(token, tokens.next())?.clamp(0, 1000) as u32,
            "movetime" => go.limits.time = Some(time(token, tokens.next())?),
            "depth" => go.limits.depth = Some(count(token, tokens.next())?.min(MAX_DEPTH.into()) as u32),
            "nodes" => go.limits.nodes = Some(count(token, tokens.next())?),
            "mate" => go.limits.win_in = Some(count(token, tokens.next())?.min(MAX_DEPTH.into()) as u32),
            "infinite" => go.infinite = true,
            "ponder" => go.ponder = true,
            "searchmoves" => searchmoves(tokens, position, &mut go.limits)?,
            _ => tokens.skipped.push(token),
        }
    }
    let us = position.side_to_move().index();
    // Where our own time is missing, a skipped token may have been meant for it.
    if remaining.iter().chain(&increments).any(Option::is_some)
        && (remaining[us].is_some() || tokens.skipped.is_empty())
    {
        let clock = Clock::new(remaining[us].unwrap_or_default(), increments[us].unwrap_or_default());
        go.limits.clock = Some(if turns_to_go > 0 { clock.with_turns_to_go(turns_to_go) } else { clock });
    }
    // Without another limit the token may be a misspelt one, and the search would never end.
    let has_limit = go.is_limited() || go.infinite || go.limits.depth.or(go.limits.win_in).is_some();
    match tokens.skipped.first() {
        Some(token) if !has_limit => {
            Err(expected(format!("one of {} after go", GO_KEYWORDS.join(", ")), Some(token)))
        }
        _ => Ok(go),
    }
}

fn searchmoves(tokens: &mut Tokens, position: &Position, limits: &mut Limits) -> Result<(), ParseError> {
    let texts = iter::from_fn(|| tokens.rest.next_if(|token| !GO_KEYWORDS.contains(token)));
    for (number, text) in (1..).zip(texts) {
        match position.parse_turn(text) {
            Ok(turn) if limits.turns.contains(&turn) => {}
            Ok(turn) => limits.turns.push(turn),
            Err(TurnError::Unreadable { .. }) if number > 1 => tokens.skipped.push(text),
            Err(cause) => return Err(bad_turn("searchmoves", number, text, cause)),
        }
    }
    Ok(())
}

/// A number too large to hold is read as the largest that can be.
fn integer(name: &str, token: Option<&str>) -> Result<i64, ParseError> {
    token.unwrap_or_default().parse::<i64>().or_else(|error| match error.kind() {
        IntErrorKind::PosOverflow => Ok(i64::MAX),
        IntErrorKind::NegOverflow => Ok(i64::MIN),
        _ => Err(expected(format!("a whole number after {name}"), token)),
    })
}

/// A clock that has run out may be sent as a negative time.
fn time(name: &str, token: Option<&str>) -> Result<Duration, ParseError> {
    Ok(Duration::from_millis(integer(name, token)?.max(0) as u64).min(YEAR))
}

/// Zero asks for the least search that there is.
fn count(name: &str, token: Option<&str>) -> Result<u64, ParseError> {
    let count = u64::try_from(integer(name, token)?);
    Ok(count.map_err(|_| expected(format!("a positive number after {name}"), token))?.max(1))
}
