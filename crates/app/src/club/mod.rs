//! The club on a server. Instants are milliseconds since 1970.

mod account;
mod challenge;
mod lobby;

pub use self::{account::*, challenge::*, lobby::*};
