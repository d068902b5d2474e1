//! The limits that hold in every shell. docs/study.md lists them.

/// For a file that is opened on the analysis board.
pub const FILE_BYTES: usize = 4 << 20;
pub const IMPORT_BYTES: usize = 32 << 20;
pub const ARCHIVE_GAMES: usize = 200_000;
pub const TAGS: usize = 100;
/// With a core to itself, a review of so many turns ends well within ten minutes.
pub const REVIEWED_TURNS: usize = 1_000;
pub const REVIEWED_TURNS_DEEPER: usize = 200;

pub fn archive_is_full() -> String {
    format!("My games holds at most {ARCHIVE_GAMES} games")
}
