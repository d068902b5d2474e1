//! The network: one hidden layer that is updated from turn to turn, and read by two heads. One gives the
//! position's value. The other, the policy, says how promising each quiet move and each push looks.

pub mod bare_king;
pub mod cues;
mod evaluator;
pub mod inputs;
pub mod weights;

pub use evaluator::Evaluator;
