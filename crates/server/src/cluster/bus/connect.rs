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
use crate::common::Timings;

/// It has no `Debug`, since an address may hold a password.
#[derive(Clone)]
pub struct Nats {
    pub servers: Vec<String>,
    pub credentials: Option<PathBuf>,
    /// A certificate authority to trust in place of the system's.
    pub authority: Option<PathBuf>,
    pub certificate_and_key: Option<(PathBuf, PathBuf)>,
}

impl Nats {
    /// Fails if NATS cannot be reached now. After that it reconnects for as long as it takes.
    pub(crate) async fn connect(&self, service: &str, timings: &Timings) -> anyhow::Result<Bus> {
        let servers = self.servers.iter().map(|server| server.trim().parse());
        let servers: Vec<ServerAddr> = servers.collect::<Result<_, _>>().ok().context(
            "--nats must be URLs such as nats://HOST:PORT or tls://USER:PASSWORD@HOST:PORT",
        )?;
        let connection_changed_at = Arc::new(Mutex::new(None));
        let changed_at = connection_changed_at.clone();
        let reconnect_delay = timings.nats_reconnect;
        let options = self
            .security_options(&servers)
            .await?
            .name(format!("kob {service}"))
            .no_echo()
            .custom_inbox_prefix(Subject::Replies)
            .ping_interval(timings.nats_ping)
            .request_timeout(Some(timings.nats_timeout))
            .reconnect_delay_callback(
                move |attempts| if attempts > 1 { reconnect_delay } else { Duration::ZERO },
            )
            .event_callback(move |event| {
                record_event(
                    &event,
                    &mut changed_at.lock().unwrap_or_else(PoisonError::into_inner),
                );
                async {}
            });
        // The error's own text has its cause in it already.
        let client = options.connect(servers).await;
        let client = client.map_err(|error| anyhow::anyhow!("cannot connect to NATS: {error}"))?;
        Ok(Bus { client, connection_changed_at })
    }

    async fn security_options(&self, servers: &[ServerAddr]) -> anyhow::Result<ConnectOptions> {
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

fn record_event(event: &Event, connection_changed_at: &mut Option<Instant>) {
    match event {
        Event::Disconnected => tracing::warn!("lost NATS, and is reconnecting"),
        Event::Connected if connection_changed_at.is_some() => tracing::info!("has NATS again"),
        Event::ServerError(error) => return tracing::error!(%error, "NATS refused something"),
        Event::ClientError(error) => return tracing::error!(%error, "cannot reconnect to NATS"),
        _ => return,
    }
    *connection_changed_at = Some(Instant::now());
}
