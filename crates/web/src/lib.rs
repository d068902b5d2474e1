//! The browser page and the diagrams of Avalanche chess.
