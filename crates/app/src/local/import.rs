//! Imports a whole file into a browser's list.

use std::{collections::HashMap, mem};

use super::entry::LocalEntry;
use crate::{Cause, Result, archive::ImportReport, limits, study};

const GAMES_A_PIECE: usize = 500;

/// `listed` has, for each game of the list, its fingerprint now and the one that it was imported with. Each answers
/// for one game of the file, so a file that holds a game twice keeps both. `keep` is given the new games, in pieces.
pub fn import(
    file: &[u8],
    listed: &[Vec<String>],
    mut new_id: impl FnMut() -> String,
    mut keep: impl FnMut(Vec<LocalEntry>),
    now: u64,
) -> Result<ImportReport> {
    if file.len() > limits::IMPORT_BYTES {
        return Err(
            Cause::TooLarge.error(format!("the file is over the limit of {} MB", limits::IMPORT_BYTES >> 20))
        );
    }
    let mut copies = HashMap::<&str, usize>::new();
    listed.iter().flatten().for_each(|fingerprint| *copies.entry(fingerprint).or_default() += 1);
    let (mut report, mut piece) = (ImportReport::default(), Vec::new());
    for (game, reading) in (1..).zip(study::reader(file, None)) {
        let read = reading.map_err(|error| (error.line(), error.message())).and_then(|reading| {
            let entry = LocalEntry::of_record(&new_id(), &reading.record, now);
            Ok((entry.map_err(|error| (reading.line, error.message))?, reading))
        });
        let (entry, reading) = match read {
            Ok(read) => read,
            Err((line, cause)) => {
                report.fail(game, line, cause);
                continue;
            }
        };
        if let Some(count @ 1..) = copies.get_mut(entry.fingerprint.as_str()) {
            *count -= 1;
            report.skipped += 1;
        } else if listed.len() + report.imported >= limits::ARCHIVE_GAMES {
            report.stop(game, reading.line, &limits::archive_is_full());
            break;
        } else {
            report.warn(game, &reading);
            report.imported += 1;
            report.first.get_or_insert_with(|| entry.summary.id.clone());
            piece.push(entry);
            if piece.len() == GAMES_A_PIECE {
                keep(mem::take(&mut piece));
            }
        }
    }
    keep(piece);
    Ok(report)
}
