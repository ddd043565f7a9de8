//! Accepts connections, and gives each the deadlines and bounds that `axum::serve` has no settings for.

use std::{net::SocketAddr, pin::pin, sync::Arc};

use axum::{Router, extract::ConnectInfo, serve::Listener};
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
use kob_server::common::Timings;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::watch,
};

use super::connections::{ConnectionLimiter, ConnectionSlot};

/// The most that a connection buffers, and so the limit of a request's headers.
const BUFFER_BYTES: usize = 32 * 1024;

/// Once `stop` has finished, it answers the requests that it has, and returns. The wait for headers runs from
/// the end of one request to the end of the next one's headers, so it also ends an idle connection.
pub async fn serve(
    router: Router,
    mut listener: TcpListener,
    connections: ConnectionLimiter,
    timings: Arc<Timings>,
    stop: impl Future<Output = ()>,
) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(timings.header_wait);
    http.max_buf_size(BUFFER_BYTES).max_header_size(BUFFER_BYTES);
    let (stopping, _) = watch::channel(());
    let mut stop = pin!(stop);
    loop {
        // Axum's `accept` logs a failure, and tries again.
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stop => break,
        };
        if let Some(slot) = connections.admit(peer.ip()) {
            // A client that stops reading would otherwise hold its reply for ever.
            #[cfg(target_os = "linux")]
            let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(timings.body_wait));
            let connection = Connection { stream, peer, slot: Arc::new(slot) };
            tokio::spawn(connection.serve(http.clone(), router.clone(), stopping.subscribe()));
        }
        // An evicted connection must get to close its file before many more are opened.
        tokio::task::yield_now().await;
    }
    drop(listener);
    stopping.send_replace(());
    stopping.closed().await;
}

struct Connection {
    stream: TcpStream,
    peer: SocketAddr,
    slot: Arc<ConnectionSlot>,
}

impl Connection {
    async fn serve(self, http: http1::Builder, router: Router, mut stopping: watch::Receiver<()>) {
        let Self { stream, peer, slot } = self;
        // Without this, each small write of a page or a turn waits 40 ms for the last one's receipt.
        _ = stream.set_nodelay(true);
        let router = TowerToHyperService::new(router);
        let service = service_fn(|mut request: Request<Incoming>| {
            slot.note_request();
            request.extensions_mut().insert(ConnectInfo(peer));
            request.extensions_mut().insert(slot.clone());
            router.call(request)
        });
        let mut connection =
            pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        loop {
            // An error is the client's, such as hanging up or missing a deadline.
            tokio::select! {
                _ = &mut connection => return,
                () = slot.evicted() => return,
                Ok(()) = stopping.changed() => connection.as_mut().graceful_shutdown(),
            }
        }
    }
}
