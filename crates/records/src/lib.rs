//! Game trees of Avalanche chess, read from any record and written as PGN.
