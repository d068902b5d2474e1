//! A request under way: who asks, and all that its handler can reach.

use std::{convert::Infallible, sync::Arc};

use avalanche_app::live::{Command, GameView, Screen};
use axum::{Json, extract::FromRequestParts, http::request::Parts};

use super::{client::Client, quotas::Quotas, shared::Shared};
use crate::{
    error::ApiResult,
    hosted::HostedGame,
    hub::{Hub, Room},
    limits,
    rate_limit::Ticket,
    store::Store,
};

/// A frame is as much work as this much input, so that only a game of over 250 turns is large.
const BYTES_A_FRAME: usize = 64;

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
        let seat = holder.map(|holder| (holder.color, self.client.cookie.token(&holder.key.salt)));
        let screen = move || game.live.screen(shown.as_ref().map(|shown| &shown.live), seat, hub.now());
        self.offload_if_large(bytes, move || Ok(write(screen()))).await
    }
}
