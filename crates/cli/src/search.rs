//! What the commands that search or count have in common: their numbers, the engine's set-up, and divide.

use std::time::Duration;

use anyhow::Result;
use avalanche_endings::Tables;
use avalanche_engine::{Engine, MAX_HASH_MB, MAX_THREADS, raw};
use avalanche_rules::{Position, Turn, perft::Counter};
use clap::builder::TypedValueParser;

/// The size of a new engine's table.
pub const DEFAULT_HASH_MB: usize = 16;

const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Reads an argument that counts from 1 to `most`.
pub fn up_to<T: TryFrom<usize> + Clone + Send + Sync + 'static>(
    most: usize,
) -> impl TypedValueParser<Value = T> {
    move |text: &str| {
        let number = text.trim().parse().ok().filter(|number| (1..=most).contains(number));
        number
            .and_then(|number| T::try_from(number).ok())
            .ok_or_else(|| format!("use a number from 1 to {most}"))
    }
}

pub fn threads() -> impl TypedValueParser<Value = usize> {
    up_to(MAX_THREADS)
}

pub fn megabytes() -> impl TypedValueParser<Value = usize> {
    up_to(MAX_HASH_MB)
}

/// Reads a time such as `500ms`, `2s`, `1.5m` or `1h`. A bare number is seconds.
pub fn time(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(|character: char| character.is_ascii_alphabetic());
    let unit = match &text[number.len()..] {
        "ms" => Some(0.001),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let seconds = number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| number * unit);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|time| !time.is_zero() && *time <= LONGEST_TIME)
        .ok_or("write a time above zero and within a year, as in 500ms, 2s or 1.5m")
}

pub fn engine(threads: usize, hash_mb: usize, tables: &Tables) -> Result<Engine> {
    let mut engine = Engine::new();
    raw::set_endings(&mut engine, tables.clone());
    engine.set_threads(threads);
    engine.set_hash_mb(hash_mb)?;
    Ok(engine)
}

/// The count for each first turn, in alphabetical order, and the total.
pub fn divide(counter: &Counter, position: &Position, depth: u32) -> (Vec<(Turn, u64)>, u64) {
    let mut divided = counter.divide(position, depth);
    divided.sort_by_cached_key(|(turn, _)| turn.to_string());
    let total = divided.iter().fold(u64::from(depth == 0), |sum, (_, count)| sum.wrapping_add(*count));
    (divided, total)
}

pub fn per_second(nodes: u64, elapsed: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_with_or_without_a_unit() {
        for (text, ms) in [("500ms", 500), ("2s", 2000), ("2", 2000), ("1.5m", 90_000), (" 1 H", 3_600_000)] {
            assert_eq!(time(text), Ok(Duration::from_millis(ms)), "{text}");
        }
        for text in ["", "s", "0", "-1s", "nan", "inf", "1e400", "2 days", "9999h", "é"] {
            assert!(time(text).is_err(), "{text}");
        }
    }
}
