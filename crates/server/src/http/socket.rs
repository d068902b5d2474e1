//! A WebSocket that only sends, and holds little memory. The framework's own cannot send a message in fragments, and
//! would keep a buffer as large as the longest that it ever sent.

use std::{convert::Infallible, pin::pin, sync::Arc, time::Duration};

use avalanche_app::hosting::LiveEvent;
use axum::{body::Body, extract::Request, response::Response};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};
pub use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Message,
        handshake::server::create_response_with_body,
        protocol::{
            CloseFrame, Role, WebSocketConfig,
            frame::{
                Frame,
                coding::{Data, OpCode},
            },
        },
    },
};

use super::{call::Call, shared::too_many_connections};
use crate::error::{ApiError, ApiResult};

pub const PING_EVERY: Duration = Duration::from_secs(15);
/// A client that has not answered, or not read, for this long is gone.
const SILENCE: Duration = Duration::from_secs(40);
/// Clients have nothing to send but pings and answers to ours.
const FRAMES_A_PING: u32 = 100;
const FRAGMENT_BYTES: usize = 32 << 10;
const RECEIVED_BYTES: usize = 1024;

/// Why a socket ends: our close code, or none if it is the client who has gone.
pub type Closed = Option<CloseCode>;

/// What a socket sends, for as long as it lasts.
pub trait Source: Send + 'static {
    /// A page can neither send nor see the protocol's own pings, so any text of its is answered with one of ours.
    fn is_for_page(&self) -> bool;

    fn pour(self, socket: &mut Socket) -> impl Future<Output = Result<Infallible, Closed>> + Send;
}

pub struct Socket {
    stream: WebSocketStream<TokioIo<Upgraded>>,
    call: Call,
    answers_text: bool,
    pings: Interval,
    last_heard: Instant,
    frames: u32,
}

impl Socket {
    /// Gives the answer to a handshake. The socket opens once that is sent.
    pub fn open(call: Call, mut request: Request, source: impl Source) -> ApiResult<Response> {
        let answers_text = source.is_for_page();
        let response = create_response_with_body(&request, Body::empty).map_err(ApiError::bad_request)?;
        let (upgrade, shared) = (hyper::upgrade::on(&mut request), Arc::clone(&call.shared));
        let connection =
            Arc::clone(&shared.connections).try_acquire_owned().map_err(|_| too_many_connections())?;
        let watcher = shared.quotas.watcher(&call.client)?;
        let config = WebSocketConfig::default()
            .read_buffer_size(512)
            .write_buffer_size(0)
            .max_message_size(Some(RECEIVED_BYTES))
            .max_frame_size(Some(RECEIVED_BYTES));
        tokio::spawn(async move {
            let (_places, hang_up) = ((connection, watcher), Arc::clone(&call.client.hang_up));
            let Ok(upgraded) = upgrade.await else { return };
            let stream =
                WebSocketStream::from_raw_socket(TokioIo::new(upgraded), Role::Server, Some(config)).await;
            let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
            pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
            let mut socket =
                Socket { stream, call, answers_text, pings, last_heard: Instant::now(), frames: 0 };
            let code = tokio::select! {
                biased;
                () = hang_up.notified() => return,
                () = shared.stopping() => Some(CloseCode::Restart),
                Err(code) = source.pour(&mut socket) => code,
            };
            socket.close(code).await;
        });
        Ok(response)
    }

    /// Keeps the connection alive while it waits for something to send.
    pub async fn until<T>(&mut self, wait: impl Future<Output = T>) -> Result<T, Closed> {
        let (mut wait, ping) = (pin!(wait), || serde_json::to_vec(&LiveEvent::Ping).ok());
        loop {
            tokio::select! {
                value = &mut wait => return Ok(value),
                _ = self.pings.tick() => {
                    if self.last_heard.elapsed() > SILENCE {
                        return Err(Some(CloseCode::Away));
                    }
                    self.frames = 0;
                    self.send_message(Message::Ping(Default::default())).await?;
                    self.send(ping()).await?;
                }
                frame = self.stream.next() => {
                    (self.last_heard, self.frames) = (Instant::now(), self.frames + 1);
                    match frame {
                        None | Some(Ok(Message::Close(_))) => return Err(None),
                        _ if self.frames > FRAMES_A_PING => return Err(Some(CloseCode::Policy)),
                        Some(Ok(Message::Text(_))) if self.answers_text => self.send(ping()).await?,
                        Some(Ok(_)) => {}
                        Some(Err(_)) => return Err(Some(CloseCode::Policy)),
                    }
                }
            }
        }
    }

    pub async fn send(&mut self, json: Option<Vec<u8>>) -> Result<(), Closed> {
        let mut text = self.call.shared.backlog.hold(&self.call.client, json.ok_or(None)?.into(), None);
        let mut kind = Data::Text;
        while !text.is_empty() {
            let fragment = text.split_to(text.len().min(FRAGMENT_BYTES));
            self.send_message(Message::Frame(Frame::message(fragment, OpCode::Data(kind), text.is_empty())))
                .await?;
            kind = Data::Continue;
        }
        Ok(())
    }

    async fn send_message(&mut self, message: Message) -> Result<(), Closed> {
        timeout(SILENCE, self.stream.send(message)).await.ok().and_then(Result::ok).ok_or(None)
    }

    /// Sends our close, or with no code the answer to the client's.
    async fn close(mut self, code: Closed) {
        let farewell = async {
            if let Some(code) = code {
                self.stream.feed(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await?;
            }
            self.stream.flush().await
        };
        let _ = timeout(Duration::from_secs(1), farewell).await;
    }
}
