//! My games: those played here and those imported or saved, in one list.

mod import;
mod list;
mod tags;

pub use self::{import::*, list::*, tags::*};
