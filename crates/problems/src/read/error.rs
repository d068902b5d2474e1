//! A fault with its place.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    pub line: usize,
    pub cause: String,
}
