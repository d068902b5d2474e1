//! The server, tried over HTTP as a script or the page would.

mod accounts;
mod archive;
mod authority;
mod book;
mod bot;
mod challenges;
mod client;
mod correspondence;
mod engine;
mod fixtures;
mod games;
mod guards;
mod limits;
mod live;
mod mail;
mod offers;
mod positions;
mod publishing;
mod push;
mod puzzles;
mod ratings;
mod solve;
mod storage;
mod study;
mod support;
mod tournaments;
