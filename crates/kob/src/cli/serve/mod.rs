//! `kob serve`: the whole site, or one web node of a cluster.

mod allocator;
mod flags;

use std::{process::ExitCode, sync::Arc, time::Duration};

use anyhow::Context;
use kob_server::App;
use tokio::{net::TcpListener, sync::oneshot, time::timeout};

pub use self::flags::Arguments;
use super::{
    logging,
    signals::{Signals, Urgency},
};
use crate::http::{self, Metrics};

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    allocator::return_freed_memory();
    serve(arguments)
}

#[tokio::main]
async fn serve(arguments: Arguments) -> anyhow::Result<ExitCode> {
    logging::start(&arguments.logging);
    let connections = arguments.connections(allow_many_sockets());
    let listener = listen(&arguments.listen).await?;
    let metrics_listener = match &arguments.metrics {
        Some(address) => Some(listen(address).await?),
        None => None,
    };
    let settings = arguments.settings()?;
    let timings = settings.timings.clone();
    let app = Arc::new(App::open(settings).await?);
    let metrics = Metrics::default();
    let router = http::router(app.clone(), arguments.http_settings(), metrics.clone())?;
    let signals = Signals::catch()?;

    let address = listener.local_addr()?;
    tracing::info!(version = env!("CARGO_PKG_VERSION"), %address, "serving");
    if let Some(listener) = metrics_listener {
        tracing::info!(address = %listener.local_addr()?, "serving metrics");
        tokio::spawn(http::serve_metrics(app.clone(), metrics, listener));
    }
    println!("King of Bots is at http://{address}");

    let (stop, stopped) = oneshot::channel::<()>();
    let stopped = async { _ = stopped.await };
    let mut serving =
        tokio::spawn(http::serve(router, listener, connections, timings.clone(), stopped));
    tokio::select! {
        failure = &mut serving => return Ok(failure.map(|()| ExitCode::FAILURE)?),
        failure = app.displaced() => return Err(failure),
        () = wind_down_on_a_signal(&app, signals, timings.shutdown_grace) => drop(stop),
    }
    _ = timeout(timings.request_grace, serving).await;
    app.flush().await;
    tracing::info!("stopped");
    Ok(ExitCode::SUCCESS)
}

async fn listen(address: &str) -> anyhow::Result<TcpListener> {
    /// The usual queue of 128 overflows when a school connects at once, and the system then drops
    /// or resets connections.
    const BACKLOG: i32 = 4096;
    let listener =
        TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    socket2::SockRef::from(&listener).listen(BACKLOG)?;
    Ok(listener)
}

/// The site goes on serving meanwhile, so that a player who is cut off can come back. A second
/// signal stops it at once. Either way, the games that are left go on after a restart.
async fn wind_down_on_a_signal(app: &App, mut signals: Signals, grace: Duration) {
    if signals.next().await == Urgency::Gentle {
        tracing::info!("stopping when the live games have ended, or in {} s", grace.as_secs());
        tokio::select! {
            () = app.wind_down(grace) => return,
            _ = signals.next() => {}
        }
    }
    app.wind_down(Duration::ZERO).await;
}

/// Each socket is an open file. A process usually starts with a limit of 1,024, which it may raise.
/// This gives the limit that it ends up with.
fn allow_many_sockets() -> usize {
    // macOS refuses more than its `OPEN_MAX`, whatever the hard limit says.
    const WANTED: libc::rlim_t = if cfg!(target_os = "macos") { 10_240 } else { 65_536 };
    let mut limit = libc::rlimit { rlim_cur: 1024, rlim_max: 1024 };
    // SAFETY: the calls only use the struct that they are lent. If they fail, the limit stays.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 {
            let raised =
                libc::rlimit { rlim_cur: limit.rlim_cur.max(limit.rlim_max.min(WANTED)), ..limit };
            if libc::setrlimit(libc::RLIMIT_NOFILE, &raised) == 0 {
                limit = raised;
            }
        }
    }
    usize::try_from(limit.rlim_cur).unwrap_or(usize::MAX)
}
