//! A request under way: who asks, and all that its handler can reach.

use std::{convert::Infallible, sync::Arc};

use avalanche_app::{
    club::PlayerView,
    live::{Command, GameView, LiveGame, Screen},
};
use axum::{
    Json,
    body::Body,
    extract::FromRequestParts,
    http::{header, request::Parts},
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt};

use super::{client::Client, quotas::Quotas, shared::Shared};
use crate::{
    account::Account,
    error::{ApiError, ApiResult},
    hosted::HostedGame,
    hub::{Hub, Room},
    limits,
    name::Name,
    rate_limit::Ticket,
    store::Store,
};

/// A frame is as much work as this much input, so that only a game of over 250 turns is large.
const BYTES_A_FRAME: usize = 64;

#[derive(Clone)]
pub struct Call {
    pub client: Client,
    pub shared: Arc<Shared>,
}

impl FromRequestParts<Arc<Shared>> for Call {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Call, Infallible> {
        let client = parts.extensions.get::<Client>().expect("the guard names the client").clone();
        Ok(Call { client, shared: Arc::clone(shared) })
    }
}

impl Call {
    pub fn hub(&self) -> &Arc<Hub> {
        &self.shared.hub
    }

    pub fn store(&self) -> &Store {
        &self.shared.hub.store
    }

    pub fn quotas(&self) -> &Quotas {
        &self.shared.quotas
    }

    /// Keeps work on so many bytes of input off the threads that carry people's turns.
    pub async fn offload<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        self.hub().pool.offload(self.client.asker(), bytes, work).await
    }

    /// The same for work that takes no time on a small input.
    pub async fn offload_if_large<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        if bytes > limits::BODY_BYTES { self.offload(bytes, work).await } else { work() }
    }

    pub async fn apply(
        &self,
        room: &Arc<Room>,
        ticket: Option<Ticket>,
        command: Command,
    ) -> ApiResult<Json<GameView>> {
        Ok(Json(self.hub().apply(room, ticket, command).await?.live.view(self.hub().now())))
    }

    /// An answer that goes on for as long as its lines do, or until the server stops.
    pub fn ndjson(&self, lines: impl Stream<Item = String> + Send + 'static) -> Response {
        let shared = Arc::clone(&self.shared);
        let lines = lines.map(Ok::<_, Infallible>).take_until(async move { shared.stopping().await });
        let unbuffered = (header::HeaderName::from_static("x-accel-buffering"), "no");
        ([(header::CONTENT_TYPE, "application/x-ndjson"), unbuffered], Body::from_stream(lines))
            .into_response()
    }

    pub fn player(&self, account: &Account) -> PlayerView {
        account.view(self.hub().feeds.is_online(account.id))
    }

    /// The account and its password's hash, if both are right. A wrong guess counts against the address and the name.
    pub async fn check_password(&self, name: &str, password: &str) -> ApiResult<Option<(Account, String)>> {
        // Those who only wait are not charged, or a burst of right passwords would be refused.
        drop(self.quotas().guess(&self.client, name)?);
        let hasher = self.shared.passwords.hasher(self.client.address).await?;
        let charges = self.quotas().guess(&self.client, name)?;
        let mut found = self.store().credentials(Name::typed(name)).await?;
        if let Some((_, hash)) = &found
            && !hasher.verify(password, hash).await?
        {
            found = None;
        }
        if found.is_none() {
            charges.0.keep();
            charges.1.keep();
        }
        Ok(found)
    }

    /// A session alone may be a borrowed phone's.
    pub async fn expect_password(&self, account: &Account, password: &str) -> ApiResult<()> {
        let found = self.check_password(&account.name, password).await?;
        found.map(drop).ok_or_else(|| ApiError::forbidden("the password is wrong"))
    }

    /// Fails with 403 if a block, or a closed account, stands between a game's players.
    pub async fn expect_on_terms(&self, live: &LiveGame) -> ApiResult<()> {
        match &live.members {
            [Some(white), Some(black)] if !self.store().may_meet(white.id, black.id).await? => {
                Err(ApiError::forbidden("you cannot reach this player"))
            }
            _ => Ok(()),
        }
    }

    /// Describes a game to a page that last saw it as `shown`, and writes that out.
    pub async fn screen<T: Send + 'static>(
        &self,
        game: Arc<HostedGame>,
        shown: Option<Arc<HostedGame>>,
        write: fn(Screen) -> T,
    ) -> ApiResult<T> {
        let seen = shown.as_ref().map_or(0, |shown| shown.live.game.turns().len());
        let bytes = game.live.game.turns().len().saturating_sub(seen) * BYTES_A_FRAME;
        let (holder, hub) = (game.holder(self.client.visitor()), Arc::clone(self.hub()));
        let seat = holder.map(|holder| (holder.color, self.client.token(&holder.key)));
        let screen = move || game.live.screen(shown.as_ref().map(|shown| &shown.live), seat, hub.now());
        self.offload_if_large(bytes, move || Ok(write(screen()))).await
    }
}
