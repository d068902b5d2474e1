//! How much one request or one client may ask for. docs/api.md and docs/study.md list these figures.

use std::{net::IpAddr, ops::RangeInclusive, time::Duration};

pub use avalanche_app::limits::*;

pub const BODY_BYTES: usize = 16 << 10;
/// For a body that carries a whole game.
pub const GAME_BODY_BYTES: usize = 2 << 20;
pub const UPLOADED_BYTES_AN_HOUR: u32 = 256 << 20;
/// What a game counts for beyond its text, since even the shortest takes rows in the database.
pub const UPLOADED_BYTES_A_GAME: usize = 512;
/// Answers over [`BODY_BYTES`] that wait to be read. An address's large requests fit in its share.
pub const UNSENT_BYTES: usize = 160 << 20;
pub const UNSENT_BYTES_AN_ADDRESS: usize = 128 << 20;
/// Exports, and requests with a body over [`BODY_BYTES`], until they are answered in full.
pub const LARGE_REQUESTS: usize = 32;
pub const LARGE_REQUESTS_AN_ADDRESS: usize = 8;
pub const IMPORTS: usize = 2;
pub const IMPORTS_AN_ADDRESS: usize = 1;
pub const PUZZLE_RESULTS_AN_HOUR: u32 = 10_000;
pub const MESSAGES_A_GAME: usize = 2_000;
/// For each seat, counting its offers too.
pub const MESSAGES_A_MINUTE: u32 = 30;
pub const DEVICES_A_SEAT: usize = 16;
pub const SPECTATORS_A_GAME: usize = 500;
/// From each address but the server's own. Behind a proxy, only sockets and waiting requests count.
const CONNECTIONS_AN_ADDRESS: usize = 1_000;
/// Connections past the limit that are being told so. Any more are closed without a word.
pub const REFUSALS_AT_ONCE: usize = 64;
/// For each lane of the engine pool, counting jobs that run and jobs that wait.
pub const ENGINE_JOBS: usize = 128;
pub const ENGINE_JOBS_AN_ADDRESS: usize = 32;
pub const STUDY_JOBS_AN_ADDRESS: usize = 8;
/// Engines that wait for their game's next turn, at about 19 MB each, and how long one waits.
pub const WARM_ENGINES: usize = 8;
pub const WARM_ENGINE_TIME: Duration = Duration::from_secs(300);
pub const ENGINE_JOB_TIME: Duration = Duration::from_secs(600);
/// The longest that browsers allow. Each visit renews it, and a session that is unused for so long ends.
pub const COOKIE_LIFE: Duration = Duration::from_secs(400 * 86_400);

pub const NAME_CHARACTERS: RangeInclusive<usize> = 2..=30;
pub const PASSWORD_CHARACTERS: RangeInclusive<usize> = 8..=256;
/// Passwords that are being hashed, or wait to be.
pub const HASHES: usize = 512;
pub const HASHES_AN_ADDRESS: usize = 128;
pub const GUESSES_AN_HOUR_AN_ADDRESS: u32 = 200;
pub const GUESSES_AN_HOUR_A_NAME: u32 = 15;
pub const SESSIONS_AN_ACCOUNT: u64 = 50;
/// Mails that confirm an address or reset a password.
pub const LINK_MAILS_AN_HOUR: u32 = 4;
pub const LINK_MAILS_AN_HOUR_AN_ADDRESS: u32 = 100;
/// For an account. Any more wait their turn.
pub const REMINDER_MAILS_AN_HOUR: u32 = 30;
pub const REPORTS_AN_HOUR: u32 = 5;
pub const CHALLENGES_AN_HOUR: u32 = 300;
pub const OPEN_CHALLENGES: usize = 30;
pub const LISTED_CHALLENGES: usize = 200;
/// How long a live challenge outlasts its maker's leaving, and how long any other stands.
pub const LIVE_CHALLENGE_MS: u64 = 90_000;
pub const CHALLENGE_DAYS: u64 = 42;
/// Past this, an account's challenges cannot be accepted, and it accepts none.
pub const GAMES_IN_PLAY: usize = 200;
/// Counting each change to one.
pub const TOURNAMENTS_AN_HOUR: u32 = 60;
/// That are not over: those that an account organises, and those that it plays in.
pub const OPEN_TOURNAMENTS: usize = 30;
/// Joining, withdrawing and ruling.
pub const TOURNAMENT_ACTIONS_AN_HOUR: u32 = 600;
/// The published notes that go into one tournament's bulletin.
pub const ANNOTATION_BYTES: usize = 8 << 20;
pub const ANNOTATION_BYTES_A_GAME: usize = 128 << 10;
pub const ANNOTATION_DIAGRAMS: usize = 2_000;
pub const ANNOTATION_DIAGRAMS_A_GAME: usize = 50;
pub const VACATION_DAYS_A_YEAR: u32 = 40;

pub fn connections_from(address: IpAddr) -> usize {
    if address.is_loopback() { usize::MAX } else { CONNECTIONS_AN_ADDRESS }
}
