//! My games with no server. The shell stores each entry, and gives it back with the next request about its game.

mod entry;
mod game;
mod import;
mod letter;
mod post;
mod saved;
#[cfg(test)]
mod tests;

pub use self::{entry::*, game::*, import::*, post::*, saved::*};
