//! Who is asking.

use std::{net::IpAddr, sync::Arc};

use axum::http::uri::Authority;
use tokio::sync::Notify;

use crate::{
    queue::Asker,
    secret::{Cookie, Visitor},
};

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
