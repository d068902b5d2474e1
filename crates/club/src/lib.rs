//! The arithmetic of a club. It knows nothing of chess or of storage, and nothing here is promised.

#![doc(hidden)]

mod rating;
mod round;
mod round_robin;
mod standings;
mod swiss;

pub use rating::{Outcome, Rating};
pub use round::Round;
pub use round_robin::{round_robin, rounds_a_cycle};
pub use standings::{Encounter, Placing, System, TieBreak, standings};
pub use swiss::{SWISS_PLAYERS, SwissPlayer, swiss_round};
