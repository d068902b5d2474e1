//! A tournament on a server. Instants are milliseconds since 1970.

mod entries;
mod games;
mod regulations;
mod rounds;
mod ruling;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use self::{regulations::*, ruling::*, state::*, view::*};
