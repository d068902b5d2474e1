//! Makes the page's sketch of a game into a whole tree, or into PGN.

use std::sync::Arc;

use avalanche_records::{MAX_TAGS, MAX_TURNS, Nag, Node, NodeId, Record};
use avalanche_rules::GameResult;
use axum::{
    Json,
    extract::State,
    http::header,
    response::{IntoResponse, Response},
};

use crate::{
    api::{Sketch, SketchNode},
    error::{ApiError, ApiResult},
    http::{App, Client, GameBody, JsonBody},
    view,
};

pub async fn expand(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(sketch): GameBody<Sketch>,
) -> ApiResult<Response> {
    app.hub
        .pool
        .aside(client.asker(), size(&sketch), move || {
            Ok(Json(view::tree_of(&record_of(&sketch)?)).into_response())
        })
        .await
}

pub async fn write(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(sketch): GameBody<Sketch>,
) -> ApiResult<impl IntoResponse> {
    let pgn = app
        .hub
        .pool
        .aside(client.asker(), size(&sketch), move || Ok(record_of(&sketch)?.to_string()))
        .await?;
    Ok(([(header::CONTENT_TYPE, "text/plain; charset=utf-8")], pgn))
}

/// About the length of its PGN.
fn size(sketch: &Sketch) -> usize {
    10 * sketch.nodes.len() + sketch.onto.as_ref().map_or(0, String::len)
}

fn record_of(sketch: &Sketch) -> ApiResult<Record> {
    if sketch.nodes.len() > MAX_TURNS + 1 || sketch.tags.len() > MAX_TAGS {
        return Err(ApiError::too_large(format!("a game has at most {MAX_TURNS} turns and {MAX_TAGS} tags")));
    }
    let mut record = match &sketch.onto {
        Some(pgn) => pgn.parse().map_err(ApiError::bad_request)?,
        None => empty_record(sketch)?,
    };
    let mut ids: Vec<NodeId> = Vec::with_capacity(sketch.nodes.len());
    for node in &sketch.nodes {
        let id = match (node.parent.and_then(|parent| ids.get(parent)), &node.turn) {
            _ if ids.is_empty() => NodeId::ROOT,
            (Some(&parent), Some(text)) => {
                let join = if sketch.onto.is_some() { Record::play } else { Record::add };
                let turn = record[parent].position().parse_turn(text);
                let refuse = |error| ApiError::bad_request(format!("turn {}: {error}", ids.len()));
                turn.and_then(|turn| join(&mut record, parent, turn)).map_err(refuse)?
            }
            _ => return Err(ApiError::bad_request("a node needs a turn, and a parent that comes before it")),
        };
        annotate(&mut record[id], node);
        ids.push(id);
    }
    Ok(record)
}

fn empty_record(sketch: &Sketch) -> ApiResult<Record> {
    let mut record = Record::new(view::read_position(sketch.variant.as_deref(), sketch.fen.as_deref())?);
    for (name, value) in &sketch.tags {
        record.tags_mut().set(name, value).map_err(ApiError::bad_request)?;
    }
    record.set_result(sketch.result.as_deref().and_then(GameResult::from_text));
    Ok(record)
}

fn annotate(node: &mut Node, sketch: &SketchNode) {
    sketch.introduction.iter().for_each(|text| node.set_introduction(&view::with_line_breaks(text)));
    sketch.comment.iter().for_each(|text| node.set_comment(&view::with_line_breaks(text)));
    sketch.nags.iter().flatten().for_each(|&nag| node.add_nag(Nag(nag)));
}
