//! My games: list, search, open, save, export, tag and delete.

use std::sync::Arc;

use avalanche_records::{Record, Tags};
use avalanche_rules::GameResult;
use axum::{
    Json,
    body::Body,
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::IntoResponse,
};
use futures_util::stream;

use super::{App, Client, GameBody, JsonBody, games::PGN};
use crate::{
    api::{EditTags, EntryKind, GameList, ListQuery, SaveRecord, StoredGame},
    error::{ApiError, ApiResult},
    limits,
    secret::new_id,
    store::{Entry, Filter, NewRecord, StoreError},
    view,
};

const USUAL_PAGE: usize = 30;
const LARGEST_PAGE: usize = 200;
const RESULTS: &str = "a result is 1-0, 0-1, 1/2-1/2 or *";

pub async fn list(
    State(app): State<Arc<App>>,
    client: Client,
    Query(query): Query<ListQuery>,
) -> ApiResult<Json<GameList>> {
    let given =
        |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
    let variant = given(query.variant).map(|name| view::read_variant(Some(&name))).transpose()?;
    let result = given(query.result);
    if result.as_deref().is_some_and(|result| result != "*" && GameResult::from_text(result).is_none()) {
        return Err(ApiError::bad_request(RESULTS));
    }
    let after = given(query.after).map_or(Ok(i64::MAX), |rank| rank.parse()).ok();
    let below_rank = after.and_then(|rank| u64::try_from(rank).ok());
    let below_rank =
        below_rank.ok_or_else(|| ApiError::bad_request("\"after\" must be the \"next\" of another page"))?;
    let page = query.limit.unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE);
    let variant = variant.map(|variant| variant.to_string());
    let filter = Filter { player: given(query.player), variant, result, below_rank, most: page + 1 };
    let found = app.hub.store.list(client.asker(), filter).await?;
    let next = (found.len() > page).then(|| found[page - 1].0.to_string());
    Ok(Json(GameList { games: found.into_iter().take(page).map(|(_, game)| game).collect(), next }))
}

/// Anyone who knows a played game's id may open it. A record is its owner's alone.
pub async fn open(
    State(app): State<Arc<App>>,
    client: Client,
    Path(id): Path<String>,
) -> ApiResult<Json<StoredGame>> {
    let own = app.hub.store.entry(client.asker(), id.clone()).await?;
    let mine = own.is_some();
    let (Entry { kind, pgn, tags }, engine_off) = match own {
        Some(entry) if entry.kind == EntryKind::Record => (entry, false),
        own => {
            let table = app.hub.room(&id).await?.table()?;
            let public = || Entry::new(table.opponent.into(), &view::record_of(&table));
            (own.unwrap_or_else(public), table.is_engine_off())
        }
    };
    Ok(Json(StoredGame { id, kind, pgn, tags: view::pairs_of(&tags), mine, engine_off }))
}

pub async fn save_new(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(body): GameBody<SaveRecord>,
) -> ApiResult<(StatusCode, Json<StoredGame>)> {
    if app.hub.store.count_entries(client.asker()).await? >= limits::ARCHIVE_GAMES {
        return Err(ApiError::too_large(archive_is_full()));
    }
    app.allowances.new_game(&client)?;
    Ok((StatusCode::CREATED, save(app, client, new_id(), body.pgn).await?))
}

pub async fn save_over(
    State(app): State<Arc<App>>,
    client: Client,
    Path(id): Path<String>,
    JsonBody(body): GameBody<SaveRecord>,
) -> ApiResult<Json<StoredGame>> {
    if app.own_kind(&client, &id).await? != EntryKind::Record {
        return Err(ApiError::conflict("a game played here cannot be changed: save a copy"));
    }
    save(app, client, id, body.pgn).await
}

async fn save(app: Arc<App>, client: Client, id: String, pgn: String) -> ApiResult<Json<StoredGame>> {
    app.save_record(&client, id.clone(), pgn, |_| Ok(())).await?;
    open(State(app), client, Path(id)).await
}

/// Clean PGN can be longer than what it was read from, and what is stored must be read again.
pub(super) fn storable(id: String, record: &Record) -> Result<NewRecord, &'static str> {
    let record = NewRecord::new(id, record);
    if record.pgn.len() < avalanche_records::MAX_GAME_BYTES {
        Ok(record)
    } else {
        Err("the game is too long to store")
    }
}

pub async fn edit_tags(
    State(app): State<Arc<App>>,
    client: Client,
    Path(id): Path<String>,
    JsonBody(edit): JsonBody<EditTags>,
) -> ApiResult<Json<StoredGame>> {
    if edit.tags.len() > limits::TAGS {
        return Err(ApiError::too_large(format!("a game has at most {} tags", limits::TAGS)));
    }
    let (store, visitor) = (&app.hub.store, client.visitor());
    let entry = store.entry(client.asker(), id.clone()).await?.ok_or_else(ApiError::no_such_game)?;
    let (mut tags, mut result) = (Tags::default(), None);
    for (name, value) in edit.tags {
        if name.eq_ignore_ascii_case("Result") && entry.kind == EntryKind::Record {
            result = Some(value);
        } else {
            tags.set(name.trim(), &value).map_err(ApiError::bad_request)?;
        }
    }
    if entry.kind == EntryKind::Record {
        let change = move |record: &mut Record| {
            *record.tags_mut() = tags;
            result.map_or(Ok(()), |result| set_result(record, result.trim()))
        };
        app.save_record(&client, id.clone(), entry.pgn, change).await?;
    } else {
        store.set_own_tags(visitor, id.clone(), tags, edit.seen).await?;
    }
    open(State(app), client, Path(id)).await
}

fn set_result(record: &mut Record, text: &str) -> ApiResult<()> {
    record.set_result(GameResult::from_text(text));
    match record.outcome() {
        _ if view::result_text(record.result()) == text => Ok(()),
        Some(outcome) => Err(ApiError::bad_request(format!("the board has decided the result: {outcome}"))),
        None => Err(ApiError::bad_request(RESULTS)),
    }
}

/// A game between friends stays in the other's list.
pub async fn delete(
    State(app): State<Arc<App>>,
    client: Client,
    Path(id): Path<String>,
) -> ApiResult<StatusCode> {
    if app.own_kind(&client, &id).await? == EntryKind::Record {
        app.hub.store.delete_record(id).await?;
    } else {
        let visitor = client.visitor();
        app.hub.update(&app.hub.room(&id).await?, move |table, _| Ok(table.leave(visitor)?)).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

pub async fn export(State(app): State<Arc<App>>, client: Client) -> ApiResult<impl IntoResponse> {
    let (asker, place) = (client.asker(), app.allowances.large_requests.reserve(client.address)?);
    let ids = app.hub.store.all_owned(asker, |owned| owned.id).await?.into_iter();
    let text = stream::try_unfold((app, ids, place), move |(app, ids, place)| async move {
        if ids.as_slice().is_empty() {
            return Ok::<_, StoreError>(None);
        }
        let (games, ids) = app.hub.store.pgn_piece(asker, ids).await?;
        let pgn: String = games.into_iter().flatten().map(|game| game + "\n").collect();
        Ok(Some((pgn, (app, ids, place))))
    });
    let attachment = (header::CONTENT_DISPOSITION, "attachment; filename=\"avalanche-games.pgn\"");
    Ok(([(header::CONTENT_TYPE, PGN), attachment], Body::from_stream(text)))
}

pub(super) fn archive_is_full() -> String {
    format!("My games holds at most {} games", limits::ARCHIVE_GAMES)
}

impl App {
    /// Fails with 404 unless the game is in the client's list.
    async fn own_kind(&self, client: &Client, id: &str) -> ApiResult<EntryKind> {
        self.hub.store.entry_kind(client.visitor(), id.into()).await?.ok_or_else(ApiError::no_such_game)
    }

    /// Reads a game, changes it and stores it under this id.
    async fn save_record(
        &self,
        client: &Client,
        id: String,
        pgn: String,
        change: impl FnOnce(&mut Record) -> ApiResult<()> + Send + 'static,
    ) -> ApiResult<()> {
        self.allowances.upload(client, pgn.len())?;
        let preparing = self.hub.pool.aside(client.asker(), pgn.len(), move || {
            let mut record = pgn.parse().map_err(ApiError::bad_request)?;
            change(&mut record)?;
            storable(id, &record).map_err(ApiError::too_large)
        });
        Ok(self.hub.store.save_records(client.visitor(), vec![preparing.await?]).await?)
    }
}
