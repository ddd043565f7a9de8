use std::{
    net::IpAddr,
    num::{NonZeroU16, NonZeroU32, NonZeroUsize},
    path::PathBuf,
};

use anyhow::{Context, ensure};
use clap::builder::BoolishValueParser;
use ipnet::IpNet;
use kob_protocol::{Registration, RegistrationMode};
use kob_server::{Settings, access::Visibility, accounts::checked_registration};
use kob_store::{BackupFolder, Database};
use url::Url;

use crate::{
    cli::{
        data::DataFlags, logging::Logging, nats::NatsFlags, schedule::ScheduleFlags,
        timings::TimingsFlag, web_address,
    },
    http::{ConnectionLimiter, HttpSettings},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on. 0.0.0.0:3000 lets other computers in
    #[arg(long, env = "KOB_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:3000")]
    pub listen: String,
    #[command(flatten)]
    data: DataFlags,
    /// The folder for a SQLite site's daily backups, or off [default: kob.backups, beside the database]
    #[arg(long, env = "KOB_BACKUPS", value_name = "DIR")]
    backups: Option<PathBuf>,
    /// How many daily backups to keep
    #[arg(long, env = "KOB_KEEP_BACKUPS", value_name = "N", default_value = "7")]
    keep_backups: NonZeroUsize,
    /// The disk space that each user may take, in MiB
    #[arg(long, env = "KOB_QUOTA", value_name = "MIB", default_value = "512")]
    quota: NonZeroU32,
    /// Let guests read games and rankings, and watch
    #[arg(long, env = "KOB_PUBLIC", value_parser = BoolishValueParser::new())]
    public: bool,
    #[command(flatten)]
    schedule: ScheduleFlags,
    /// The most processes that run bots for live games [default: two for each core, and at least 4]
    #[arg(long, env = "KOB_WORKERS", value_name = "N")]
    workers: Option<NonZeroU16>,
    /// The most games with a bot at once; more wait their turn [default: as many as the cores can serve]
    #[arg(long, env = "KOB_BOT_GAMES", value_name = "N")]
    bot_games: Option<NonZeroU16>,
    /// The most open connections. One address may have a third of them
    #[arg(long, env = "KOB_MAX_CONNECTIONS", value_name = "N", default_value = "12000")]
    max_connections: NonZeroUsize,
    /// Who may register: open, invite or closed [default: as the admin page has it, at first open]
    #[arg(long, env = "KOB_REGISTRATION", value_name = "MODE", value_parser = registration_mode)]
    registration: Option<RegistrationMode>,
    /// The code that registering needs. It implies --registration invite
    #[arg(long, env = "KOB_INVITE_CODE", value_name = "CODE", hide_env_values = true)]
    invite_code: Option<String>,
    /// Proxies whose X-Forwarded-For and X-Forwarded-Proto are believed, as addresses or networks
    #[arg(long, env = "KOB_TRUST_PROXY", value_name = "ADDRESS,..", value_delimiter = ',', value_parser = network)]
    trust_proxy: Vec<IpNet>,
    /// Sites whose pages may call the API with a token, such as https://club.example
    #[arg(long, env = "KOB_ALLOW_ORIGIN", value_name = "ORIGIN,..", value_delimiter = ',', value_parser = web_address)]
    allow_origin: Vec<Url>,
    /// Serve Prometheus metrics at /metrics on this address, such as 127.0.0.1:9300
    #[arg(long, env = "KOB_METRICS", value_name = "ADDRESS")]
    pub metrics: Option<String>,
    #[command(flatten)]
    pub logging: Logging,
    /// Make pages reload when the server restarts or a style changes, for scripts/dev
    #[arg(long, hide = true)]
    reload: bool,
    #[command(flatten)]
    nats: NatsFlags,
    #[command(flatten)]
    timings: TimingsFlag,
}

impl Arguments {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        let schedule = self.schedule.schedule()?;
        let nats = self.nats.if_any();
        ensure!(
            nats.is_none() || self.workers.is_none(),
            "in a cluster, --workers is for kob runner"
        );
        let count = |given: Option<NonZeroU16>| given.map(|n| n.get().into());
        let registration = self.fixed_registration().context("--invite-code")?;
        let timings = self.timings.timings();
        // A node of a cluster has no data folder.
        let database = if nats.is_some() { self.data.database()? } else { self.data.prepare()? };
        Ok(Settings {
            registration,
            backups: self.backup_folder(&database)?,
            database: database.with_timeouts(timings.postgres_timeouts()),
            nats,
            visibility: if self.public { Visibility::Public } else { Visibility::UsersOnly },
            schedule,
            workers: count(self.workers),
            bot_games: count(self.bot_games),
            quota_bytes: u64::from(self.quota.get()) << 20,
            timings,
        })
    }

    pub fn http_settings(&self) -> HttpSettings {
        let origins = self.allow_origin.iter().map(|url| url.origin().ascii_serialization());
        HttpSettings {
            allowed_origins: origins.collect(),
            trusted_proxies: self.trust_proxy.clone(),
            reload: self.reload,
        }
    }

    /// A quarter of the process's files, and at most 512, are left for the database and the bots.
    pub fn connections(&self, file_limit: usize) -> ConnectionLimiter {
        let room = file_limit - (file_limit / 4).min(512);
        if room < self.max_connections.get() {
            tracing::warn!(
                connections = room,
                "the limit of open files allows fewer than --max-connections"
            );
        }
        ConnectionLimiter::new(room.min(self.max_connections.get()), &self.trust_proxy)
    }

    fn backup_folder(&self, database: &Database) -> anyhow::Result<Option<BackupFolder>> {
        if self.backups.as_ref().is_some_and(|given| given.as_os_str().eq_ignore_ascii_case("off"))
        {
            return Ok(None);
        }
        let folder = BackupFolder::of(database, self.backups.clone(), self.keep_backups.get());
        ensure!(
            folder.is_some() || self.backups.is_none(),
            "--backups is for SQLite; back up PostgreSQL with kob backup or its own tools"
        );
        Ok(folder)
    }

    fn fixed_registration(&self) -> anyhow::Result<Option<Registration>> {
        let code = self.invite_code.as_deref();
        let mode = self.registration.or(code.map(|_| RegistrationMode::Invite));
        ensure!(
            code.is_none() || mode != Some(RegistrationMode::Open),
            "it cannot go with --registration open, which lets anyone in"
        );
        Ok(mode.map(|mode| checked_registration(mode, code.unwrap_or_default())).transpose()?)
    }
}

fn registration_mode(text: &str) -> Result<RegistrationMode, &'static str> {
    serde_json::from_value(text.to_lowercase().into()).map_err(|_| "it is open, invite or closed")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let alone = || text.parse::<IpAddr>().map(IpNet::from);
    text.parse().or_else(|_| alone()).map_err(|_| "write it as 127.0.0.1 or 10.0.0.0/8")
}
