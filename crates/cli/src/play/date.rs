//! The day on which a game is played.

use std::time::SystemTime;

/// The day in UTC, as PGN writes it.
pub fn today() -> Option<String> {
    pgn_date(SystemTime::now())
}

fn pgn_date(time: SystemTime) -> Option<String> {
    // httpdate panics on an earlier time.
    time.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    let text = httpdate::fmt_http_date(time);
    let [_, day, month, year, ..] = text.split(' ').collect::<Vec<_>>()[..] else { return None };
    let month = "JanFebMarAprMayJunJulAugSepOctNovDec".find(month)? / 3 + 1;
    Some(format!("{year}.{month:02}.{day}"))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn dates_are_written_as_in_pgn() {
        let date = |seconds| pgn_date(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
        assert_eq!([0, 951_782_400, 1_798_761_599].map(date), ["1970.01.01", "2000.02.29", "2026.12.31"]);
    }
}
