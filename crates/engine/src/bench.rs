//! A search of fixed positions. On one thread its node count is a fingerprint of the engine.

use std::time::Duration;

use avalanche_rules::{Game, Position, Variant};
use fearless_simd::Level;

use crate::{Control, Engine, Limits};

/// The depth at which a run takes a few seconds.
pub const DEPTH: u32 = 11;

/// What a run searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The positions between turns that were searched.
    pub nodes: u64,
    /// The time spent searching.
    pub elapsed: Duration,
}

/// Searches each position to `depth`, from an empty table.
pub fn run(threads: usize, depth: u32) -> Summary {
    let mut engine = Engine::new();
    engine.set_threads(threads);
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let mut summary = Summary::default();
    for position in positions() {
        engine.clear();
        let report = engine.search(&Game::new(position), &limits, &Control::new(), |_| {});
        summary.nodes += report.nodes;
        summary.elapsed += report.elapsed;
    }
    summary
}

fn positions() -> impl Iterator<Item = Position> {
    include_str!("bench.fen").lines().filter_map(|fen| Position::from_fen(fen, Variant::STANDARD).ok())
}

/// The instruction set that the search uses on this processor.
pub fn instruction_set() -> &'static str {
    match Level::new() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        level if level.as_avx512().is_some() => "AVX-512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        level if level.as_avx2().is_some() => "AVX2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        level if level.as_sse4_2().is_some() => "SSE4.2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        level if level.as_sse2().is_some() => "SSE2",
        #[cfg(target_arch = "aarch64")]
        level if level.as_neon().is_some() => "NEON",
        _ => "scalar",
    }
}

#[test]
fn every_position_is_a_game_in_progress() {
    let unfinished = positions().filter(|position| position.outcome().is_none());
    assert_eq!(unfinished.count(), include_str!("bench.fen").lines().count());
}
