//! Finds the positions of self-play in which one turn wins material, or one turn saves the game.

use std::collections::HashSet;

use anyhow::Result;
use avalanche_engine::{Engine, Score};
use avalanche_matches::{progress::Progress, threads::Threads};
use avalanche_rules::{Color, Game, Position, Role, Turn};
use avalanche_study::raw::puzzle::{Aim, Puzzle, Tactic, tactic};

use super::{
    candidates::{is_natural, standard_game},
    selection::material_lead,
};
use crate::shard::ScoredGame;

/// The nodes of two searches that turn most positions down, so that few get the dear ones.
const GLANCE: u64 = 1_000;
const LOOK: u64 = 15_000;
/// With fewer turns to choose from, a solver could try them all.
const LEAST_TURNS: usize = 40;
/// In pawns.
const GREATEST_LEAD: i32 = 4;
/// The games that one engine examines, and those between two counts of what has been found.
const SHARE: usize = 50;
const BATCH: usize = 10 * SHARE;

/// The positions of a game that may have a puzzle with an aim, by the scores of its own players.
pub fn of_game(scored: &ScoredGame) -> Vec<(Aim, Game)> {
    // For the side to move at `ply`, as the search at `then` saw it.
    let points = |ply: usize, then: usize| {
        let score = scored.turns.get(then)?.1?;
        Some(Score::expected_points(if (ply + then).is_multiple_of(2) { score } else { -score }))
    };
    let candidate = |(ply, (before, last, _)): (usize, (Position, Turn, _))| {
        let (earlier, now) = (points(ply, ply - 1).unwrap_or(0.5), points(ply, ply)?);
        let later = points(ply, ply + 1).unwrap_or(now);
        // A tactic shows as a jump in the score. Where the player missed the one defence, the jump is down.
        let aim = match () {
            () if earlier < 0.62 && now.max(later) > 0.8 => Aim::Material,
            () if (0.3..0.75).contains(&earlier) && (0.3..0.75).contains(&now) && later < 0.2 => Aim::Save,
            () if (0.38..0.7).contains(&now) && ply % 4 == 0 => Aim::Save,
            () => return None,
        };
        let game = standard_game(&before, last).filter(|_| is_natural(scored, ply))?;
        let position = game.position();
        (material_lead(position).abs() <= GREATEST_LEAD
            && Color::ALL.iter().all(|&side| !position.board().pieces(side, Role::Queen).several()))
        .then_some((aim, game))
    };
    (1..).zip(scored.replay()).filter_map(candidate).collect()
}

/// At most one puzzle from each game, until there are `count` of each aim.
pub fn mine(
    games: &[Vec<(Aim, Game)>],
    count: usize,
    known: &[Puzzle],
    threads: &Threads,
) -> Result<Vec<Puzzle>> {
    let mut ids: HashSet<String> = known.iter().map(|puzzle| puzzle.id.clone()).collect();
    let (mut found, progress) = ([Vec::new(), Vec::new()], Progress::new(0, 2 * count as u64, "tactics"));
    for batch in games.chunks(BATCH) {
        let wanted: Vec<Aim> =
            Aim::ALL.into_iter().filter(|&aim| found[aim as usize].len() < count).collect();
        if wanted.is_empty() {
            break;
        }
        let shares: Vec<_> = batch.chunks(SHARE).collect();
        let puzzles = threads.map(shares.len() as u64, |number| {
            let mut engine = Engine::new();
            let first_of = |game: &Vec<(Aim, Game)>| {
                let mut candidates = game.iter().filter(|(aim, _)| wanted.contains(aim));
                candidates.find_map(|(aim, game)| Some((*aim, examine(&mut engine, game, *aim)?)))
            };
            Ok(shares[number as usize].iter().filter_map(first_of).collect::<Vec<_>>())
        })?;
        for (aim, puzzle) in puzzles.into_iter().flatten() {
            if found[aim as usize].len() < count && ids.insert(puzzle.id.clone()) {
                found[aim as usize].push(puzzle);
                progress.advance(1, format!("{} win material, and {} save", found[0].len(), found[1].len()));
            }
        }
    }
    Ok(found.concat())
}

fn examine(engine: &mut Engine, game: &Game, aim: Aim) -> Option<Puzzle> {
    if game.position().legal_turns().len() < LEAST_TURNS || !Tactic::is_likely(engine, game, aim, GLANCE) {
        return None;
    }
    let mut find = |nodes| {
        // The depth that a key needs says nothing once the table holds it.
        engine.clear();
        let (tactic, misses) = Tactic::find(engine, game, aim, nodes)?;
        (misses > 0 || !tactic.is_plain(game.position()))
            .then(|| Puzzle::of_tactic(game.clone(), tactic, misses))
    };
    let puzzle = find(LOOK).and_then(|_| find(tactic::NODES))?;
    puzzle.tactic.as_ref()?.doubt(engine, game).is_none().then_some(puzzle)
}
