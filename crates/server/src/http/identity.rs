//! The two cookies, and the session that a request carries.

use std::sync::Arc;

use axum::http::{HeaderMap, HeaderName, header};

use super::client::{IN_THE_COOKIE, SignedIn, bearer};
use crate::{
    error::{ApiError, ApiResult},
    limits,
    secret::{SESSION_PREFIX, TokenHash},
    store::Store,
    time::wall_clock,
};

pub const VISITOR_COOKIE: &str = "avalanche_visitor";
pub const SESSION_COOKIE: &str = "avalanche_session";
const NOTED_EVERY_MS: u64 = 3_600_000;

/// An empty value removes the cookie.
pub fn set_cookie(name: &str, value: &str, is_secure: bool) -> [(HeaderName, String); 1] {
    let seconds = if value.is_empty() { 0 } else { limits::COOKIE_LIFE.as_secs() };
    let secure = if is_secure { "; Secure" } else { "" };
    [(
        header::SET_COOKIE,
        format!("{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}"),
    )]
}

pub fn cookie<T>(headers: &HeaderMap, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
    // Other programs on this host share the header, and theirs need not be ASCII.
    let lines = headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let pairs = lines.collect::<Vec<_>>().join(";");
    pairs.split(';').find_map(|pair| parse(pair.trim().strip_prefix(name)?.strip_prefix('=')?))
}

/// The page's own routes take the cookie's session unasked. Under `/api/` only what is borne counts, so that a script
/// which happens to keep cookies acts for no account by mistake.
pub async fn signed_in(store: &Store, path: &str, headers: &HeaderMap) -> ApiResult<Option<Arc<SignedIn>>> {
    let of_session = |token: &str| token.starts_with(SESSION_PREFIX).then(|| token.to_owned());
    let borne = bearer(headers).and_then(of_session);
    let takes_cookie = path.starts_with("/internal/") || bearer(headers) == Some(IN_THE_COOKIE);
    let is_in_cookie = borne.is_none();
    let Some(token) = borne.or_else(|| cookie(headers, SESSION_COOKIE, of_session).filter(|_| takes_cookie))
    else {
        return Ok(None);
    };
    let Some(session) = store.session(TokenHash::of(&token)).await? else {
        return if is_in_cookie {
            Ok(None)
        } else {
            Err(ApiError::unauthorized("this session has ended: sign in again"))
        };
    };
    if session.used + NOTED_EVERY_MS < wall_clock() {
        // A server that cannot write still shows games.
        let _ = store.note_use(session.id, session.account.id).await;
    }
    Ok(Some(Arc::new(SignedIn { session, token, is_in_cookie })))
}
