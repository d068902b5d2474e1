//! A game while it is played, whoever plays it and by whatever means.

mod apply;
mod clock;
mod command;
mod engine;
mod game;
mod new_game;
mod offers;
mod participant;
mod record;
mod strength;
#[cfg(test)]
mod tests;
mod verdict;
mod view;

pub use self::{
    clock::*, command::*, engine::*, game::*, new_game::*, participant::*, record::*, strength::*,
    verdict::*, view::*,
};
