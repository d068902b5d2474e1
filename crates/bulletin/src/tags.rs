//! What a record's tags say, in a reader's words.

use avalanche_records::Record;
use avalanche_rules::{Color, GameResult};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// PGN has several ways to say that a value is unknown.
pub fn tag<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    record.tags().get(name).filter(|value| !["", "?", "-"].contains(value))
}

pub fn player(record: &Record, color: Color) -> Option<&str> {
    tag(record, color.pick("White", "Black"))
}

pub fn rating(record: &Record, color: Color) -> Option<&str> {
    tag(record, color.pick("WhiteElo", "BlackElo")).filter(|&rating| rating != "0")
}

/// Pairing programs write a bye as a game against "BYE". A tournament here could have an account of that name.
pub fn is_bye(record: &Record, color: Color) -> bool {
    player(record, color).is_some_and(|name| name.eq_ignore_ascii_case("bye"))
        && tag(record, "GameId").is_none()
}

/// The 3 of `3.1`.
pub fn round(record: &Record) -> Option<u32> {
    tag(record, "Round")?.split('.').next()?.parse().ok()
}

/// Whether it ended before both had played. A file of bare results has no turns either, but gives no cause.
pub fn is_forfeit(record: &Record) -> bool {
    record.turns().nth(1).is_none() && tag(record, "Termination").is_some()
}

/// White's and Black's.
pub fn half_points(record: &Record) -> Option<[u32; 2]> {
    match record.result().map(GameResult::winner) {
        Some(winner) => Some(winner.map_or([1, 1], |winner| winner.pick([2, 0], [0, 2]))),
        None => (tag(record, "Termination") == Some("double forfeit")).then_some([0, 0]),
    }
}

pub fn result(record: &Record) -> Option<String> {
    let [white, black] = half_points(record)?.map(|half_points| points(f64::from(half_points) / 2.0));
    Some(format!("{white}–{black}"))
}

pub fn points(points: f64) -> String {
    let fraction = ["", "¼", "½", "¾"][(points.fract() * 4.0) as usize];
    if points < 1.0 && points > 0.0 { fraction.into() } else { format!("{}{fraction}", points.trunc()) }
}

/// As much of `2027.01.??` as is known. A date in any other form stays as it is.
pub fn date(text: &str) -> String {
    let parts: Vec<Option<usize>> = text.split('.').map(|part| part.parse().ok()).collect();
    let [Some(year @ 1000..), month, day] = parts[..] else { return text.into() };
    match (month.and_then(|month| MONTHS.get(month.checked_sub(1)?)), day) {
        (Some(month), Some(day)) => format!("{day} {month} {year}"),
        (Some(month), None) => format!("{month} {year}"),
        _ => year.to_string(),
    }
}

pub fn time_control(record: &Record) -> Option<String> {
    let (text, number) = (tag(record, "TimeControl")?, |text: &str| text.parse::<u32>().ok());
    let days = text.strip_prefix("1/").and_then(number).filter(|seconds| seconds.is_multiple_of(86_400));
    let live = text.split_once('+').and_then(|(initial, increment)| number(initial).zip(number(increment)));
    Some(match (days.map(|seconds| seconds / 86_400), live) {
        (Some(1), _) => "1 day a turn".into(),
        (Some(days), _) => format!("{days} days a turn"),
        (_, Some((initial, increment))) if initial.is_multiple_of(60) => {
            format!("{} min + {increment} s", initial / 60)
        }
        (_, Some((initial, increment))) => format!("{initial} s + {increment} s"),
        _ => text.into(),
    })
}
