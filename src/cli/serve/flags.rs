use std::{net::IpAddr, num::NonZeroU16, thread};

use anyhow::{Context, ensure};
use clap::builder::BoolishValueParser;
use ipnet::IpNet;
use url::Url;

use super::logging::LogFormat;
use crate::{
    cli::{place::Place, web_address},
    protocol::{Budget, Registration, RegistrationMode},
    server::{Settings, checked_registration},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on. 0.0.0.0:3000 lets other computers in
    #[arg(long, env = "KOB_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:3000")]
    pub listen: String,
    #[command(flatten)]
    place: Place,
    /// Let guests read games and rankings, and watch
    #[arg(long, env = "KOB_PUBLIC", value_parser = BoolishValueParser::new())]
    public: bool,
    /// Operations that a bot may use in a turn. It can be raised, but not lowered
    #[arg(long, env = "KOB_BUDGET", value_name = "OPS", default_value_t)]
    budget: Budget,
    /// The most processes that run bots [default: two for each core, and at least 4]
    #[arg(long, env = "KOB_WORKERS", value_name = "N")]
    workers: Option<NonZeroU16>,
    /// The most games with a bot at once; more wait their turn [default: four for each core]
    #[arg(long, env = "KOB_BOT_GAMES", value_name = "N")]
    bot_games: Option<NonZeroU16>,
    /// How many ladder or tournament games one user may have running. The server runs up to twice as
    /// many [default: one for each core]
    #[arg(long, env = "KOB_LADDER_GAMES", value_name = "N")]
    ladder_games: Option<NonZeroU16>,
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
    /// What to log, as a filter such as `debug` or `warn,king_of_bots=debug`
    #[arg(long, env = "KOB_LOG", value_name = "FILTER", default_value = "warn,king_of_bots=info")]
    pub log: String,
    /// How to write the log, which goes to stderr
    #[arg(long, env = "KOB_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
    /// Make pages reload when the server restarts, for scripts/dev
    #[arg(long, hide = true)]
    reload: bool,
}

impl Arguments {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        let Self { public, budget, reload, .. } = *self;
        ensure!(
            budget >= Budget::STANDARD,
            "--budget cannot be below {}, which bots rely on",
            Budget::STANDARD
        );
        let cores = thread::available_parallelism()?.get();
        let or = |given: Option<NonZeroU16>, default| given.map_or(default, |n| n.get().into());
        Ok(Settings {
            registration: self.fixed_registration().context("--invite-code")?,
            database: self.place.prepare()?,
            public,
            allowed_origins: self
                .allow_origin
                .iter()
                .map(|url| url.origin().ascii_serialization())
                .collect(),
            trusted_proxies: self.trust_proxy.clone(),
            budget,
            workers: or(self.workers, (2 * cores).max(4)),
            bot_games: or(self.bot_games, 4 * cores),
            ladder_games: or(self.ladder_games, cores),
            reload,
        })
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
