//! Game trees of Avalanche chess, read from any record and written as PGN.

mod node;
mod record;
mod summary;
mod tags;
mod text;
mod write;

pub use node::{Nag, Node, NodeId};
pub use record::Record;
pub use summary::{Note, Summary};
pub use tags::{TagError, Tags};
