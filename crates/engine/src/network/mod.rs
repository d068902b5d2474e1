//! The network: one hidden layer, summed from the pieces and from facts about them, and read by two heads.
//! One gives the position's value. The other, the policy, says how promising each move and each push
//! looks, and how likely a search is to overturn the value.

pub mod bare_king;
pub mod cues;
mod evaluator;
pub mod facts;
pub mod inputs;
mod pair;
pub mod survey;
#[cfg(test)]
mod tests;
pub mod weights;

pub use evaluator::Evaluator;
