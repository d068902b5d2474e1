//! An engine for Avalanche chess.
