//! Endgame tables for Avalanche chess: the exact distance to the win of any position of up to five men.
//!
//! Only the crates of the program `avalanche-chess` use this one, so none of its API is promised.

#![doc(hidden)]
#![allow(missing_docs, reason = "no part of it is promised")]

pub mod build;
mod census;
mod check;
mod error;
mod file;
mod layout;
mod material;
mod needs;
mod probe;
mod survey;
mod table;
mod tables;
mod threads;
mod value;

pub use census::{Census, Shares, census};
pub use check::{CheckError, check};
pub use error::{Fault, Refusal, Unknown};
pub use material::{MAX_MEN, Material, ParseMaterialError};
pub use needs::needed_by;
pub use probe::{Probe, Prober};
pub use survey::survey;
pub use tables::Tables;
pub use value::Value;

/// The tables' folder inside a data folder.
pub const FOLDER: &str = "endings";
/// The men of the set that is made unless another is asked for.
pub const USUAL_MEN: usize = 4;
