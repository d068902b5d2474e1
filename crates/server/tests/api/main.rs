//! The server, tried over HTTP as a script or the page would.

mod archive;
mod book;
mod bot;
mod client;
mod engine;
mod fixtures;
mod games;
mod guards;
mod limits;
mod live;
mod offers;
mod positions;
mod puzzles;
mod solve;
mod storage;
mod study;
mod support;
