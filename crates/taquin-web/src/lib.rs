//! The window of Taquin: a server on the loopback address, and the page that it carries.
//!
//! ```no_run
//! let server = taquin_web::Server::bind(None)?;
//! println!("http://{}/", server.address());
//! server.run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod engine;
mod guard;
mod jobs;
mod limits;
mod page;

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, SocketAddr, TcpListener},
    ops::RangeInclusive,
    sync::Arc,
};

use axum::{
    Router,
    extract::DefaultBodyLimit,
    middleware,
    routing::{get, post},
};

/// Where a server goes when no port is asked for. A steady port keeps bookmarks and shared addresses working.
const USUAL_PORTS: RangeInclusive<u16> = 8015..=8114;

/// A server that holds its port, so that a browser may connect before it runs.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

/// Why a server has no port.
#[derive(Debug, thiserror::Error)]
pub enum BindError {
    /// Another program listens there.
    #[error("port {0} is in use: choose another with --port, or leave that out for the next free one")]
    InUse(u16),
    /// The system refused for another reason.
    #[error("cannot listen on port {0}")]
    Refused(u16, #[source] io::Error),
}

impl Server {
    /// Listens on `port` of 127.0.0.1, or else on the first free port from 8015.
    pub fn bind(port: Option<u16>) -> Result<Self, BindError> {
        let Some(port) = port else {
            return USUAL_PORTS
                .into_iter()
                .find_map(|port| Self::bind(Some(port)).ok())
                .map_or_else(|| Self::bind(Some(0)), Ok);
        };
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|listener| Ok(Self { address: listener.local_addr()?, listener }))
            .map_err(|cause| match cause.kind() {
                ErrorKind::AddrInUse => BindError::InUse(port),
                _ => BindError::Refused(port, cause),
            })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        use axum::serve::ListenerExt;
        self.listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(2 * limits::SEARCHES).build()?.block_on(async {
            // An answer is several small writes, which must not wait for each other's receipts.
            let listener =
                tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
            axum::serve(listener, routes()).await
        })
    }
}

fn routes() -> Router {
    Router::new()
        .route("/api/ask", post(jobs::ask))
        .route("/api/searches", post(jobs::start).get(jobs::count))
        .route("/api/searches/{id}/stop", post(jobs::stop))
        .fallback_service(get(page::file))
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(middleware::from_fn(guard::admit))
        .with_state(Arc::new(jobs::Jobs::new()))
}
