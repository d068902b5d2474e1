//! The engine's review of a game of Avalanche chess.
