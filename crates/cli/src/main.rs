//! Avalanche chess: exact rules, a strong engine, a board in the browser and tools for study.

fn main() {}
