//! Openings that a player might have chosen, and that the engine finds level.

use avalanche_engine::{Control, Engine, Limits, Score};
use avalanche_rules::{Game, Move, Position, Role, Turn, raw::RawPosition};
use fastrand::Rng;

use crate::multi_pv::first_turns;

/// For each turn of an opening, how far from level a glance may find the game after it, in centipawns.
const GLANCE_MARGINS: [i32; 4] = [160, 160, 70, 35];
const GLANCE_NODES: u64 = 30_000;
/// A turn is one of so many of the best natural ones.
const CANDIDATES: usize = 24;
/// How far from level the deeper searches may find the last position.
const MARGIN: i32 = 25;

/// A knight or a bishop develops, a central pawn advances, or a knight's pawn makes room for its bishop.
fn is_natural(position: &Position, mv: Move) -> bool {
    let us = position.side_to_move();
    let (from, to, file) = (mv.from().relative_rank(us), mv.to().relative_rank(us), mv.to().file());
    position.is_quiet(mv)
        && match position.board().role_at(mv.from()) {
            Some(Role::Knight) => from == 0 && (2..6).contains(&file),
            Some(Role::Bishop) => from == 0 && (1..7).contains(&file),
            Some(Role::Pawn) => to <= 3 && (2..5).contains(&file) || to == 2 && matches!(file, 1 | 6),
            _ => false,
        }
}

/// The best of these turns, or with none the best of all, and their scores. Forced results are left out.
fn search(engine: &mut Engine, game: &Game, turns: Vec<Turn>, nodes: u64) -> Vec<(Turn, i32)> {
    let mut limits = Limits::default();
    (limits.lines, limits.nodes) = (turns.len().clamp(1, CANDIDATES), Some(nodes));
    limits.turns = turns;
    let found = first_turns(&engine.search(game, &limits, &Control::new(), |_| {})).into_iter();
    found
        .filter_map(
            |(turn, score)| if let Score::Centipawns(score) = score { Some((turn, score)) } else { None },
        )
        .collect()
}

/// A random opening and its score after `nodes`, if it is level and quiet.
pub fn propose(engine: &mut Engine, nodes: u64, rng: &mut Rng) -> Option<(Game, i32)> {
    let (mut game, mut score) = (Game::new(Position::default()), 0);
    engine.clear();
    for margin in GLANCE_MARGINS {
        let (position, mut turns) = (*game.position(), game.position().legal_turns());
        turns.retain(|&turn| {
            turn.mv().is_some_and(|mv| is_natural(&position, mv))
                && position.play(turn).is_ok_and(|next| !next.is_check())
        });
        if turns.is_empty() {
            return None;
        }
        let mut scored = search(engine, &game, turns, GLANCE_NODES.min(nodes));
        scored.retain(|(_, score)| score.abs() <= margin);
        game.play(rng.choice(scored)?.0).ok()?;
    }
    for nodes in [nodes / 20, nodes] {
        let (best, deeper) = *search(engine, &game, Vec::new(), nodes).first()?;
        if deeper.abs() > MARGIN || !game.position().is_quiet(best.mv()?) {
            return None;
        }
        score = deeper;
    }
    Some((game, score))
}

#[test]
fn the_natural_first_moves_are_those_of_chess_openings() {
    let start = Position::default();
    let natural = start.legal_moves().into_iter().filter(|&mv| is_natural(&start, mv));
    let mut squares: Vec<String> = natural.map(|mv| format!("{}{}", mv.from(), mv.to())).collect();
    squares.sort();
    assert_eq!(squares.join(" "), "b1c3 b2b3 c2c3 c2c4 d2d3 d2d4 e2e3 e2e4 g1f3 g2g3");
}
