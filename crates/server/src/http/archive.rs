//! My games: list, search, open, save, export, tag and delete.

use avalanche_app::{
    archive::{EditTags, EntryKind, GameList, ListQuery, SaveRecord, StoredGame},
    view,
};
use axum::{
    Json,
    body::Body,
    extract::{Path, Query},
    http::{StatusCode, header},
    response::IntoResponse,
};
use futures_util::{Stream, stream};

use super::{
    call::Call,
    extract::{GameBody, JsonBody},
    games::PGN,
};
use crate::{
    error::{ApiError, ApiResult},
    limits,
    secret::new_id,
    store::{Entry, NewRecord, StoreError},
};

pub async fn list(call: Call, Query(query): Query<ListQuery>) -> ApiResult<Json<GameList>> {
    Ok(Json(call.store().list(call.client.asker(), query.filter()?).await?))
}

/// Anyone who knows a played game's id may open it. A record is its owner's alone.
pub async fn open(call: Call, Path(id): Path<String>) -> ApiResult<Json<StoredGame>> {
    let own = call.store().entry(call.client.asker(), id.clone()).await?;
    let mine = own.is_some();
    let (Entry { kind, pgn, tags }, engine_off) = match own {
        Some(entry) if entry.kind == EntryKind::Record => (entry, false),
        own => {
            let live = &call.hub().room(&id).await?.game()?.live;
            (
                own.unwrap_or_else(|| Entry::new(EntryKind::Played(live.opponent()), &live.record())),
                live.is_engine_off(),
            )
        }
    };
    Ok(Json(StoredGame { id, kind, pgn, tags: view::pairs_of(&tags), mine, engine_off }))
}

pub async fn save_new(call: Call, JsonBody(body): GameBody<SaveRecord>) -> ApiResult<impl IntoResponse> {
    if call.store().count_entries(call.client.asker()).await? >= limits::ARCHIVE_GAMES {
        return Err(ApiError::too_large(limits::archive_is_full()));
    }
    call.quotas().new_game(&call.client)?;
    Ok((StatusCode::CREATED, save(call, new_id(), body.pgn, None).await?))
}

pub async fn save_over(
    call: Call,
    Path(id): Path<String>,
    JsonBody(body): GameBody<SaveRecord>,
) -> ApiResult<Json<StoredGame>> {
    if own_kind(&call, &id).await? != EntryKind::Record {
        return Err(ApiError::conflict("a game played here cannot be changed: save a copy"));
    }
    save(call, id, body.pgn, None).await
}

pub async fn edit_tags(
    call: Call,
    Path(id): Path<String>,
    JsonBody(edit): JsonBody<EditTags>,
) -> ApiResult<Json<StoredGame>> {
    let entry =
        call.store().entry(call.client.asker(), id.clone()).await?.ok_or_else(ApiError::no_such_game)?;
    if entry.kind == EntryKind::Record {
        return save(call, id, entry.pgn, Some(edit)).await;
    }
    call.store().set_own_tags(call.client.visitor(), id.clone(), edit.to_tags()?, edit.seen).await?;
    open(call, Path(id)).await
}

/// A game between friends stays in the other's list.
pub async fn delete(call: Call, Path(id): Path<String>) -> ApiResult<StatusCode> {
    if own_kind(&call, &id).await? == EntryKind::Record {
        call.store().delete_record(id).await?;
    } else {
        let (room, visitor) = (call.hub().room(&id).await?, call.client.visitor());
        call.hub().update(&room, None, move |game, now| game.leave(visitor, now)).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

pub async fn export(call: Call) -> ApiResult<impl IntoResponse> {
    let attachment = (header::CONTENT_DISPOSITION, "attachment; filename=\"avalanche-games.pgn\"");
    Ok(([(header::CONTENT_TYPE, PGN), attachment], Body::from_stream(all_pgn(call).await?)))
}

/// All of My games, a piece at a time.
pub async fn all_pgn(call: Call) -> ApiResult<impl Stream<Item = Result<String, StoreError>>> {
    let (asker, place) = (call.client.asker(), call.quotas().large_requests.reserve(call.client.address)?);
    let ids = call.store().all_owned(asker, |owned| owned.id).await?.into_iter();
    Ok(stream::try_unfold((call, ids, place), move |(call, ids, place)| async move {
        if ids.as_slice().is_empty() {
            return Ok(None);
        }
        let (games, ids) = call.store().pgn_piece(asker, ids).await?;
        let pgn: String = games.into_iter().flatten().map(|game| game + "\n").collect();
        Ok(Some((pgn, (call, ids, place))))
    }))
}

/// Fails with 404 unless the game is in the client's list.
async fn own_kind(call: &Call, id: &str) -> ApiResult<EntryKind> {
    call.store().entry_kind(call.client.visitor(), id.into()).await?.ok_or_else(ApiError::no_such_game)
}

async fn save(call: Call, id: String, pgn: String, edit: Option<EditTags>) -> ApiResult<Json<StoredGame>> {
    call.quotas().upload(&call.client, pgn.len())?;
    let saved_as = id.clone();
    let preparing = call.offload(pgn.len(), move || {
        let mut record = pgn.parse().map_err(ApiError::bad_request)?;
        edit.map_or(Ok(()), |edit| edit.apply_to(&mut record))?;
        Ok(NewRecord::new(saved_as, &record)?)
    });
    call.store().save_records(call.client.visitor(), vec![preparing.await?]).await?;
    open(call, Path(id)).await
}
