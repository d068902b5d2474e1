//! The book as the lab builds it, and as its file holds it.
//!
//! The file is a walk, breadth first, from each start in turn. It names no position: each one that the walk
//! meets for the first time has a count of turns. If there are any, a count of the legal turns that lose in two follows,
//! and then for each turn the move (2 bytes), the pushed pawn's square (1), the score (2) and three counts of games.
//! Counts are LEB128 varints. All is little-endian.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet, VecDeque},
};

use avalanche_engine::Score;
use avalanche_rules::{Position, Push, Turn, Variant, raw};

pub const VARIANTS: [Variant; 4] =
    [Variant::STANDARD, Variant::BALANCED, Variant::REVERSED, Variant::BALANCED_REVERSED];

const HEADER: &[u8] = b"AVBK\x02";
const NO_SCORE: i16 = i16::MIN;
/// A score beyond this is a forced result.
const MAX_CENTIPAWNS: i16 = 30_000;

/// What the book knows of one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BookTurn {
    /// A legal turn.
    pub turn: Turn,
    /// Its value for the side that plays it. A turn that is known only from games has none.
    pub score: Option<Score>,
    /// The games with this turn that White won.
    pub white_wins: u32,
    /// Those that were drawn.
    pub draws: u32,
    /// Those that Black won.
    pub black_wins: u32,
}

impl BookTurn {
    /// The number of games in which the turn was played.
    pub fn games(&self) -> u32 {
        self.white_wins + self.draws + self.black_wins
    }
}

#[derive(Debug, Default, PartialEq)]
struct Page {
    turns: Vec<BookTurn>,
    losing_turns: u32,
}

#[derive(Debug, Default, PartialEq)]
pub struct Book {
    positions: HashMap<(Variant, u64), Page>,
}

impl Book {
    fn page(&self, position: &Position) -> Option<&Page> {
        self.positions.get(&(position.variant().with_en_passant(true), position.key()))
    }

    fn page_mut(&mut self, position: &Position) -> &mut Page {
        self.positions.entry((position.variant(), position.key())).or_default()
    }

    /// How many of the legal turns lose within two moves. It is 0 where that has not been counted.
    pub fn losing_turns(&self, position: &Position) -> u32 {
        self.page(position).filter(|_| !self.turns(position).is_empty()).map_or(0, |page| page.losing_turns)
    }

    pub fn set_losing_turns(&mut self, position: &Position, count: u32) {
        self.page_mut(position).losing_turns = count;
    }

    pub fn turns(&self, position: &Position) -> Vec<BookTurn> {
        let (variant, known) = (position.variant(), self.page(position).map(|page| &page.turns));
        // A key leaves out the move number, on which the balanced rule depends.
        let legal = known.into_iter().flatten().filter(|entry| position.play(entry.turn).is_ok());
        let mut turns: Vec<BookTurn> = legal.copied().collect();
        if !variant.has_en_passant() && !turns.is_empty() {
            let twin = Position::from_fen(&position.fen(), variant.with_en_passant(true));
            let after = |turn| twin.as_ref().ok()?.play(turn).ok();
            turns.retain(|entry| after(entry.turn).is_some_and(|next| next.en_passant().is_none()));
        }
        turns.sort_by_key(|entry| Reverse((entry.score, entry.games())));
        turns
    }

    /// The entry of a legal turn with no choice, which is added if it is new.
    pub fn entry(&mut self, position: &Position, turn: Turn) -> &mut BookTurn {
        let turns = &mut self.page_mut(position).turns;
        let index = turns.iter().position(|entry| entry.turn == turn).unwrap_or_else(|| {
            turns.push(BookTurn { turn, score: None, white_wins: 0, draws: 0, black_wins: 0 });
            turns.len() - 1
        });
        &mut turns[index]
    }

    /// Holds what can be reached from the starts.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        walk(|position| {
            let turns = self.turns(position);
            write_varint(&mut bytes, turns.len() as u32);
            if !turns.is_empty() {
                write_varint(&mut bytes, self.losing_turns(position));
            }
            turns.iter().for_each(|entry| write_turn(&mut bytes, entry));
            Some(turns)
        });
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Book> {
        let (mut rest, mut book) = (bytes.strip_prefix(HEADER)?, Book::default());
        walk(|position| {
            let count = read_varint(&mut rest)?;
            let losing_turns = if count > 0 { read_varint(&mut rest)? } else { 0 };
            let turns = (0..count).map(|_| read_turn(&mut rest, position)).collect::<Option<Vec<_>>>()?;
            if count > 0 {
                *book.page_mut(position) = Page { turns: turns.clone(), losing_turns };
            }
            Some(turns)
        })?;
        rest.is_empty().then_some(book)
    }
}

/// Visits once each position that the turns lead to. It fails where `turns_in` does, or at an illegal turn.
pub fn walk(mut turns_in: impl FnMut(&Position) -> Option<Vec<BookTurn>>) -> Option<()> {
    for start in VARIANTS.map(Position::start) {
        let (mut waiting, mut seen) = (VecDeque::from([start]), HashSet::from([start.key()]));
        while let Some(position) = waiting.pop_front() {
            for entry in turns_in(&position)? {
                let next = position.play(entry.turn).ok()?;
                if seen.insert(next.key()) {
                    waiting.push_back(next);
                }
            }
        }
    }
    Some(())
}

pub fn score_to_bits(score: Option<Score>) -> i16 {
    let forced = |moves: u32| i16::MAX - moves.min(1_000) as i16;
    score.map_or(NO_SCORE, |score| match score {
        Score::Centipawns(score) => score.clamp((-MAX_CENTIPAWNS).into(), MAX_CENTIPAWNS.into()) as i16,
        Score::WinIn(moves) => forced(moves),
        Score::LossIn(moves) => -forced(moves),
    })
}

pub fn score_from_bits(bits: i16) -> Option<Score> {
    let size = bits.checked_abs()?;
    let score = if size > MAX_CENTIPAWNS {
        Score::WinIn((i16::MAX - size) as u32)
    } else {
        Score::Centipawns(size.into())
    };
    Some(if bits < 0 { -score } else { score })
}

fn write_turn(bytes: &mut Vec<u8>, entry: &BookTurn) {
    bytes.extend(raw::move_to_bits(entry.turn.mv()).to_le_bytes());
    bytes.push(entry.turn.push().map_or(0, |push| push.from().index() as u8));
    bytes.extend(score_to_bits(entry.score).to_le_bytes());
    for count in [entry.white_wins, entry.draws, entry.black_wins] {
        write_varint(bytes, count);
    }
}

fn read_turn(rest: &mut &[u8], position: &Position) -> Option<BookTurn> {
    let [move_low, move_high, pawn, score_low, score_high] = rest.split_off(..5)?.try_into().ok()?;
    let mv = raw::move_from_bits(u16::from_le_bytes([move_low, move_high]))?;
    Some(BookTurn {
        turn: Turn::new(None, mv, Push::new(!position.side_to_move(), raw::square(pawn))),
        score: score_from_bits(i16::from_le_bytes([score_low, score_high])),
        white_wins: read_varint(rest)?,
        draws: read_varint(rest)?,
        black_wins: read_varint(rest)?,
    })
}

fn write_varint(bytes: &mut Vec<u8>, mut count: u32) {
    while count >= 0x80 {
        bytes.push(count as u8 | 0x80);
        count >>= 7;
    }
    bytes.push(count as u8);
}

fn read_varint(rest: &mut &[u8]) -> Option<u32> {
    let mut count = 0;
    for shift in [0, 7, 14, 21] {
        let byte = *rest.split_off_first()?;
        count |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(count);
        }
    }
    None
}
