//! The engine against itself, at a fixed number of nodes.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::{Context, Result};
use avalanche_engine::{Control, Engine, Limits, Score, raw};
use avalanche_matches::{
    adjudication::Adjudicator,
    openings,
    progress::Progress,
    threads::{Threads, rng_for},
};
use avalanche_rules::Game;
use fastrand::Rng;

use crate::{
    endgames, files, multi_pv,
    player::Settings,
    shard::{self, ScoredGame},
};

/// One game in this many starts from a random ending.
const ENDING_SHARE: u32 = 7;
/// One game in this many is played on however lopsided it gets.
const PLAYED_OUT_SHARE: u32 = 4;
/// One turn in this many is random, so that the network also sees the positions after errors.
const RANDOM_TURN_SHARE: u32 = 120;
/// Close games teach the most, so all but one opening in this many must look within so many centipawns of level.
const ANY_OPENING_SHARE: u32 = 8;
const OPENING_MARGIN: i32 = 180;
/// Past this score a game has little more to teach, and gets a quarter of the nodes.
const LOPSIDED: Score = Score::Centipawns(850);

#[derive(clap::Args)]
pub struct Options {
    /// The folder for the shards. Those already there are not played again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Decides the games and names the shards: give each machine and each generation its own
    #[arg(long)]
    seed: u64,
    /// The network to play with [default: the one inside the engine]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Label endings, and end games, by the endgame tables in this folder
    #[arg(long, value_name = "DIR")]
    endings: Option<PathBuf>,
    /// How many shards to make
    #[arg(long, value_name = "N", default_value_t = 100)]
    shards: u32,
    /// The games in a shard
    #[arg(long, value_name = "N", default_value_t = 250)]
    games: u32,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args, Clone, Copy)]
pub struct Effort {
    /// The nodes after which a turn's search begins no new depth
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    pub nodes: u32,
    /// Search one root in this many with MultiPV and no push pruning, for the policy's soft targets; 0 for none
    #[arg(long, value_name = "N", default_value_t = 16)]
    pub multi_pv_every: u32,
}

pub fn run(options: &Options) -> Result<()> {
    let mut settings =
        Settings::of_network(options.network.as_deref(), 1 + options.effort.nodes as usize / 4_000)?;
    settings.tables = files::endgame_tables(options.endings.as_deref())?;
    files::create_folder(&options.out)?;
    note_settings(options, settings.tables.materials().count())?;
    let path = |number: u64| options.out.join(format!("{}-{number:05}.{}", options.seed, shard::EXTENSION));
    let (shards, games) = (u64::from(options.shards), u64::from(options.games));
    let kept = (0..shards).filter(|&number| path(number).exists()).count() as u64;
    let progress = Progress::new(kept * games, shards * games, "games");
    let positions = AtomicU64::new(0);

    options.threads.share(shards, |queue| {
        let (mut engine, mut adjudicator) = (settings.engine()?, Adjudicator::new(&settings.tables));
        for number in queue.numbers().filter(|&number| !path(number).exists()) {
            let (mut rng, mut played) = (rng_for(options.seed, number), Vec::new());
            for _ in 0..games {
                let game = play(&mut engine, &mut adjudicator, options.effort, &mut rng)?;
                let turns = game.turns.len() as u64;
                progress.advance(1, format!("{} positions", positions.fetch_add(turns, Relaxed) + turns));
                played.push(game);
            }
            shard::write(&path(number), &played)?;
        }
        Ok(())
    })?;
    let positions = positions.into_inner();
    progress.note(&format!("{shards} shards, of which {kept} were there already; {positions} new positions"));
    Ok(())
}

/// Shards are known by their seed alone, so one seed in one folder must always mean the same games.
fn note_settings(options: &Options, tables: usize) -> Result<()> {
    let engine = Settings::of_network(options.network.as_deref(), 1)?.fingerprint()?;
    let (games, Effort { nodes, multi_pv_every }) = (options.games, options.effort);
    let mut settings =
        format!("engine {engine:08x}, {games} games a shard, {nodes} nodes, MultiPV every {multi_pv_every}");
    if tables > 0 {
        settings += &format!(", {tables} endgame tables");
    }
    files::keep_to_settings(&options.out.join(format!("{}.settings", options.seed)), &settings)
}

fn limits(nodes: u32, is_lopsided: bool) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(4 * u64::from(nodes));
    raw::set_soft_nodes(&mut limits, u64::from(if is_lopsided { nodes / 4 } else { nodes }));
    limits
}

pub fn play(
    engine: &mut Engine,
    adjudicator: &mut Adjudicator,
    effort: Effort,
    rng: &mut Rng,
) -> Result<ScoredGame> {
    let variant = openings::any_variant(rng);
    let start = match rng.u32(..ENDING_SHARE) {
        0 => endgames::random_ending(variant, rng),
        _ if rng.u32(..ANY_OPENING_SHARE) == 0 => {
            *openings::random_opening(variant, rng.usize(1..=6), rng).position()
        }
        _ => *openings::close_opening(engine, variant, rng.usize(2..=6), OPENING_MARGIN, rng).position(),
    };
    let (mut game, mut turns, mut multi_pv) = (Game::new(start), Vec::new(), BTreeMap::new());
    let is_played_out = rng.u32(..PLAYED_OUT_SHARE) == 0;
    engine.clear();
    let result = loop {
        let ended = game.outcome().map(|outcome| outcome.result());
        if let Some(result) = ended.or_else(|| adjudicator.result(&game, &turns, is_played_out)) {
            break result;
        }
        let random = (rng.u32(..RANDOM_TURN_SHARE) == 0).then(|| openings::random_turn(game.position(), rng));
        let (turn, score) = match random.flatten() {
            Some(turn) => (turn, None),
            None => {
                let last = turns.last().and_then(|&(_, score)| score);
                let is_lopsided = last.is_some_and(|score: Score| score.max(-score) >= LOPSIDED);
                let limits = limits(effort.nodes, is_lopsided);
                let report = engine.search(&game, &limits, &Control::new(), |_| {});
                let mut best = (report.best().context("the engine found no turn")?, report.lines[0].score);
                if !is_lopsided && effort.multi_pv_every > 0 && rng.u32(..effort.multi_pv_every) == 0 {
                    let lines = multi_pv::search(engine, &game, report.depth);
                    best = lines.first().copied().unwrap_or(best);
                    multi_pv.insert(turns.len(), lines);
                }
                (best.0, Some(best.1))
            }
        };
        game.play(turn)?;
        turns.push((turn, score));
    };
    Ok(ScoredGame { start, turns, result, multi_pv })
}

#[test]
fn games_are_read_back_with_their_multi_pv_lines() {
    use avalanche_rules::Turn;
    use shard::{encode, read_game};

    let (mut rng, mut engine) = (Rng::with_seed(1), Engine::new());
    let effort = Effort { nodes: 50, multi_pv_every: 2 };
    let turns_of = |game: &ScoredGame| -> Vec<(usize, Turn)> {
        let lines =
            game.multi_pv.iter().flat_map(|(&ply, lines)| lines.iter().map(move |line| (ply, line.0)));
        game.turns.iter().map(|played| played.0).enumerate().chain(lines).collect()
    };
    let mut roots = 0;
    for _ in 0..10 {
        let game = play(&mut engine, &mut Adjudicator::new(&Default::default()), effort, &mut rng).unwrap();
        let body = encode(std::slice::from_ref(&game)).unwrap();
        let read = read_game(&mut body.as_slice()).unwrap();
        assert_eq!((turns_of(&read), read.start, read.result), (turns_of(&game), game.start, game.result));
        roots += read.multi_pv.len();
        assert_eq!(encode(&[read]).unwrap(), body);
    }
    assert!(roots > 20, "{roots}");
}
