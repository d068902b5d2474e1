//! Starts and stops a server.

use std::{fmt, io, net::SocketAddr, sync::Arc, time::Duration};

use tokio::{
    net::{TcpListener, TcpSocket},
    runtime::Runtime,
};

use crate::{
    Config, DataError,
    courier::{self, Pusher},
    endings::Endings,
    http::{Shared, listen},
    hub::Hub,
    secret::new_token,
    site::Site,
    store::Store,
    system,
};

/// How long a stop waits for requests that are under way.
const GRACE: Duration = Duration::from_secs(3);

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The data folder cannot be used.
    #[error(transparent)]
    Data(#[from] DataError),
    /// The address is busy, or is not this computer's.
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// The address that was asked for.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
    /// The system would not start the server's threads.
    #[error("cannot start the server's threads: {cause}")]
    #[non_exhaustive]
    Threads {
        /// What the system said.
        cause: io::Error,
    },
}

/// A server, running on threads of its own. Dropping it stops it cleanly.
///
/// Starting, running and dropping it block, so do them outside any async runtime.
pub struct Server {
    shared: Arc<Shared>,
    accepting: tokio::task::JoinHandle<()>,
    runtime: Option<Runtime>,
}

// Programs may rely on these. Nothing that a panic could leave half done is seen through a `Server`.
impl std::panic::UnwindSafe for Server {}
impl std::panic::RefUnwindSafe for Server {}

impl Server {
    /// Opens the data folder and starts to serve.
    ///
    /// On Unix it raises the process's limit on open files toward [`Config::max_connections`].
    pub fn start(config: &Config) -> Result<Server, StartError> {
        Server::start_with(config, true)
    }

    /// One that does not `deliver` leaves the outbox to the next, which may have other settings for mail.
    pub(crate) fn start_with(config: &Config, delivers: bool) -> Result<Server, StartError> {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .enable_all()
            .build()
            .map_err(|cause| StartError::Threads { cause })?;
        let entered = runtime.enter();
        let store = Store::open(&config.data)?;
        let cannot_listen = |cause| StartError::Listen { address: config.listen, cause };
        let listener = bind(config).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let site = Site { address, public_url: config.public_url.clone() };
        let (host_key, base) = (new_token(), site.mailed_link_base());
        let pusher = runtime
            .block_on(Pusher::new(&store, base.clone(), config.push_stand_in))
            .map_err(|cause| DataError::Unwritable { path: config.data.clone(), cause: cause.to_string() })?;
        store.publish_address(&site.local_url(), &host_key)?;
        let shared =
            Shared::new(Hub::new(store, Endings::new(&config.data)), site, pusher, &host_key, config);
        runtime.block_on(shared.hub.start());
        if delivers {
            courier::start(&shared.hub, config.mail.as_ref(), base, Arc::clone(&shared.pusher));
        }
        let accepting = tokio::spawn(listen::accept(listener, Arc::clone(&shared)));
        tracing::info!(%address, data = %config.data.display(), version = env!("CARGO_PKG_VERSION"), "serving");
        drop(entered);
        Ok(Server { shared, accepting, runtime: Some(runtime) })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.shared.site.address
    }

    /// Its address for a browser on this computer, such as `http://127.0.0.1:1977`.
    pub fn url(&self) -> String {
        self.shared.site.local_url()
    }

    /// Serves until Ctrl-C, SIGTERM or the closing of its terminal, and then stops. `ready` is called once
    /// those are listened for.
    pub fn run_until_signal(self, ready: impl FnOnce(&Server) -> io::Result<()>) -> io::Result<()> {
        let runtime = self.runtime.as_ref().expect("only dropping takes the runtime");
        let signal = runtime.block_on(async { system::stop_signal() })?;
        ready(&self)?;
        runtime.block_on(signal);
        Ok(())
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("address", &self.address()).finish_non_exhaustive()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let Some(runtime) = self.runtime.take() else { return };
        self.shared.hub.store.uptime.end();
        self.accepting.abort();
        let _ =
            runtime.block_on(async { tokio::time::timeout(GRACE, self.shared.close_connections()).await });
        runtime.shutdown_timeout(Duration::from_secs(1));
        self.shared.hub.store.close();
        tracing::info!("stopped");
    }
}

/// The next few ports come before a random one, so that the address tends to stay the same.
fn bind(config: &Config) -> io::Result<TcpListener> {
    let on_port = |port: u16| {
        let socket = if config.listen.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(SocketAddr::new(config.listen.ip(), port))?;
        socket.listen(4096)
    };
    let wanted = config.listen.port();
    on_port(wanted).or_else(|error| {
        let others = (1..10).filter_map(|step| wanted.checked_add(step)).chain([0]);
        others.filter(|_| config.any_port).find_map(|port| on_port(port).ok()).ok_or(error)
    })
}
