//! Where NATS is, and how to get in.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use anyhow::Context;
use async_nats::{ConnectOptions, Event, ServerAddr};
use percent_encoding::percent_decode_str;

use super::{Bus, Subject};

/// Two unanswered pings end a connection.
const PING_EVERY: Duration = Duration::from_secs(2);
const RECONNECT_EVERY: Duration = Duration::from_millis(250);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(2);

/// It has no `Debug`, since an address may hold a password.
#[derive(Clone)]
pub struct Nats {
    pub servers: Vec<String>,
    pub credentials: Option<PathBuf>,
    pub authority: Option<PathBuf>,
    pub certificate_and_key: Option<(PathBuf, PathBuf)>,
}

impl Nats {
    /// Fails if NATS cannot be reached now. After that it reconnects for as long as it takes.
    pub(crate) async fn connect(&self, service: &str) -> anyhow::Result<Bus> {
        let servers = self.servers.iter().map(|server| server.trim().parse());
        let servers: Vec<ServerAddr> = servers.collect::<Result<_, _>>().ok().context(
            "--nats must be URLs such as nats://HOST:PORT or tls://USER:PASSWORD@HOST:PORT",
        )?;
        let cut_at = Arc::new(Mutex::new(None));
        let noted = cut_at.clone();
        let options = self.secured(&servers).await?.name(format!("kob {service}")).no_echo();
        let options = options
            .custom_inbox_prefix(Subject::Replies)
            .ping_interval(PING_EVERY)
            .request_timeout(Some(REQUEST_TIMEOUT))
            .reconnect_delay_callback(|attempts| RECONNECT_EVERY * u32::from(attempts > 1))
            .event_callback(move |event| {
                note(&event, &mut noted.lock().unwrap_or_else(PoisonError::into_inner));
                async {}
            });
        // The error's own text has its cause in it already.
        let client = options.connect(servers).await;
        let client = client.map_err(|error| anyhow::anyhow!("cannot connect to NATS: {error}"))?;
        Ok(Bus { client, cut_at })
    }

    async fn secured(&self, servers: &[ServerAddr]) -> anyhow::Result<ConnectOptions> {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        // The library parses what an address has before its `@`, but does not use it.
        let login = servers.iter().find_map(|server| Some((server.username()?, server.password())));
        let mut options = match login {
            Some((user, Some(password))) => {
                ConnectOptions::with_user_and_password(decode(user), decode(password))
            }
            Some((token, None)) => ConnectOptions::with_token(decode(token)),
            None => ConnectOptions::new(),
        };
        if let Some(file) = &self.credentials {
            let read = options.credentials_file(file).await;
            options = read.with_context(|| format!("cannot use {}", file.display()))?;
        }
        if let Some(file) = &self.authority {
            options = options.add_root_certificates(file.clone()).require_tls(true);
        }
        if let Some((certificate, key)) = self.certificate_and_key.clone() {
            options = options.add_client_certificate(certificate, key).require_tls(true);
        }
        Ok(options)
    }
}

fn note(event: &Event, cut_at: &mut Option<Instant>) {
    match event {
        Event::Disconnected => tracing::warn!("lost NATS, and is reconnecting"),
        Event::Connected if cut_at.is_some() => tracing::info!("has NATS again"),
        Event::ServerError(error) => return tracing::error!(%error, "NATS refused something"),
        _ => return,
    }
    *cut_at = Some(Instant::now());
}
