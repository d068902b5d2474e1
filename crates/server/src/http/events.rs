//! An account's stream of its games and challenges: lines of JSON for a bot, and a WebSocket for the page.

use std::{collections::HashMap, convert::Infallible, pin::pin, sync::Arc, vec};

use avalanche_app::club::{AccountEvent, Challenges};
use avalanche_rules::Color;
use axum::{extract::Request, response::Response};
use futures_util::{Stream, StreamExt, stream};
use tokio::time::timeout;

use super::{
    call::Call,
    extract::InSession,
    socket::{CloseCode, Closed, PING_EVERY, Socket, Source},
};
use crate::{
    account::Session,
    error::ApiResult,
    hosted::HostedGame,
    hub::{Feed, News},
};

pub async fn lines(call: Call, InSession(session): InSession) -> ApiResult<Response> {
    let place = call.quotas().watcher(&call.client)?;
    let lines = Events::open(call.clone(), session, false).await?.stream().map(move |event| {
        let _held = &place;
        serde_json::to_string(&event).unwrap_or_default() + "\n"
    });
    Ok(call.ndjson(lines))
}

pub async fn socket(call: Call, InSession(session): InSession, request: Request) -> ApiResult<Response> {
    Socket::open(call.clone(), request, Events::open(call, session, true).await?)
}

struct Events {
    call: Call,
    session: Session,
    feed: Feed,
    /// The games that were in play when it opened, until they and then the challenges have been told.
    catching_up: Option<vec::IntoIter<String>>,
    /// Of the games in that first list. The feed may hold older news of them.
    revisions: HashMap<String, u64>,
}

impl Events {
    async fn open(call: Call, session: Session, is_for_page: bool) -> ApiResult<Events> {
        let feed = call.hub().feeds.open(session.account.id, is_for_page);
        let games = call.store().games_in_play(session.account.visitor).await?;
        Ok(Events { call, session, feed, catching_up: Some(games.into_iter()), revisions: HashMap::new() })
    }

    /// It ends with its session, or when it falls behind.
    fn stream(self) -> impl Stream<Item = AccountEvent> {
        stream::unfold(self, async |mut events| Some((events.next().await?, events)))
    }

    async fn next(&mut self) -> Option<AccountEvent> {
        while let Some(id) = self.catching_up.as_mut().and_then(Iterator::next) {
            let game = self.call.hub().room(&id).await.ok()?.game().ok()?;
            if let [color] = game.seats_of(&self.session.account)[..] {
                self.revisions.insert(id, game.live.revision);
                return Some(self.game(color, &game));
            }
        }
        if self.catching_up.take().is_some() {
            return self.challenges().await;
        }
        loop {
            let Ok(news) = timeout(PING_EVERY, self.feed.next()).await else {
                return self.is_signed_in().await.map(|()| AccountEvent::Ping);
            };
            match news? {
                News::Game(_, game) if self.revisions.get(&game.live.id) >= Some(&game.live.revision) => {}
                News::Game(color, game) => return Some(self.game(color, &game)),
                News::Challenges => return self.challenges().await,
                News::Sessions => self.is_signed_in().await?,
            }
        }
    }

    async fn is_signed_in(&self) -> Option<()> {
        self.call.store().has_session(self.session.id).await.ok()?.then_some(())
    }

    fn game(&self, color: Color, game: &Arc<HostedGame>) -> AccountEvent {
        AccountEvent::Game { color: color.into(), game: game.live.view(self.call.hub().now()).into() }
    }

    async fn challenges(&self) -> Option<AccountEvent> {
        let own = self.call.store().own_challenges(self.session.account.id).await.ok()?;
        let invitations = self.call.store().invitations(Some(self.session.account.id)).await.ok()?;
        Some(AccountEvent::Challenges(Challenges { challenges: self.call.hub().describe(own), invitations }))
    }
}

impl Source for Events {
    fn is_for_page(&self) -> bool {
        true
    }

    async fn pour(self, socket: &mut Socket) -> Result<Infallible, Closed> {
        let mut events = pin!(self.stream());
        loop {
            let event = socket.until(events.next()).await?.ok_or(Some(CloseCode::Normal))?;
            socket.send(serde_json::to_vec(&event).ok()).await?;
        }
    }
}
