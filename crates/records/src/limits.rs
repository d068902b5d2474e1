//! The largest game that is read.

/// The most text that one game may have, as UTF-8.
pub const MAX_GAME_BYTES: usize = 1 << 20;
/// The most turns that one game may have, variations included.
pub const MAX_TURNS: usize = 20_000;
/// The most tags that one game may have.
pub const MAX_TAGS: usize = 200;
/// The most variations that may stand one inside another.
pub const MAX_VARIATION_DEPTH: usize = 100;
