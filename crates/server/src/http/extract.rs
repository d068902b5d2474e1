//! What handlers take from a request.

use std::{convert::Infallible, net::IpAddr, sync::Arc, time::Duration};

use avalanche_rules::Color;
use axum::{
    body::{Body, HttpBody},
    extract::{FromRequest, FromRequestParts, Path, Request},
    http::{HeaderMap, StatusCode, header, request::Parts, uri::Authority},
};
use futures_util::StreamExt;
use serde::{Deserialize, de::DeserializeOwned};
use tokio::sync::Notify;

use super::App;
use crate::{
    error::{ApiError, ApiResult},
    hub::Room,
    limits,
    queue::Asker,
    secret::{Cookie, TokenHash, Visitor},
    table::Table,
};

/// Who is asking.
#[derive(Clone)]
pub struct Client {
    pub cookie: Cookie,
    /// What limits are counted by.
    pub address: IpAddr,
    pub host: Authority,
    /// Closes their connection at once.
    pub hang_up: Arc<Notify>,
}

impl Client {
    pub fn visitor(&self) -> Visitor {
        self.cookie.visitor()
    }

    pub fn asker(&self) -> Asker {
        Asker { address: self.address, visitor: self.visitor() }
    }
}

impl<S: Sync> FromRequestParts<S> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Client, Infallible> {
        Ok(parts.extensions.get::<Client>().expect("the guard names the client").clone())
    }
}

/// The game that the path names.
pub struct InRoom(pub Arc<Room>);

impl FromRequestParts<Arc<App>> for InRoom {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ApiResult<InRoom> {
        #[derive(Deserialize)]
        struct GamePath {
            id: String,
        }
        let path =
            Path::<GamePath>::from_request_parts(parts, app).await.map_err(|_| ApiError::no_such_game())?;
        Ok(InRoom(app.hub.room(&path.id).await?))
    }
}

/// The game that the path names, and the seat in it that the request's token holds.
pub struct InSeat {
    pub room: Arc<Room>,
    pub seat: Color,
    pub token: String,
}

impl FromRequestParts<Arc<App>> for InSeat {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ApiResult<InSeat> {
        let InRoom(room) = InRoom::from_request_parts(parts, app).await?;
        let token = bearer(&parts.headers).ok_or_else(|| {
            ApiError::new(
                StatusCode::UNAUTHORIZED,
                "this needs a seat's token, as \"Authorization: Bearer TOKEN\"",
            )
        })?;
        Ok(InSeat { seat: seat_of(&*room.table()?, token)?, room, token: token.into() })
    }
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

pub fn seat_of(table: &Table, token: &str) -> ApiResult<Color> {
    table
        .seat_of_token(TokenHash::of(token))
        .ok_or_else(|| ApiError::forbidden("this token holds no seat in this game"))
}

/// A JSON object of at most `MOST` bytes. It needs no `Content-Type`, and an empty body is `{}`.
pub struct JsonBody<T, const MOST: usize = { limits::BODY_BYTES }>(pub T);

/// A body that may carry a whole game.
pub type GameBody<T> = JsonBody<T, { limits::GAME_BODY_BYTES }>;

impl<T: DeserializeOwned + Send + 'static, const MOST: usize> FromRequest<Arc<App>> for JsonBody<T, MOST> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> ApiResult<Self> {
        let (mut parts, body) = request.into_parts();
        let Ok(client) = Client::from_request_parts(&mut parts, app).await;
        let body = read_body(body, MOST).await?;
        app.hub.pool.aside_if_large(client.asker(), body.len(), move || parse_json(&body)).await.map(JsonBody)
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

/// A user's text on one line, without what would reorder the text around it. `None` if nothing is left.
pub fn one_line(what: &str, text: &str, most: usize) -> ApiResult<Option<String>> {
    let is_gap = |character: char| {
        character.is_control()
            || character.is_whitespace()
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let line = text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if line.chars().count() > most {
        return Err(ApiError::too_large(format!("{what} has at most {most} characters")));
    }
    Ok((!line.is_empty()).then_some(line))
}
