//! The native part of the Python package `avalanche_chess`. Doc comments here are what `help()` shows.

mod analysis;
mod board;
mod convert;
mod engine;
mod game;
mod interrupt;
mod outcome;
mod piece;
mod reader;
mod report;
mod review;
mod solve;
mod tables;
mod tags;
mod turn;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        analysis::{Analysis, Line, Score},
        board::Board,
        engine::Engine,
        game::{Game, GameNode, RecordWarning},
        outcome::Outcome,
        piece::Piece,
        reader::GameReader,
        review::{Decisive, Judgement, Review},
        solve::{Problem, Proof, Solution, prove, read_problems},
        tables::{MissingTableError, Probe, Tables},
        turn::{Choice, Move, Push, Turn},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
