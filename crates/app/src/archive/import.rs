//! What comes of importing a file.

use avalanche_records::Reading;
use sha2::{Digest, Sha256};

const REPORTED_REMARKS: usize = 100;

requests! {
    pub struct ImportQuery {
        /// For games that name no variant.
        pub variant: Option<String>,
    }
}

answers! {
    #[derive(Default)]
    pub struct ImportReport {
        pub imported: usize,
        /// The first imported game.
        pub first: Option<String>,
        /// The games that were in the list already.
        pub skipped: usize,
        pub failed: usize,
        /// The first hundred failures.
        pub errors: Vec<ImportRemark>,
        /// The number of warnings about the games that were imported.
        pub warned: usize,
        /// The first hundred of those.
        pub warnings: Vec<ImportRemark>,
    }

    pub struct ImportRemark {
        /// Counts from 1.
        pub game: usize,
        pub line: u64,
        pub message: String,
    }
}

/// Tells one game's PGN from another's, however their lines are broken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub [u8; 16]);

impl Fingerprint {
    pub fn of(pgn: &str) -> Fingerprint {
        let hash = Sha256::digest(pgn.split_whitespace().collect::<Vec<_>>().join(" "));
        Fingerprint(std::array::from_fn(|index| hash[index]))
    }
}

impl ImportReport {
    /// Notes what was odd in a game that is imported.
    pub fn warn(&mut self, game: usize, reading: &Reading) {
        let odd = reading.warnings.iter().map(|warning| (warning.line(), warning.message()));
        let is_empty = reading.record.main_line().next().is_none();
        for (line, message) in odd.chain(is_empty.then(|| (reading.line, "the game has no turns".into()))) {
            self.warned += 1;
            if self.warnings.len() < REPORTED_REMARKS {
                self.warnings.push(ImportRemark { game, line, message });
            }
        }
    }

    pub fn fail(&mut self, game: usize, line: u64, message: String) {
        self.failed += 1;
        if self.errors.len() < REPORTED_REMARKS {
            self.errors.push(ImportRemark { game, line, message });
        }
    }

    /// Notes the failure that ends the import, however many came before it.
    pub fn stop(&mut self, game: usize, line: u64, cause: &str) {
        self.errors.truncate(REPORTED_REMARKS - 1);
        self.fail(game, line, format!("this game and those after it were not imported: {cause}"));
    }
}
