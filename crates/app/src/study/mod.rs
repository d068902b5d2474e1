//! The operations of the analysis board. docs/study.md lists their limits.

mod book;
mod endings;
mod file;
mod line;
mod lines;
mod position;
mod problem;
mod retry;
mod review;
mod sketch;
mod solve;
mod staged;

pub use self::{
    book::*, endings::*, file::*, line::*, lines::*, position::*, problem::*, retry::*, review::*, sketch::*,
    solve::*, staged::*,
};
