//! What handlers take from a request.

use std::{sync::Arc, time::Duration};

use avalanche_rules::Color;
use axum::{
    body::{Body, HttpBody},
    extract::{FromRequest, FromRequestParts, Path, Request},
    http::{HeaderMap, StatusCode, request::Parts},
};
use futures_util::StreamExt;
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    call::Call,
    client::{Client, IN_THE_COOKIE, bearer},
    shared::Shared,
};
use crate::{
    account::Session,
    error::{ApiError, ApiResult},
    hub::Room,
    limits,
    secret::SESSION_PREFIX,
};

/// The game that the path names.
pub struct InRoom(pub Arc<Room>);

impl FromRequestParts<Arc<Shared>> for InRoom {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> ApiResult<InRoom> {
        #[derive(Deserialize)]
        struct GamePath {
            id: String,
        }
        let path = Path::<GamePath>::from_request_parts(parts, shared)
            .await
            .map_err(|_| ApiError::no_such_game())?;
        Ok(InRoom(shared.hub.room(&path.id).await?))
    }
}

/// The game that the path names, and the seat in it that the request's token holds.
pub struct InSeat {
    pub room: Arc<Room>,
    pub seat: Color,
    pub token: String,
}

impl FromRequestParts<Arc<Shared>> for InSeat {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> ApiResult<InSeat> {
        let InRoom(room) = InRoom::from_request_parts(parts, shared).await?;
        let Ok(Call { client, .. }) = Call::from_request_parts(parts, shared).await;
        let token = bearer(&parts.headers).ok_or_else(|| {
            ApiError::unauthorized("this needs a seat's token, as \"Authorization: Bearer TOKEN\"")
        })?;
        let seat = seat_if_any(&client, &room, &parts.headers)?;
        let seat = seat.ok_or_else(|| ApiError::forbidden("your account holds no seat in this game"))?;
        Ok(InSeat { seat, room, token: token.into() })
    }
}

/// The seat that the request's token holds, if it bears one. An account may watch a game that it does not play.
pub fn seat_if_any(client: &Client, room: &Room, headers: &HeaderMap) -> ApiResult<Option<Color>> {
    match bearer(headers) {
        Some(token) if token == IN_THE_COOKIE || token.starts_with(SESSION_PREFIX) => {
            Ok(room.game()?.holder(client.expect_session()?.account.visitor).map(|holder| holder.color))
        }
        token => token.map(|token| room.game()?.seat_of_token(token)).transpose(),
    }
}

/// The session that the request carries.
pub struct InSession(pub Session);

impl FromRequestParts<Arc<Shared>> for InSession {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> ApiResult<InSession> {
        let Ok(call) = Call::from_request_parts(parts, shared).await;
        call.client.expect_session().cloned().map(InSession)
    }
}

/// A JSON object of at most `MOST` bytes. It needs no `Content-Type`, and an empty body is `{}`.
pub struct JsonBody<T, const MOST: usize = { limits::BODY_BYTES }>(pub T);

/// A body that may carry a whole game.
pub type GameBody<T> = JsonBody<T, { limits::GAME_BODY_BYTES }>;

impl<T: DeserializeOwned + Send + 'static, const MOST: usize> FromRequest<Arc<Shared>> for JsonBody<T, MOST> {
    type Rejection = ApiError;

    async fn from_request(request: Request, shared: &Arc<Shared>) -> ApiResult<Self> {
        let (mut parts, body) = request.into_parts();
        let Ok(call) = Call::from_request_parts(&mut parts, shared).await;
        let body = read_body(body, MOST).await?;
        call.offload_if_large(body.len(), move || parse_json(&body)).await.map(JsonBody)
    }
}

fn parse_json<T: DeserializeOwned>(body: &[u8]) -> ApiResult<T> {
    let json = match body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii_end() {
        b"" => b"{}",
        json if json.trim_ascii_start().starts_with(b"{") => json,
        _ => return Err(ApiError::bad_request("the body must be a JSON object")),
    };
    let refuse = |cause: String| ApiError::bad_request(format!("bad JSON: {cause:.300}"));
    let mut reader = serde_json::Deserializer::from_slice(json);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| refuse(error.to_string()))?;
    reader.end().map_err(|error| refuse(error.to_string()))?;
    Ok(value)
}

/// Refuses a body as soon as it is known to pass `most` bytes, or once it is too slow.
pub async fn read_body(body: Body, most: usize) -> ApiResult<Vec<u8>> {
    let too_large = || {
        let size = if most >= 1 << 20 { format!("{} MB", most >> 20) } else { format!("{} KB", most >> 10) };
        ApiError::too_large(format!("the body is over the limit of {size}"))
    };
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let read = async {
        let (mut chunks, mut body) = (body.into_data_stream(), Vec::new());
        while let Some(chunk) = chunks.next().await {
            body.extend_from_slice(&chunk.map_err(|_| ApiError::bad_request("the body was cut short"))?);
            if body.len() > most {
                return Err(too_large());
            }
        }
        Ok(body)
    };
    let patience = Duration::from_secs(20 + most as u64 / 100_000);
    let too_slow = |_| Err(ApiError::new(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive"));
    tokio::time::timeout(patience, read).await.unwrap_or_else(too_slow)
}
