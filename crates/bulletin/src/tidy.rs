//! Mends what a hand-kept file does to a crosstable.

use std::collections::{BTreeSet, HashMap, HashSet};

use avalanche_records::{Nag, NodeId, Record};
use avalanche_rules::{Color, GameResult};

use crate::tags::tag;

/// Drops games that stand twice, gives each player one spelling, and reads forfeits. Says what it has changed.
pub fn tidy(games: &mut Vec<Record>) -> BTreeSet<String> {
    let (mut remarks, mut spellings) = (BTreeSet::new(), HashMap::new());
    for game in games.iter_mut() {
        read_forfeit(game);
        for name in ["White", "Black"] {
            let Some(typed) = tag(game, name).map(str::to_owned) else { continue };
            let first = spellings.entry(words(&typed)).or_insert_with(|| typed.clone());
            if *first != typed {
                remarks.insert(format!("\"{typed}\" is taken to be \"{first}\""));
                set(game, name, first);
            }
        }
    }
    let (before, mut seen) = (games.len(), HashSet::new());
    // With no round, two games of a match can be alike.
    let identity = |game: &Record| {
        tag(game, "GameId").map(Into::into).or_else(|| tag(game, "Round").map(|_| game.to_string()))
    };
    games.retain(|game| identity(game).is_none_or(|identity: String| seen.insert(identity)));
    if games.len() < before {
        remarks.insert(format!("games that stand a second time are left out: {}", before - games.len()));
    }
    remarks
}

fn words(name: &str) -> Vec<String> {
    name.split([' ', ',', '.']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The reader keeps such a result as a comment, and takes it among the turns for a judgement of the position.
fn read_forfeit(game: &mut Record) {
    let written =
        game[NodeId::ROOT].comment().strip_prefix("Result: ").filter(|_| game.turns().next().is_none());
    let winner =
        match written.unwrap_or_default().replace([':', '/', ' '], "").replace(['−', '–'], "-").as_str() {
            "+-" | "1F-0F" => Some(Color::White),
            "-+" | "0F-1F" => Some(Color::Black),
            "--" | "0-0" | "0F-0F" => None,
            _ => return,
        };
    game.set_result(winner.map(GameResult::win_for));
    set(game, "Termination", if winner.is_some() { "forfeit" } else { "double forfeit" });
    game[NodeId::ROOT].set_comment("");
    (16..=19).for_each(|nag| game[NodeId::ROOT].remove_nag(Nag(nag)));
}

fn set(game: &mut Record, name: &str, value: &str) {
    game.tags_mut().set(name, value).expect("this tag is not derived");
}
