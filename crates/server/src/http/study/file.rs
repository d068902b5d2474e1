//! Reads what was pasted or dropped on the board.

use std::sync::Arc;

use avalanche_records::{ReadError, Reader, Reading, Record};
use axum::{
    Json,
    body::Body,
    extract::{Query, State},
    response::{IntoResponse, Response},
};

use crate::{
    api::{FileContents, FileEntry, ReadQuery},
    error::{ApiError, ApiResult},
    http::{App, Client, read_body},
    limits, view,
};

const LISTED_GAMES: usize = 1_000;
const LISTED_WARNINGS: usize = 20;

type Item = Result<Reading, ReadError>;

/// A fault in the file is an ordinary answer, since the game up to it can still be opened.
pub async fn read(
    State(app): State<Arc<App>>,
    client: Client,
    Query(query): Query<ReadQuery>,
    body: Body,
) -> ApiResult<Response> {
    let variant = query.variant.map(|name| view::read_variant(Some(&name))).transpose()?;
    let file = read_body(body, limits::FILE_BYTES).await?;
    let bytes = file.len();
    let answer = move || {
        let reader = Reader::new(&file[..]);
        let reader = if let Some(variant) = variant { reader.with_variant(variant) } else { reader };
        let contents = match query.pick {
            Some(pick) => reader.take(LISTED_GAMES).nth(pick).as_ref().map(open),
            None => list(reader),
        };
        Ok(Json(contents.ok_or_else(ApiError::no_such_game)?).into_response())
    };
    app.hub.pool.aside(client.asker(), bytes, answer).await
}

fn list(items: impl Iterator<Item = Item>) -> Option<FileContents> {
    let mut items = items.peekable();
    let first = items.next()?;
    if items.peek().is_none() {
        return Some(open(&first));
    }
    let listed = [first].into_iter().chain(items.by_ref()).take(LISTED_GAMES);
    let games = listed.map(|item| entry(&item)).collect();
    Some(FileContents { games, more: items.next().is_some(), ..FileContents::default() })
}

fn record(item: &Item) -> Option<&Record> {
    item.as_ref().map_or_else(ReadError::record, |reading| Some(&reading.record))
}

fn entry(item: &Item) -> FileEntry {
    let record = record(item);
    FileEntry {
        tags: record.map(|record| view::pairs_of(record.tags())).unwrap_or_default(),
        result: view::result_text(record.and_then(Record::result)).into(),
        plies: record.map_or(0, |record| record.main_line().count()),
        error: item.as_ref().err().map(ReadError::to_string),
    }
}

fn open(item: &Item) -> FileContents {
    let warnings = item.iter().flat_map(|reading| &reading.warnings).take(LISTED_WARNINGS);
    FileContents {
        tree: record(item)
            .filter(|record| item.is_ok() || record.main_line().next().is_some())
            .map(view::tree_of),
        error: item.as_ref().err().map(ReadError::to_string),
        warnings: warnings.map(ToString::to_string).collect(),
        ..FileContents::default()
    }
}
