use std::time::SystemTime;

use time::UtcDateTime;

/// The day in UTC, as the `Date` tag has it. One before 1970 or after 9999 is written as unknown.
pub fn pgn_date(time: SystemTime) -> String {
    let seconds =
        time.duration_since(SystemTime::UNIX_EPOCH).ok().and_then(|age| age.as_secs().try_into().ok());
    match seconds.and_then(|seconds| UtcDateTime::from_unix_timestamp(seconds).ok()) {
        Some(day) => format!("{}.{:02}.{:02}", day.year(), u8::from(day.month()), day.day()),
        None => "????.??.??".into(),
    }
}

#[test]
fn a_day_ends_at_midnight_in_utc() {
    let date = |seconds| pgn_date(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(seconds));
    assert_eq!(
        [951_782_399, 951_782_400, 1_798_761_599, 300_000_000_000].map(date),
        ["2000.02.28", "2000.02.29", "2026.12.31", "????.??.??"]
    );
}
