//! Records as the page holds them, and back.

use std::{iter, sync::Arc};

use avalanche_records::{MAX_TAGS, MAX_TURNS, Nag, Node, NodeId, Record};
use avalanche_rules::{Game, GameResult};
use axum::{
    Json,
    extract::State,
    http::header,
    response::{IntoResponse, Response},
};

use super::{GameBody, reached};
use crate::{
    api::{GameNode, GameTree, Sketch, SketchNode},
    error::{ApiError, ApiResult},
    http::{App, JsonBody},
    view,
};

pub async fn expand(State(app): State<Arc<App>>, JsonBody(sketch): GameBody<Sketch>) -> ApiResult<Response> {
    app.hub.pool.aside(move || Ok(Json(tree_of(&record_of(&sketch)?)).into_response())).await
}

pub async fn write(
    State(app): State<Arc<App>>,
    JsonBody(sketch): GameBody<Sketch>,
) -> ApiResult<impl IntoResponse> {
    let pgn = app.hub.pool.aside(move || Ok(record_of(&sketch)?.to_string())).await?;
    Ok(([(header::CONTENT_TYPE, "text/plain; charset=utf-8")], pgn))
}

pub fn tags_of(record: &Record) -> Vec<(String, String)> {
    record.tags().iter().map(|(name, value)| (name.into(), value.into())).collect()
}

pub fn tree_of(record: &Record) -> GameTree {
    let ids: Vec<NodeId> = record.nodes().collect();
    let mut places = vec![0; ids.iter().map(|id| id.index() + 1).max().unwrap_or(0)];
    ids.iter().enumerate().for_each(|(place, id)| places[id.index()] = place);
    let node = |&id: &NodeId| GameNode {
        parent: record[id].parent().map(|parent| places[parent.index()]),
        reached: reached(&lead_up(record, id)),
        introduction: record[id].introduction().into(),
        comment: record[id].comment().into(),
        nags: record[id].nags().iter().map(|nag| nag.0).collect(),
    };
    GameTree {
        variant: record.variant().to_string(),
        tags: tags_of(record),
        result: view::result_text(record.result()).into(),
        nodes: ids.iter().map(node).collect(),
    }
}

/// As much of the game before a node as describes it: its own turn, and for an ending the turns that
/// could repeat and the push before a choice.
fn lead_up(record: &Record, id: NodeId) -> Game {
    let node = &record[id];
    let turns = if node.outcome().is_some() { node.position().halfmove_clock() as usize + 2 } else { 1 };
    let ancestry = iter::successors(Some(node), |node| Some(&record[node.parent()?]));
    let mut path: Vec<&Node> = ancestry.take(turns + 1).collect();
    let mut game = Game::new(*path.pop().unwrap_or(node).position());
    for turn in path.into_iter().rev().filter_map(Node::turn) {
        game.play(turn).expect("a record holds only legal turns");
    }
    game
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
    sketch.introduction.iter().for_each(|text| node.set_introduction(text));
    sketch.comment.iter().for_each(|text| node.set_comment(text));
    sketch.nags.iter().flatten().for_each(|&nag| node.add_nag(Nag(nag)));
}
