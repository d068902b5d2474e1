//! The opening book's turns in a position.

use avalanche_rules::Game;

use crate::view::{self, Played, Standing};

answers! {
    pub struct BookRow {
        pub played: Played,
        /// Null for a turn that is known only from games.
        pub standing: Option<Standing>,
        pub white_wins: u32,
        pub draws: u32,
        pub black_wins: u32,
    }
}

pub fn book(game: &Game) -> Vec<BookRow> {
    let position = game.position();
    let turns = if game.outcome().is_none() { avalanche_study::book::turns(position) } else { Vec::new() };
    let rows = turns.into_iter().map(|entry| BookRow {
        played: view::played(position, entry.turn),
        standing: entry.score.map(|score| view::standing(position, score)),
        white_wins: entry.white_wins,
        draws: entry.draws,
        black_wins: entry.black_wins,
    });
    rows.collect()
}
