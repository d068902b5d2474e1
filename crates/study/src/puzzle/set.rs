//! The puzzles that come with the app.

use std::sync::OnceLock;

use super::{ParsePuzzleError, Puzzle};

/// The site fetches the file when it is first needed, so that it does not delay a game.
const BUILT_IN: &str = if cfg!(target_family = "wasm") { "" } else { include_str!("puzzles.txt") };

static PUZZLES: OnceLock<Vec<Puzzle>> = OnceLock::new();

fn read(text: &str) -> Result<Vec<Puzzle>, ParsePuzzleError> {
    text.lines().map(str::parse).collect()
}

/// Takes the puzzles from the text of their file, unless they are there already.
pub fn install(text: &str) -> Result<(), ParsePuzzleError> {
    if PUZZLES.get().is_none() {
        let puzzles = read(text)?;
        PUZZLES.get_or_init(|| puzzles);
    }
    Ok(())
}

/// By id.
pub fn shipped() -> &'static [Puzzle] {
    PUZZLES.get_or_init(|| read(BUILT_IN).expect("the tests read every shipped puzzle"))
}

pub fn find(id: &str) -> Option<&'static Puzzle> {
    shipped().binary_search_by(|puzzle| puzzle.id.as_str().cmp(id)).ok().map(|index| &shipped()[index])
}
