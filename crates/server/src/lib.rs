//! Games of Avalanche chess over HTTP, and their storage.
