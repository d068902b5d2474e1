//! Accepts connections, up to a limit, until the server stops.

use std::{net::IpAddr, sync::Arc, time::Duration};

use axum::Router;
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::AsyncReadExt,
    net::{TcpListener, TcpStream},
    sync::Notify,
};
use tokio_io_timeout::TimeoutWriter;

use super::{client::Peer, routes, shared::Shared};
use crate::{limits, rate_limit::network_of};

/// How long a connection may sit idle, take to send a request's head, or leave an answer unread.
const IDLE: Duration = Duration::from_secs(75);
const HEAD_BYTES: usize = 64 << 10;
/// How long a connection is heard out after its last answer, or kept in order to be refused.
const PARTING: Duration = Duration::from_secs(2);

pub async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let router = routes::router(Arc::clone(&shared));
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                tokio::spawn(converse(stream, network_of(peer.ip()), router.clone(), Arc::clone(&shared)));
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn converse(stream: TcpStream, address: IpAddr, router: Router, shared: Arc<Shared>) {
    let share = shared.peers.take(address, limits::connections_from(address));
    let place = share.and_then(|share| Some((share, shared.connections.try_acquire().ok()?)));
    let hang_up = Arc::new(Notify::new());
    let peer = Peer { address, is_admitted: place.is_some(), hang_up: Arc::clone(&hang_up) };
    // Refusals too hold files open, and the database must never be left without.
    let Ok(_refusal) = place.is_none().then(|| shared.refusals.try_acquire()).transpose() else { return };
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(IDLE));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer.clone());
        router.call(request)
    });
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(if place.is_some() { IDLE } else { PARTING })
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    tokio::select! {
        // An answer that has lost its place in the backlog must not be sent on uncounted.
        biased;
        () = hang_up.notified() => return,
        () = shared.stopping() => {
            std::pin::Pin::new(&mut connection).graceful_shutdown();
            let _ = connection.await;
            return;
        }
        _ = &mut connection => {}
    }
    // Closing on unread input resets the connection, and its sender might never see their 413.
    if let Some(parts) = connection.into_parts() {
        let mut rest = parts.io.into_inner().take(2 * limits::IMPORT_BYTES as u64);
        let _ = tokio::time::timeout(PARTING, tokio::io::copy(&mut rest, &mut tokio::io::sink())).await;
    }
}
