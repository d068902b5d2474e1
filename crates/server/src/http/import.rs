//! Imports a whole file into My games.

use std::{mem, ops::ControlFlow, sync::Arc};

use avalanche_records::Reader;
use avalanche_rules::Variant;
use axum::{
    Json,
    body::Body,
    extract::{Query, State},
};
use tokio::{runtime::Handle, task::spawn_blocking};

use super::{
    App, Client,
    archive::{archive_is_full, storable},
    read_body,
};
use crate::{
    api::{ImportFailure, ImportQuery, ImportReport},
    error::{ApiError, ApiResult},
    limits,
    secret::new_id,
    store::{BYTES_A_PIECE, GAMES_A_PIECE, NewRecord},
    view,
};

const REPORTED_FAILURES: usize = 100;

pub async fn import(
    State(app): State<Arc<App>>,
    client: Client,
    Query(query): Query<ImportQuery>,
    body: Body,
) -> ApiResult<Json<ImportReport>> {
    let variant = query.variant.map(|name| view::read_variant(Some(&name))).transpose()?;
    let place = app.allowances.imports.reserve(client.address)?;
    let file = read_body(body, limits::UPLOAD_BYTES).await?;
    app.allowances.upload(&client, file.len())?;
    let room = limits::ARCHIVE_GAMES.saturating_sub(app.hub.store.count_entries(client.visitor()).await?);
    let importing = spawn_blocking(move || {
        let _place = place;
        import_file(&app, &client, &file, variant, room)
    });
    importing.await.map(Json).map_err(|_| ApiError::interrupted())
}

/// A bad game costs no other. If the import has to stop, the report says at which game.
fn import_file(
    app: &App,
    client: &Client,
    file: &[u8],
    variant: Option<Variant>,
    room: usize,
) -> ImportReport {
    let reader = Reader::new(file);
    let readings = (1..).zip(if let Some(variant) = variant { reader.with_variant(variant) } else { reader });
    let mut import =
        Import { app, client, report: ImportReport::default(), piece: Vec::new(), piece_start: (0, 0) };
    for (game, reading) in readings {
        let (line, record) = match reading {
            Ok(reading) => (reading.line, storable(new_id(), &reading.record).map_err(String::from)),
            Err(error) => (error.line(), Err(error.message())),
        };
        let is_full = import.report.imported + import.piece.len() >= room;
        match record {
            Err(message) => import.fail(game, line, message),
            Ok(_) if is_full => {
                import.stop(game, line, &archive_is_full());
                break;
            }
            Ok(record) => {
                if import.add(game, line, record).is_break() {
                    break;
                }
            }
        }
    }
    let _ = import.store_piece();
    import.report
}

struct Import<'a> {
    app: &'a App,
    client: &'a Client,
    report: ImportReport,
    piece: Vec<NewRecord>,
    /// The number and the line of the piece's first game.
    piece_start: (usize, u64),
}

impl Import<'_> {
    fn fail(&mut self, game: usize, line: u64, message: String) {
        self.report.failed += 1;
        if self.report.errors.len() < REPORTED_FAILURES {
            self.report.errors.push(ImportFailure { game, line, message });
        }
    }

    fn stop(&mut self, game: usize, line: u64, cause: &str) {
        self.report.errors.truncate(REPORTED_FAILURES - 1);
        self.fail(game, line, format!("this game and those after it were not imported: {cause}"));
    }

    fn add(&mut self, game: usize, line: u64, record: NewRecord) -> ControlFlow<()> {
        if self.piece.is_empty() {
            self.piece_start = (game, line);
        }
        self.piece.push(record);
        let bytes: usize = self.piece.iter().map(NewRecord::bytes).sum();
        if self.piece.len() < GAMES_A_PIECE && bytes < BYTES_A_PIECE {
            ControlFlow::Continue(())
        } else {
            self.store_piece()
        }
    }

    fn store_piece(&mut self) -> ControlFlow<()> {
        let piece = mem::take(&mut self.piece);
        let (count, first) = (piece.len(), piece.first().map(|record| record.id.clone()));
        if count == 0 {
            return ControlFlow::Continue(());
        }
        let storing = async {
            self.app.allowances.upload(self.client, count * limits::UPLOADED_BYTES_A_GAME)?;
            ApiResult::Ok(self.app.hub.store.save_records(self.client.visitor(), piece).await?)
        };
        if let Err(error) = Handle::current().block_on(storing) {
            self.stop(self.piece_start.0, self.piece_start.1, &error.cause);
            return ControlFlow::Break(());
        }
        self.report.imported += count;
        self.report.first = self.report.first.take().or(first);
        ControlFlow::Continue(())
    }
}
