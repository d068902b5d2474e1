//! The book's file: the searched scores, the traps, and the results of the games through each turn.

use std::{
    collections::{HashMap, HashSet},
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use avalanche_matches::threads::Threads;
use avalanche_rules::{GameResult, Position, Variant};
use avalanche_study::raw::book::{Book, VARIANTS, walk};

use super::{traps::losing_turns, tree::Tree};
use crate::{
    book::tree::VARIED_TURNS,
    files,
    shard::{self, ScoredGame},
};

/// How far into a game its turns are counted.
const COUNTED_TURNS: usize = 20;
const LARGEST_FILE: usize = 600_000;

#[derive(clap::Args)]
pub struct Options {
    /// The folder of `book grow`
    #[arg(long, value_name = "DIR")]
    book: PathBuf,
    /// Shards, or folders of them. Only games from one of the four starts count, and of those that leave the opening
    /// in one position only the first
    #[arg(value_name = "SHARDS")]
    games: Vec<PathBuf>,
    /// The file to write or replace
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The games that must reach a position with no scores for it to be kept
    #[arg(long, value_name = "N", default_value_t = 2)]
    least_games: usize,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options) -> Result<()> {
    let (mut book, mut searched) = (Book::default(), Vec::new());
    for variant in VARIANTS {
        for node in Tree::read_grown(&options.book, variant)?.nodes() {
            for branch in &node.branches {
                book.entry(&node.position, branch.turn).score = Some(branch.score);
            }
            searched.push(node.position);
        }
    }
    let counts =
        options.threads.map(searched.len() as u64, |number| losing_turns(&searched[number as usize]))?;
    for (position, count) in searched.iter().zip(counts) {
        book.set_losing_turns(position, count);
    }
    let games = distinct_games(&options.games)?;
    add_results(&mut book, &games, options.least_games);

    let bytes = book.to_bytes();
    ensure!(
        bytes.len() < LARGEST_FILE,
        "the book would take {} bytes, and must stay under {LARGEST_FILE}: raise --least-games",
        bytes.len()
    );
    files::write_whole(&options.out, &bytes)?;
    let (mut positions, mut turns, mut scored) = (0, 0, 0);
    walk(|position| {
        let entries = book.turns(position);
        positions += usize::from(!entries.is_empty());
        turns += entries.len();
        scored += entries.iter().filter(|entry| entry.score.is_some()).count();
        Some(entries)
    });
    Ok(writeln!(
        stdout(),
        "{positions} positions, {turns} turns of which {scored} have a score, {} games, {} bytes",
        games.len(),
        bytes.len()
    )?)
}

fn distinct_games(paths: &[PathBuf]) -> Result<Vec<ScoredGame>> {
    let (starts, mut seen, mut games) = (VARIANTS.map(Position::start), HashSet::new(), Vec::new());
    shard::for_each_game(paths, |game| {
        let out_of_opening = game.replay().take(VARIED_TURNS + 1).last().map(|(position, ..)| position);
        games.extend((starts.contains(&game.start) && seen.insert(out_of_opening)).then_some(game));
    })?;
    Ok(games)
}

fn add_results(book: &mut Book, games: &[ScoredGame], least_games: usize) {
    let mut visits: HashMap<(Variant, u64), usize> = HashMap::new();
    let key = |position: &Position| (position.variant(), position.key());
    for (position, ..) in games.iter().flat_map(|game| game.replay().take(COUNTED_TURNS)) {
        *visits.entry(key(&position)).or_default() += 1;
    }
    for game in games {
        let played = game.replay().take(COUNTED_TURNS).take_while(|(_, turn, _)| turn.choice().is_none());
        for (position, turn, _) in played {
            if visits[&key(&position)] >= least_games || !book.turns(&position).is_empty() {
                let entry = book.entry(&position, turn);
                *match game.result {
                    GameResult::WhiteWins => &mut entry.white_wins,
                    GameResult::Draw => &mut entry.draws,
                    GameResult::BlackWins => &mut entry.black_wins,
                } += 1;
            }
        }
    }
}

#[test]
fn results_follow_the_games_until_one_is_alone() {
    let game = |line: &str, result| {
        let mut game = avalanche_rules::Game::new(Position::default());
        game.play_line(line).unwrap();
        ScoredGame::new(*game.start(), game.turns().iter().map(|&turn| (turn, None)).collect(), result)
    };
    let games = [
        game("e4/a6 d5/a3 exd5/h6", GameResult::WhiteWins),
        game("e4/a6 e5/a3 Nf3/h6", GameResult::Draw),
        game("d4/a6 d5/a3", GameResult::BlackWins),
    ];
    let mut book = Book::default();
    add_results(&mut book, &games, 2);
    let results = |game: usize, turns: usize| -> Vec<_> {
        let entries = book.turns(&games[game].replay().nth(turns).unwrap().0);
        entries.iter().map(|entry| [entry.white_wins, entry.draws, entry.black_wins]).collect()
    };
    assert_eq!(results(0, 0), [[1, 1, 0], [0, 0, 1]]);
    assert_eq!(results(0, 1), [[1, 0, 0], [0, 1, 0]]);
    assert!(results(0, 2).is_empty() && results(2, 1).is_empty());
}
