//! Games with the engine's score for each turn, in about six bytes a turn.
//!
//! The body is a run of games. Each has a byte for the length of `variant;FEN;result`, that text, two bytes
//! for the number of turns, and for each the turn played, a byte for the number of MultiPV lines, and their
//! first turns. A turn is the move (2 bytes), the pushed pawn's square under the choice (1), and the search's
//! own value (2). Numbers are little-endian.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result, ensure};
use avalanche_engine::{
    Score,
    raw::{centipawns_of, value_of},
};
use avalanche_matches::referee::{Ending, Played};
use avalanche_rules::{Choice, Color, GameResult, Position, Push, Role, Turn, raw};

use crate::files::{self, Format};

const FORMAT: Format = Format { name: "shard", magic: *b"AVSH", version: 2 };
pub const EXTENSION: &str = "shard";
const UNSEARCHED: i16 = i16::MIN;
const PROVED: i16 = i16::MAX;

#[derive(Clone, Debug, PartialEq)]
pub struct ScoredGame {
    pub start: Position,
    /// A random turn has no score. A proved result keeps no count of moves.
    pub turns: Vec<(Turn, Option<Score>)>,
    /// The game may have been adjudicated.
    pub result: GameResult,
    /// At some plies, the best moves and every safe push after the best, each with its score.
    pub multi_pv: BTreeMap<usize, Vec<(Turn, Score)>>,
}

impl ScoredGame {
    pub fn new(start: Position, turns: Vec<(Turn, Option<Score>)>, result: GameResult) -> ScoredGame {
        ScoredGame { start, turns, result, multi_pv: BTreeMap::new() }
    }

    pub fn half_points(&self, color: Color) -> usize {
        self.result.winner().map_or(1, |winner| 2 * usize::from(winner == color))
    }

    /// Each turn and its score, after the position in which it was played.
    pub fn replay(&self) -> impl Iterator<Item = (Position, Turn, Option<Score>)> {
        self.turns.iter().scan(self.start, |position, &(turn, score)| {
            let next = position.play(turn).ok()?;
            Some((std::mem::replace(position, next), turn, score))
        })
    }
}

/// From the end of its opening.
impl From<Played> for ScoredGame {
    fn from(Played { game, turns, result, .. }: Played) -> ScoredGame {
        ScoredGame::new(game.positions()[game.turns().len() - turns.len()], turns, result)
    }
}

/// The games whose result says something of their positions.
pub fn fit_to_train_on(pair: [Played; 2]) -> impl Iterator<Item = ScoredGame> {
    // Like players at fixed nodes play one game twice, which is no more evidence than once.
    let distinct = if (&pair[0].turns, pair[0].result) == (&pair[1].turns, pair[1].result) { 1 } else { 2 };
    pair.into_iter()
        .take(distinct)
        .filter(|played| matches!(played.ending, Ending::OnTheBoard | Ending::Adjudicated))
        .map(ScoredGame::from)
}

pub fn write(path: &Path, games: &[ScoredGame]) -> Result<()> {
    FORMAT.write(path, &encode(games)?)
}

pub fn encode(games: &[ScoredGame]) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    for game in games {
        let text = format!("{};{};{}", game.start.variant(), game.start.fen(), game.result);
        body.push(u8::try_from(text.len())?);
        body.extend(text.bytes());
        body.extend(u16::try_from(game.turns.len())?.to_le_bytes());
        for (ply, &(turn, score)) in game.turns.iter().enumerate() {
            let lines = game.multi_pv.get(&ply).map_or(&[][..], Vec::as_slice);
            body.extend(encode_turn(turn, score));
            body.push(u8::try_from(lines.len())?);
            body.extend(lines.iter().flat_map(|&(turn, score)| encode_turn(turn, Some(score))));
        }
    }
    Ok(body)
}

fn encode_turn(turn: Turn, score: Option<Score>) -> [u8; 5] {
    let role = turn.choice().and_then(|choice| Role::PROMOTIONS.iter().position(|&role| role == choice.role));
    let choice_and_push = role.unwrap_or(0) << 6 | turn.push().map_or(0, |push| push.from().index());
    let score = score.map_or(UNSEARCHED, |score| match score {
        Score::Centipawns(score) => value_of(score).clamp(-30_000, 30_000) as i16,
        Score::WinIn(_) => PROVED,
        Score::LossIn(_) => -PROVED,
    });
    let ([move_low, move_high], [score_low, score_high]) =
        (raw::move_to_bits(turn.mv()).to_le_bytes(), score.to_le_bytes());
    [move_low, move_high, choice_and_push as u8, score_low, score_high]
}

pub fn read(path: &Path) -> Result<Vec<ScoredGame>> {
    let body = FORMAT.read(path)?;
    let (mut rest, mut games) = (body.as_slice(), Vec::new());
    while !rest.is_empty() {
        let game = read_game(&mut rest)
            .with_context(|| format!("game {} of {} is damaged", games.len() + 1, path.display()))?;
        games.push(game);
    }
    Ok(games)
}

/// The games of these shards and folders, with one shard in memory at a time.
pub fn for_each_game(paths: &[PathBuf], mut visit: impl FnMut(ScoredGame)) -> Result<()> {
    find(paths)?.iter().try_for_each(|path| read(path).map(|games| games.into_iter().for_each(&mut visit)))
}

pub fn read_game(rest: &mut &[u8]) -> Option<ScoredGame> {
    let length = usize::from(*rest.split_off_first()?);
    let mut fields = str::from_utf8(rest.split_off(..length)?).ok()?.split(';');
    let variant = fields.next()?.parse().ok()?;
    let start = Position::from_fen(fields.next()?, variant).ok()?;
    let result = GameResult::from_text(fields.next()?)?;
    let count = usize::from(u16::from_le_bytes(rest.split_off(..2)?.try_into().ok()?));
    let (mut position, mut game) = (start, ScoredGame::new(start, Vec::with_capacity(count), result));
    for ply in 0..count {
        let (turn, score) = read_turn(rest, &position)?;
        for _ in 0..*rest.split_off_first()? {
            let (first, score) = read_turn(rest, &position)?;
            position.play(first).ok()?;
            game.multi_pv.entry(ply).or_default().push((first, score?));
        }
        position = position.play(turn).ok()?;
        game.turns.push((turn, score));
    }
    Some(game)
}

fn read_turn(rest: &mut &[u8], position: &Position) -> Option<(Turn, Option<Score>)> {
    let [move_low, move_high, choice_and_push, score_low, score_high] =
        rest.split_off(..5)?.try_into().ok()?;
    let choice = position
        .pending_choice()
        .map(|square| Choice { square, role: Role::PROMOTIONS[usize::from(choice_and_push >> 6)] });
    let turn = match raw::move_from_bits(u16::from_le_bytes([move_low, move_high])) {
        Some(mv) => Turn::new(choice, mv, Push::new(!position.side_to_move(), raw::square(choice_and_push))),
        None => Turn::final_choice(choice?),
    };
    let score = match i16::from_le_bytes([score_low, score_high]) {
        UNSEARCHED => None,
        PROVED => Some(Score::WinIn(0)),
        score if score == -PROVED => Some(Score::LossIn(0)),
        score => Some(Score::Centipawns(centipawns_of(score.into()))),
    };
    Some((turn, score))
}

/// Keeps the games of a match or a tuning run as shards, so that they teach the network too.
pub struct ShardWriter<'a> {
    folder: Option<&'a Path>,
    games: Mutex<Vec<ScoredGame>>,
}

impl ShardWriter<'_> {
    const GAMES_IN_A_SHARD: usize = 250;

    /// With no folder it keeps nothing.
    pub fn new(folder: Option<&Path>) -> Result<ShardWriter<'_>> {
        folder.map(files::create_folder).transpose()?;
        Ok(ShardWriter { folder, games: Mutex::default() })
    }

    pub fn keep(&self, pair: impl Iterator<Item = ScoredGame>) -> Result<()> {
        let mut games = self.games.lock().unwrap_or_else(PoisonError::into_inner);
        games.extend(pair);
        if games.len() >= ShardWriter::GAMES_IN_A_SHARD {
            self.write(&std::mem::take(&mut *games))
        } else {
            Ok(())
        }
    }

    pub fn finish(self) -> Result<()> {
        self.write(&self.games.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Names the shard by its contents, so that runs can share a folder.
    fn write(&self, games: &[ScoredGame]) -> Result<()> {
        let Some(folder) = self.folder.filter(|_| !games.is_empty()) else { return Ok(()) };
        let body = encode(games)?;
        FORMAT.write(&folder.join(format!("match-{:08x}.{EXTENSION}", crc32fast::hash(&body))), &body)
    }
}

/// The shards that these files and folders hold, in a fixed order and each once.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut shards = Vec::new();
    for path in paths {
        if path.is_file() {
            shards.push(path.clone());
            continue;
        }
        let entries = fs::read_dir(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut found = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        found.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
        ensure!(!found.is_empty(), "{} holds no .{EXTENSION} file", path.display());
        found.sort();
        shards.append(&mut found);
    }
    let mut seen = HashSet::new();
    shards.retain(|shard| seen.insert(fs::canonicalize(shard).unwrap_or_else(|_| shard.clone())));
    Ok(shards)
}
