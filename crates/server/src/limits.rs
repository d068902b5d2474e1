//! How much one request or one client may ask for. docs/api.md and docs/study.md list these figures.

use std::{net::IpAddr, time::Duration};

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

pub fn connections_from(address: IpAddr) -> usize {
    if address.is_loopback() { usize::MAX } else { CONNECTIONS_AN_ADDRESS }
}
