//! Who is asking.

use std::{net::IpAddr, sync::Arc};

use axum::http::{HeaderMap, header, uri::Authority};
use tokio::sync::Notify;

use crate::{
    account::Session,
    error::{ApiError, ApiResult},
    queue::Asker,
    secret::{Cookie, Key, Visitor},
};

/// The page cannot read its session's token, which is in a cookie. It bears this in its place.
pub const IN_THE_COOKIE: &str = "cookie";

/// The other end of a request's connection.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    /// False past the limit on connections.
    pub is_admitted: bool,
    /// Closes the connection at once.
    pub hang_up: Arc<Notify>,
}

#[derive(Clone)]
pub struct Client {
    pub cookie: Cookie,
    /// False if the cookie was made for this request, and so owns nothing.
    pub has_cookie: bool,
    pub signed_in: Option<Arc<SignedIn>>,
    /// What limits are counted by.
    pub address: IpAddr,
    pub host: Authority,
    /// Whether it came by TLS.
    pub is_secure: bool,
    /// Closes their connection at once.
    pub hang_up: Arc<Notify>,
}

pub struct SignedIn {
    pub session: Session,
    pub token: String,
    pub is_in_cookie: bool,
}

impl Client {
    /// Their account's, or else their cookie's.
    pub fn visitor(&self) -> Visitor {
        self.session().map_or_else(|| self.cookie.visitor(), |session| session.account.visitor)
    }

    pub fn asker(&self) -> Asker {
        Asker { address: self.address, visitor: self.visitor() }
    }

    pub fn session(&self) -> Option<&Session> {
        self.signed_in.as_ref().map(|signed_in| &signed_in.session)
    }

    /// Fails with 401.
    pub fn account(&self) -> Option<u64> {
        self.session().map(|session| session.account.id)
    }

    pub fn expect_session(&self) -> ApiResult<&Session> {
        self.session()
            .ok_or_else(|| ApiError::unauthorized("this needs an account: sign in, and send its token"))
    }

    /// An account's seat gets no token of its own, which would outlast the session.
    pub fn new_key(&self) -> Key {
        self.session()
            .map_or_else(|| self.cookie.new_key(), |session| Key::without_token(session.account.visitor))
    }

    /// What to bear for a seat that is held by this key.
    pub fn token(&self, key: &Key) -> String {
        match self.signed_in.as_deref() {
            Some(SignedIn { is_in_cookie: true, .. }) => IN_THE_COOKIE.into(),
            Some(SignedIn { token, .. }) => token.clone(),
            None => self.cookie.token(&key.salt),
        }
    }
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}
