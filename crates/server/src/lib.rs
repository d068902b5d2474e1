//! Games of Avalanche chess over HTTP, and their storage.

#[allow(dead_code)]
mod api;
