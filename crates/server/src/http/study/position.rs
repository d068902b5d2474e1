//! One position: whether it is legal, and its picture.

use avalanche_rules::{Color, Position};
use avalanche_web::Diagram;
use axum::{Json, extract::Query, http::header, response::IntoResponse};

use crate::{
    api::{DiagramQuery, Legality, PositionQuery},
    error::ApiResult,
    http::JsonBody,
    view,
};

/// A position that is refused is an ordinary answer: the editor passes through many.
pub async fn legality(JsonBody(query): JsonBody<PositionQuery>) -> ApiResult<Json<Legality>> {
    let variant = view::read_variant(query.variant.as_deref())?;
    let fen = query.fen.unwrap_or_else(|| Position::start(variant).fen());
    Ok(Json(match Position::from_fen(&fen, variant) {
        Ok(position) => Legality {
            fen: Some(position.fen()),
            problem: problem(&position),
            remarks: remarks(&position, &fen),
            balanced_rule: position.balanced_rule_applies(),
        },
        Err(error) => Legality {
            fen: None,
            problem: Some(error.to_string()),
            remarks: Vec::new(),
            balanced_rule: false,
        },
    }))
}

fn problem(position: &Position) -> Option<String> {
    let (side, other) = (position.side_to_move(), !position.side_to_move());
    if position.is_self_check() {
        return Some(format!(
            "{other}'s king is in check with {side} to move, so {other} has already lost by self-check. \
             Should it be {other}'s turn?"
        ));
    }
    position.outcome().map(|outcome| format!("the game is already over: {outcome}"))
}

fn remarks(position: &Position, fen: &str) -> Vec<String> {
    let field = |index| fen.split_whitespace().nth(index).unwrap_or_default();
    let rights = field(2).chars().filter(char::is_ascii_alphabetic).count();
    let mut remarks = Vec::new();
    remarks.extend(position.pending_choice().map(|square| {
        format!(
            "The pawn on {square} has just been pushed, so {} begins with a choice.",
            position.side_to_move()
        )
    }));
    if rights > position.castling_rooks().len() {
        remarks.push("Castling is dropped where the king or the rook is not in its place.".into());
    }
    if field(3).starts_with(char::is_alphabetic) && position.en_passant().is_none() {
        remarks.push("The en passant square is dropped, since no pawn can capture there.".into());
    }
    remarks
}

pub async fn diagram(Query(query): Query<DiagramQuery>) -> ApiResult<impl IntoResponse> {
    let turns = query.turn.map(|turn| vec![turn]);
    let game = PositionQuery { variant: query.variant, fen: query.fen, turns }.game()?;
    let bottom = if query.flip == Some(true) { Color::Black } else { Color::White };
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], Diagram::of_game(&game).seen_by(bottom).to_string()))
}
