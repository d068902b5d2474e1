//! Counts each answer against its address until it has been sent.

use std::{
    collections::{BTreeMap, HashMap},
    net::IpAddr,
    sync::{Arc, Mutex},
};

use axum::{
    Extension,
    body::{Body, Bytes, HttpBody},
    extract::{Request, State},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::TryStreamExt;
use tokio::sync::Notify;

use super::client::Client;
use crate::{error::ApiError, limits, lock, rate_limit::Ticket};

/// The answers that are made and not yet sent. Past a limit, the address that holds the most loses its oldest
/// connections: to refuse new answers instead would let those who never read shut out those who do.
pub struct Backlog {
    most: usize,
    most_an_address: usize,
    ledger: Arc<Mutex<Ledger>>,
}

#[derive(Default)]
struct Ledger {
    next: u64,
    unsent: BTreeMap<u64, Unsent>,
}

struct Unsent {
    address: IpAddr,
    bytes: usize,
    hang_up: Arc<Notify>,
}

/// Bytes that count for as long as any part of them is held, by whichever layer.
struct Held {
    bytes: Bytes,
    number: u64,
    ledger: Arc<Mutex<Ledger>>,
    _place: Option<Arc<Ticket>>,
}

impl Backlog {
    pub fn new(most: usize, most_an_address: usize) -> Backlog {
        Backlog { most, most_an_address, ledger: Arc::default() }
    }

    /// The same bytes, counted until they are dropped. So is the place of the request that they answer.
    pub fn hold(&self, client: &Client, bytes: Bytes, place: Option<Arc<Ticket>>) -> Bytes {
        if bytes.len() <= limits::BODY_BYTES {
            return bytes;
        }
        let unsent =
            Unsent { address: client.address, bytes: bytes.len(), hang_up: Arc::clone(&client.hang_up) };
        let mut ledger = lock(&self.ledger);
        ledger.next += 1;
        let number = ledger.next;
        ledger.unsent.insert(number, unsent);
        while let Some(oldest) = self.first_too_many(&ledger).and_then(|number| ledger.unsent.remove(&number))
        {
            oldest.hang_up.notify_one();
        }
        Bytes::from_owner(Held { bytes, number, ledger: Arc::clone(&self.ledger), _place: place })
    }

    fn first_too_many(&self, ledger: &Ledger) -> Option<u64> {
        let mut by_address = HashMap::new();
        for (&number, unsent) in &ledger.unsent {
            by_address.entry(unsent.address).or_insert((0, number)).0 += unsent.bytes;
        }
        let total: usize = by_address.values().map(|&(bytes, _)| bytes).sum();
        let (bytes, oldest) = by_address.into_values().max()?;
        (bytes > self.most_an_address || total > self.most).then_some(oldest)
    }
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        lock(&self.ledger).unsent.remove(&self.number);
    }
}

/// It must see an answer before that is compressed, since the whole of it is held until the end is sent.
pub async fn count(
    State(backlog): State<Arc<Backlog>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Response {
    let place = request.extensions().get::<Arc<Ticket>>().cloned();
    let (head, body) = next.run(request).await.into_parts();
    let hold = move |bytes| backlog.hold(&client, bytes, place.clone());
    if body.size_hint().exact().is_none() {
        return Response::from_parts(head, Body::from_stream(body.into_data_stream().map_ok(hold)));
    }
    match axum::body::to_bytes(body, usize::MAX).await {
        Ok(bytes) => Response::from_parts(head, hold(bytes).into()),
        Err(_) => ApiError::interrupted().into_response(),
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::secret::Cookie;

    #[test]
    fn past_a_limit_the_address_that_holds_most_loses_its_oldest_connection() {
        const SIZE: usize = 1 << 16;
        let backlog = Backlog::new(4 * SIZE, 2 * SIZE);
        let clients = [1, 2, 2, 2, 3, 4].map(|host| Client {
            cookie: Cookie::random(),
            has_cookie: true,
            signed_in: None,
            is_secure: false,
            address: [192, 0, 2, host].into(),
            host: "localhost".parse().unwrap(),
            hang_up: Arc::default(),
        });
        let hold = |client| backlog.hold(client, vec![0; SIZE].into(), None);
        let dropped = || clients.iter().position(|client| client.hang_up.notified().now_or_never().is_some());
        (0..9).for_each(|_| drop(hold(&clients[0])));
        let (ends, losers): (Vec<_>, Vec<_>) =
            clients.iter().map(|client| (hold(client).slice(SIZE - 1..), dropped())).unzip();
        assert_eq!(losers, [None, None, None, Some(1), None, Some(2)]);
        drop(ends);
        assert!(lock(&backlog.ledger).unsent.is_empty());
    }
}
