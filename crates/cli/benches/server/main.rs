//! Measures the real program over loopback: `cargo bench --bench server -- NAME`.
//!
//! - `club [ACCOUNTS] [GAMES]`: the lobby, a profile and the leaderboard.
//! - `engine`: how quickly other requests are answered while the engine thinks, and memory when idle.
//! - `load [GAMES] [MILLISECONDS] [SECONDS]`: rated games, each with a turn every so many milliseconds, amid sign-ins.
//! - `stored [GAMES]`: starting, listing and playing with that many stored games, and with 100.
//! - `tournament`: the largest of each system, and another player's turns meanwhile.
//! - `unread [WORD]`: memory, and another visitor's wait, while one client asks for much and reads nothing.

#[path = "../../../server/tests/api/client.rs"]
mod client;
mod club;
mod engine;
mod fill;
mod load;
mod measure;
#[path = "../../tests/app/process.rs"]
mod process;
mod stored;
mod tournament;
mod unread;

use std::time::Duration;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_asked = |name: &str| arguments.first().is_none_or(|asked| asked == name);
    let number =
        |index: usize, usual: u64| arguments.get(index).map_or(usual, |word| word.parse().expect("a number"));
    if is_asked("club") {
        club::run(number(1, 10_000) as usize, number(2, 200_000) as usize);
    }
    if is_asked("engine") {
        engine::run();
    }
    if is_asked("load") {
        load::run(
            number(1, 1000) as u32,
            Duration::from_millis(number(2, 2000)),
            Duration::from_secs(number(3, 30)),
        );
    }
    if is_asked("stored") {
        stored::run(100);
        stored::run(number(1, 100_000) as usize);
    }
    if is_asked("tournament") {
        tournament::run();
    }
    if is_asked("unread") {
        unread::run(arguments.get(1).map_or("", String::as_str));
    }
}
