//! A solver's rating, on the puzzles' scale: Elo's rule, with a K-factor that falls as the solver becomes known.

pub const FIRST: i32 = 1_000;
const FIRST_K: f64 = 240.0;
const LEAST_K: f64 = 32.0;

/// What a puzzle of this `difficulty` adds to the rating of a solver who has had `earlier` rated ones.
pub fn change(rating: i32, earlier: usize, difficulty: i32, is_solved: bool) -> i32 {
    let expected = 1.0 / (1.0 + 10_f64.powf(f64::from(difficulty - rating) / 400.0));
    let k_factor = (FIRST_K / (1.0 + earlier as f64 / 6.0)).max(LEAST_K);
    (k_factor * (f64::from(u8::from(is_solved)) - expected)).round() as i32
}
