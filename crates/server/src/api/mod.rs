//! What travels as JSON. A test writes these types out for the page.

/// Declares types that the server sends.
macro_rules! answers {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $item
    )*};
}

/// Declares types that the server reads.
macro_rules! requests {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
        $item
    )*};
}

/// Declares enums that travel both ways as one word.
macro_rules! words {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "kebab-case")]
        $item
    )*};
}

mod archive;
mod basic;
mod book;
mod game;
mod position;
mod puzzle;
mod solve;
mod study;
#[cfg(test)]
mod typescript;

pub use archive::*;
pub use basic::*;
pub use book::*;
pub use game::*;
pub use position::*;
pub use puzzle::*;
pub use solve::*;
pub use study::*;
