//! The file of fair starts. Each line has the turns, the deep search's score, the games played, and White's
//! percentage in them, with semicolons between. A line that begins with `#` is a comment.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use avalanche_rules::{Game, Position};

pub fn read(path: &Path) -> Result<Vec<Game>> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let start = |line: &str| {
        let mut game = Game::new(Position::default());
        game.play_line(line.split(';').next().unwrap_or_default()).map(|_| game)
    };
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.starts_with('#') && !line.trim().is_empty())
        .map(|(number, line)| start(line).with_context(|| format!("line {number} of {}", path.display())))
        .collect()
}
