//! Imports a whole file into My games.

use std::{mem, ops::ControlFlow};

use avalanche_app::{
    archive::{Fingerprint, ImportQuery, ImportReport},
    position::read_variant,
    study,
};
use avalanche_records::{Reader, Reading};
use axum::{Json, body::Body, extract::Query};
use tokio::{runtime::Handle, task::spawn_blocking};

use super::{call::Call, copies::Copies, extract::read_body};
use crate::{
    error::{ApiError, ApiResult},
    limits,
    secret::new_id,
    store::{BYTES_A_PIECE, GAMES_A_PIECE, NewRecord},
};

pub async fn import(
    call: Call,
    Query(query): Query<ImportQuery>,
    body: Body,
) -> ApiResult<Json<ImportReport>> {
    let variant = read_variant(query.variant.as_deref())?;
    let place = call.quotas().imports.reserve(call.client.address)?;
    let file = read_body(body, limits::IMPORT_BYTES).await?;
    call.quotas().upload(&call.client, file.len())?;
    let owned = call.store().all_owned(call.client.asker(), |owned| owned).await?;
    let importing = spawn_blocking(move || {
        let _place = place;
        let import = Import {
            call: &call,
            room: limits::ARCHIVE_GAMES.saturating_sub(owned.len()),
            copies: Copies::new(call.store(), call.client.asker(), owned),
            report: ImportReport::default(),
            piece: Vec::new(),
            piece_start: (0, 0),
        };
        import.run(study::reader(&file, variant))
    });
    importing.await.map(Json).map_err(|_| ApiError::interrupted())
}

struct Import<'a> {
    call: &'a Call,
    /// How many more games the list can hold.
    room: usize,
    copies: Copies<'a>,
    report: ImportReport,
    piece: Vec<NewRecord>,
    /// The number and the line of the piece's first game.
    piece_start: (usize, u64),
}

impl Import<'_> {
    /// A bad game costs no other. If the import has to stop, the report says at which game.
    fn run(mut self, reader: Reader<&[u8]>) -> ImportReport {
        for (game, reading) in (1..).zip(reader) {
            match reading {
                Ok(reading) if self.take(game, &reading).is_break() => break,
                Ok(_) => {}
                Err(error) => self.report.fail(game, error.line(), error.message()),
            }
        }
        let _ = self.store_piece();
        self.report
    }

    fn take(&mut self, game: usize, reading: &Reading) -> ControlFlow<()> {
        let Reading { record, line, .. } = reading;
        let mut new = match NewRecord::new(new_id(), record) {
            Ok(new) => new,
            Err(cause) => {
                self.report.fail(game, *line, cause.message);
                return ControlFlow::Continue(());
            }
        };
        let fingerprint = *new.imported_as.insert(Fingerprint::of(&new.pgn));
        match Handle::current().block_on(self.copies.claim(fingerprint, &new.summary.fen)) {
            Ok(true) => {
                self.report.skipped += 1;
                ControlFlow::Continue(())
            }
            Ok(false) if self.report.imported + self.piece.len() < self.room => {
                self.report.warn(game, reading);
                self.add(game, *line, new)
            }
            Ok(false) => self.stop(game, *line, &limits::archive_is_full()),
            Err(error) => self.stop(game, *line, &error.to_string()),
        }
    }

    fn stop(&mut self, game: usize, line: u64, cause: &str) -> ControlFlow<()> {
        self.report.stop(game, line, cause);
        ControlFlow::Break(())
    }

    fn add(&mut self, game: usize, line: u64, record: NewRecord) -> ControlFlow<()> {
        if self.piece.is_empty() {
            self.piece_start = (game, line);
        }
        self.piece.push(record);
        let bytes: usize = self.piece.iter().map(|record| record.pgn.len()).sum();
        if self.piece.len() < GAMES_A_PIECE && bytes < BYTES_A_PIECE {
            ControlFlow::Continue(())
        } else {
            self.store_piece()
        }
    }

    fn store_piece(&mut self) -> ControlFlow<()> {
        let piece = mem::take(&mut self.piece);
        let (count, first) = (piece.len(), piece.first().map(|record| record.summary.id.clone()));
        if count == 0 {
            return ControlFlow::Continue(());
        }
        let storing = async {
            self.call.quotas().upload(&self.call.client, count * limits::UPLOADED_BYTES_A_GAME)?;
            ApiResult::Ok(self.call.store().save_records(self.call.client.visitor(), piece).await?)
        };
        if let Err(error) = Handle::current().block_on(storing) {
            return self.stop(self.piece_start.0, self.piece_start.1, &error.message);
        }
        self.report.imported += count;
        self.report.first = self.report.first.take().or(first);
        ControlFlow::Continue(())
    }
}
