//! Making tables.

mod cell;
mod error;
#[cfg(feature = "build")]
mod plan;
#[cfg(feature = "build")]
mod room;
mod slice;
mod solve;

pub use error::BuildError;
#[cfg(feature = "build")]
pub use plan::{Plan, Step};
#[cfg(feature = "build")]
pub use room::Room;
pub use solve::three_men;
