//! A WebSocket that holds little memory. The framework's own cannot send a message in fragments, and would
//! keep a buffer as large as the longest that it ever sent.

use std::time::Duration;

use axum::{
    body::{Body, Bytes},
    extract::Request,
    response::Response,
};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        self,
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
pub use tungstenite::{Message, protocol::frame::coding::CloseCode};

use crate::error::{ApiError, ApiResult};

/// A client that has not answered, or not read, for this long is gone.
pub const SILENCE: Duration = Duration::from_secs(40);
const FRAGMENT_BYTES: usize = 32 << 10;
const RECEIVED_BYTES: usize = 1024;

/// Each way of sending gives `None` once the client is gone.
pub struct Socket(WebSocketStream<TokioIo<Upgraded>>);

impl Socket {
    /// The answer to a handshake, and the socket that opens once that is sent.
    pub fn accept(mut request: Request) -> ApiResult<(Response, impl Future<Output = Option<Socket>>)> {
        let response = create_response_with_body(&request, Body::empty).map_err(ApiError::bad_request)?;
        let upgrade = hyper::upgrade::on(&mut request);
        let config = WebSocketConfig::default()
            .read_buffer_size(512)
            .write_buffer_size(0)
            .max_message_size(Some(RECEIVED_BYTES))
            .max_frame_size(Some(RECEIVED_BYTES));
        Ok((response, async move {
            let stream = TokioIo::new(upgrade.await.ok()?);
            Some(Socket(WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await))
        }))
    }

    pub async fn receive(&mut self) -> Option<tungstenite::Result<Message>> {
        self.0.next().await
    }

    pub async fn send_text(&mut self, mut text: Bytes) -> Option<()> {
        let mut kind = Data::Text;
        while !text.is_empty() {
            let fragment = text.split_to(text.len().min(FRAGMENT_BYTES));
            self.send(Message::Frame(Frame::message(fragment, OpCode::Data(kind), text.is_empty()))).await?;
            kind = Data::Continue;
        }
        Some(())
    }

    pub async fn send(&mut self, message: Message) -> Option<()> {
        timeout(SILENCE, self.0.send(message)).await.ok()?.ok()
    }

    /// Sends our close, or with no code the answer to the client's.
    pub async fn close(mut self, code: Option<CloseCode>) {
        let farewell = async {
            if let Some(code) = code {
                self.0.feed(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await?;
            }
            self.0.flush().await
        };
        let _ = timeout(Duration::from_secs(1), farewell).await;
    }
}
