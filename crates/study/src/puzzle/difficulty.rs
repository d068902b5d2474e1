//! A puzzle's rating, from what people find hard to see. The weights are chosen, not fitted to solvers.

use avalanche_rules::Position;

use super::{Aim, Stage, Tactic, Theme};

const BASE: i32 = 400;
/// For each halving of the share of turns that win.
const RARITY: i32 = 40;
/// For a move that neither checks nor captures.
const QUIET_MOVE: i32 = 150;
/// For a move whose piece the defence takes.
const SACRIFICE: i32 = 100;
/// For each way to win that orthodox chess trains nobody to see.
const STRANGE_THEME: i32 = 100;

/// For each depth at which the engine misses the keys of a tactic.
const MISS: i32 = 150;
/// A defence is harder to look for than an attack.
const SAVE: i32 = 150;

pub(super) fn of_tactic(position: &Position, tactic: &Tactic, misses: u32) -> i32 {
    let keys = tactic.lines.iter().map(|line| line[0]).collect();
    let stage = Stage { position: *position, moves: 1, keys, reply: tactic.lines[0].get(1).copied() };
    BASE + of_stage(&stage) + MISS * misses as i32 + SAVE * i32::from(tactic.aim == Aim::Save)
}

pub(super) fn of(line: &[Stage], themes: &[Theme]) -> i32 {
    let strange = [Theme::PushMate, Theme::SelfCheck, Theme::UnderPromotion];
    let strange = strange.iter().filter(|theme| themes.contains(theme)).count() as i32;
    BASE + line.iter().map(of_stage).sum::<i32>() + STRANGE_THEME * strange
}

fn of_stage(stage: &Stage) -> i32 {
    let (position, key) = (&stage.position, stage.key());
    let Some((mv, moved)) = key.mv().zip(position.after_move(key)) else { return 0 };
    let halvings = (position.legal_turns().len() / stage.keys.len()).ilog2() as i32;
    let is_quiet = position.captured(mv).is_none() && moved.board().checkers(!moved.mover()).is_empty();
    let is_taken = stage.reply.and_then(|reply| reply.mv()).is_some_and(|reply| reply.to() == mv.to());
    RARITY * halvings + QUIET_MOVE * i32::from(is_quiet) + SACRIFICE * i32::from(is_taken)
}
