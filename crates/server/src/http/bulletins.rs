//! Publishing: a record's public link, a tournament's PGN, and the bulletins of both.

use avalanche_app::{
    archive::EntryKind,
    hosting::Link,
    study::BulletinQuery,
    tournament::{EntrantState, Tournament},
};
use avalanche_bulletin::{Bulletin, Pieces, diagrams};
use avalanche_records::{NodeId, Record};
use axum::{
    Json,
    extract::{Path, Query},
    http::{HeaderName, StatusCode, header},
    response::{Html, IntoResponse, Response},
};
use serde::Deserialize;

use super::{
    assets,
    call::Call,
    extract::{GameBody, JsonBody},
    games::PGN,
    page,
};
use crate::{
    error::{ApiError, ApiResult},
    limits,
    store::{Annotation, Entry},
};

/// A bulletin has its style within it, and no script.
const POLICY: (HeaderName, &str) = (
    header::CONTENT_SECURITY_POLICY,
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
);
/// About the length of a game's PGN.
const BYTES_A_GAME: usize = 1_000;

#[derive(Deserialize)]
pub struct Spelling {
    pieces: Option<String>,
}

pub async fn of_sketch(call: Call, JsonBody(query): GameBody<BulletinQuery>) -> ApiResult<String> {
    let pieces = read_pieces(query.pieces.as_deref())?;
    call.offload(query.sketch.bytes(), move || html(&Bulletin::new(vec![query.sketch.record()?], pieces)))
        .await
}

pub async fn tournament_pgn(call: Call, Path(id): Path<String>) -> ApiResult<impl IntoResponse> {
    let write =
        |_, games: Vec<Record>| Ok(games.iter().map(Record::to_string).collect::<Vec<_>>().join("\n"));
    Ok(([(header::CONTENT_TYPE, PGN)], with_records(&call, id, write).await?))
}

pub async fn of_tournament(
    call: Call,
    Path(id): Path<String>,
    Query(spelling): Query<Spelling>,
) -> ApiResult<Response> {
    let pieces = read_pieces(spelling.pieces.as_deref())?;
    let annotations = call.store().annotations(call.client.asker(), id.clone()).await?;
    let write = move |tournament: Tournament, games: Vec<Record>| {
        if games.is_empty() {
            return Err(ApiError::conflict("the tournament has not started"));
        }
        let mut diagrams_left = limits::ANNOTATION_DIAGRAMS;
        let games = games.into_iter().map(|game| annotated(game, &annotations, &mut diagrams_left));
        let mut bulletin = Bulletin::new(games.collect(), pieces);
        let rulings = tournament.rulings.iter().map(|past| {
            format!("Ruling. {}. Reason: {}", tournament.ruling_view(past).text, past.ruling.reason)
        });
        let withdrawn =
            tournament.standings().into_iter().filter(|placing| placing.state == EntrantState::Withdrawn);
        let withdrawals = withdrawn.map(|placing| format!("{} withdrew.", placing.name));
        let about = [&tournament.regulations.about, &tournament.remark].into_iter().flatten().cloned();
        bulletin.notes = about.chain(withdrawals).chain(rulings).collect();
        html(&bulletin)
    };
    Ok(([POLICY], Html(with_records(&call, id, write).await?)).into_response())
}

pub async fn publication(call: Call, Path(id): Path<String>) -> ApiResult<Json<Option<Link>>> {
    own_record(&call, &id).await?;
    let public = call.store().publication(id).await?;
    Ok(Json(public.map(|id| page::link(&call, &format!("/published/{id}")).0)))
}

pub async fn publish(call: Call, Path(id): Path<String>) -> ApiResult<Json<Option<Link>>> {
    let game = own_record(&call, &id).await?.tags.get("GameId").map(Into::into);
    call.store().publish(id.clone(), game).await?;
    publication(call, Path(id)).await
}

pub async fn unpublish(call: Call, Path(id): Path<String>) -> ApiResult<StatusCode> {
    own_record(&call, &id).await?;
    call.store().unpublish(id).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn published(
    call: Call,
    Path(id): Path<String>,
    Query(spelling): Query<Spelling>,
) -> ApiResult<Response> {
    let pieces = read_pieces(spelling.pieces.as_deref())?;
    let Some(pgn) = call.store().published_pgn(call.client.asker(), id.clone()).await? else {
        return assets::index(&call, StatusCode::NOT_FOUND);
    };
    let page = call.offload(pgn.len(), move || {
        let mut bulletin = Bulletin::new(vec![pgn.parse().map_err(ApiError::bad_request)?], pieces);
        bulletin.links = vec![
            ("Play through it", format!("/analysis?published={id}")),
            ("PGN", format!("/published/{id}/pgn")),
        ];
        html(&bulletin)
    });
    Ok(([POLICY], Html(page.await?)).into_response())
}

pub async fn published_pgn(call: Call, Path(id): Path<String>) -> ApiResult<impl IntoResponse> {
    let pgn = call.store().published_pgn(call.client.asker(), id).await?;
    Ok(([(header::CONTENT_TYPE, PGN)], pgn.ok_or_else(|| ApiError::not_found("that game is not published"))?))
}

fn read_pieces(name: Option<&str>) -> ApiResult<Pieces> {
    name.map_or(Ok(Pieces::default()), |name| name.parse().map_err(ApiError::bad_request))
}

fn html(bulletin: &Bulletin) -> ApiResult<String> {
    bulletin.html().map_err(ApiError::too_large)
}

async fn own_record(call: &Call, id: &str) -> ApiResult<Entry> {
    let entry =
        call.store().entry(call.client.asker(), id.into()).await?.ok_or_else(ApiError::no_such_game)?;
    (entry.kind == EntryKind::Record)
        .then_some(entry)
        .ok_or_else(|| ApiError::conflict("a game played here has no notes to publish: save a copy"))
}

async fn with_records(
    call: &Call,
    id: String,
    write: impl FnOnce(Tournament, Vec<Record>) -> ApiResult<String> + Send + 'static,
) -> ApiResult<String> {
    let _place = call.quotas().large_requests.reserve(call.client.address)?;
    let (tournament, games) = call.store().tournament_games(call.client.asker(), id).await?;
    let site = format!("{}/tournament/{}", call.shared.site.link_base(&call.client.host), tournament.id);
    call.offload(games.len() * BYTES_A_GAME, move || {
        let begun = tournament.pairings.iter().filter(|pairing| pairing.game.is_some());
        let records = begun
            .zip(&games)
            .map(|(pairing, live)| tournament.tagged(pairing, live.record(), &site))
            .collect();
        write(tournament, records)
    })
    .await
}

/// Takes the first notes that have the game's very turns and fit, under the game's own tags and result. Notes that
/// do not fit are named and left out, so that no player can spoil the bulletin.
fn annotated(mut game: Record, annotations: &[Annotation], diagrams_left: &mut usize) -> Record {
    let id = game.tags().get("GameId").unwrap_or_default().to_owned();
    for Annotation { annotator, pgn, .. } in annotations.iter().filter(|annotation| annotation.game == id) {
        let room = limits::ANNOTATION_DIAGRAMS_A_GAME.min(*diagrams_left);
        let read = pgn.as_ref().and_then(|pgn| pgn.parse::<Record>().ok());
        let Some(mut notes) = read.filter(|notes| diagrams(notes) <= room) else {
            game[NodeId::ROOT].append_comment(&format!("There is no room for the notes by {annotator}."));
            continue;
        };
        if notes.start() == game.start() && notes.turns().eq(game.turns()) {
            *diagrams_left -= diagrams(&notes);
            *notes.tags_mut() = game.tags().clone();
            notes.tags_mut().set("Annotator", annotator).expect("this tag is not derived");
            notes.set_result(game.result());
            return notes;
        }
    }
    game
}
