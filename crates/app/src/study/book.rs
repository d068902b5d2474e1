//! What the opening book knows of a position.

use avalanche_engine::Score;
use avalanche_rules::{Game, Position};
use avalanche_study::{book, raw::book::losing_turns};

use crate::view::{self, Played, Standing};

/// A turn that gives away fewer centipawns than this is as good as the best.
const GOOD_MARGIN: i32 = 60;
/// A position is a trap where one turn in this many loses in two. Nearly any position has a few such turns.
const TRAP_SHARE: u32 = 10;

answers! {
    pub struct BookPage {
        pub rows: Vec<BookRow>,
        /// The one that the side to move is in.
        pub trap: Option<Trap>,
    }

    pub struct BookRow {
        pub played: Played,
        /// Null for a turn that is known only from games.
        pub standing: Option<Standing>,
        /// Whether it is about as good as the best.
        pub good: bool,
        /// Whether the book has scores for the position after it.
        pub answered: bool,
        /// The one that it sets.
        pub trap: Option<Trap>,
        pub white_wins: u32,
        pub draws: u32,
        pub black_wins: u32,
    }

    pub struct Trap {
        /// Those of the legal turns that lose within two moves.
        pub losing: u32,
        pub turns: u32,
    }
}

pub fn book(game: &Game) -> BookPage {
    if game.outcome().is_some() {
        return BookPage { rows: Vec::new(), trap: None };
    }
    let (position, turns) = (game.position(), book::turns(game.position()));
    let least = turns.first().and_then(|best| best.score).map(|best| match best {
        Score::Centipawns(best) => Score::Centipawns(best - GOOD_MARGIN + 1),
        forced => forced,
    });
    let rows = turns.into_iter().map(|entry| {
        let next = position.play(entry.turn).ok();
        BookRow {
            played: view::played(position, entry.turn),
            standing: entry.score.map(|score| view::standing(position, score)),
            good: entry.score.is_some() && entry.score >= least,
            answered: next.is_some_and(|next| book::turns(&next).iter().any(|reply| reply.score.is_some())),
            trap: next.as_ref().and_then(trap),
            white_wins: entry.white_wins,
            draws: entry.draws,
            black_wins: entry.black_wins,
        }
    });
    BookPage { rows: rows.collect(), trap: trap(position) }
}

fn trap(position: &Position) -> Option<Trap> {
    let losing = Some(losing_turns(position)).filter(|&losing| losing > 0)?;
    let turns = position.legal_turns().len() as u32;
    (losing * TRAP_SHARE >= turns).then_some(Trap { losing, turns })
}
