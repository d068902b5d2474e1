//! A game while it is played, whoever plays it and by whatever means.

mod adaptive;
mod apply;
mod clock;
mod command;
mod conditionals;
mod engine;
mod game;
mod member;
mod new_game;
mod offers;
mod participant;
mod record;
mod rulings;
mod strength;
#[cfg(test)]
mod tests;
mod tournament;
mod verdict;
mod view;

pub use self::{
    adaptive::*, clock::*, command::*, conditionals::*, engine::*, game::*, member::*, new_game::*,
    participant::*, record::*, strength::*, tournament::*, verdict::*, view::*,
};
