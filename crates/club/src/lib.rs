//! The arithmetic of a club. It knows nothing of chess or of storage, and nothing here is promised.

#![doc(hidden)]

mod rating;

pub use rating::{Outcome, Rating};
