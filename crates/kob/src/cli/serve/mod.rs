mod flags;

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use kob_server::App;
use tokio::{net::TcpListener, sync::oneshot, time::timeout};

pub use self::flags::Arguments;
use super::{
    AllGood, logging,
    signals::{Signals, Urgency},
};
use crate::{http, http::Metrics};

const GRACE_FOR_GAMES: Duration = Duration::from_secs(30);
const GRACE_FOR_REQUESTS: Duration = Duration::from_secs(2);

#[tokio::main]
pub async fn run(arguments: Arguments) -> anyhow::Result<AllGood> {
    logging::start(&arguments.logging);
    allow_many_sockets();
    let listener = listen(&arguments.listen).await?;
    let metrics_listener = match &arguments.metrics {
        Some(address) => Some(listen(address).await?),
        None => None,
    };
    let app = Arc::new(App::open(arguments.settings()?).await?);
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
    let mut serving = tokio::spawn(http::serve(router, listener, async { _ = stopped.await }));
    tokio::select! {
        failure = &mut serving => return failure?.map(|()| false),
        () = wind_down_on_a_signal(&app, signals) => drop(stop),
    }
    _ = timeout(GRACE_FOR_REQUESTS, serving).await;
    app.flush().await;
    tracing::info!("stopped");
    Ok(true)
}

async fn listen(address: &str) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))
}

/// The site goes on serving meanwhile, so that a player who is cut off can come back.
async fn wind_down_on_a_signal(app: &App, mut signals: Signals) {
    if signals.next().await == Urgency::Gentle {
        tracing::info!("stopping when the live games have ended, or in 30 s");
        tokio::select! {
            () = app.wind_down(GRACE_FOR_GAMES) => return,
            _ = signals.next() => {}
        }
    }
    app.wind_down(Duration::ZERO).await;
}

/// A process usually starts with room for 1,024 files, and may raise that by itself.
fn allow_many_sockets() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls only use the struct that they are lent. If they fail, the limit stays.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_cur.max(limit.rlim_max.min(65_536));
            libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
        }
    }
}
