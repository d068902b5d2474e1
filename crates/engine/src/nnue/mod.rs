//! The NNUE: one hidden layer, summed from piece-square and threat features, and read by a value head, a
//! policy head for moves and pushes, and an uncertainty head.

pub mod attack_info;
pub mod bare_king;
pub mod blockade;
mod evaluator;
pub mod inputs;
mod pair;
pub mod policy;
#[cfg(test)]
mod tests;
pub mod threats;
pub mod weights;

pub use evaluator::Evaluator;
