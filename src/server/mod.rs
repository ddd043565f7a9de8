//! The server. It knows nothing of `ui`, except in `http`, where the router is assembled.

mod accounts;
mod admin;
mod arena;
mod avatars;
mod bots;
mod bus;
mod call;
mod export;
mod games;
pub mod http;
mod ladder;
mod lobby;
mod matchmaker;
mod metrics;
mod operator;
mod passwords;
mod personal_tokens;
mod profiles;
mod rates;
mod registration;
mod runner;
mod scheduler;
mod sharing;
mod sparring;
mod store;
mod tokens;
mod tournaments;
mod usernames;
mod workshop;

use std::{sync::Arc, time::Duration};

use ipnet::IpNet;
use sha2::{Digest, Sha256};

use self::{
    arena::Arena,
    bus::{Bell, Bus, Subject},
    metrics::Metrics,
    passwords::Passwords,
    rates::Rates,
    runner::{Lane, Runner},
    sparring::SparringPlaces,
    store::{Claim, NodeId, Store},
    tokens::Tokens,
    tournaments::Scoresheets,
};
pub use self::{
    bus::Nats,
    call::Call,
    matchmaker::serve_as_matchmaker,
    operator::Operator,
    registration::checked as checked_registration,
    runner::serve_as_runner,
    scheduler::Schedule,
    store::{Database, Restored, back_up, copy_site, restore},
};
use crate::{
    protocol::{ApiError, Budget, ErrorCode, Registration, SealKey},
    sandbox::Launcher,
};

type Reply<T> = Result<T, ApiError>;

pub struct Settings {
    pub database: Database,
    /// `None` for a server that does all the work itself.
    pub nats: Option<Nats>,
    /// Whether guests may read games and rankings, and watch.
    pub public: bool,
    /// If it is set here, the admin page cannot change it.
    pub registration: Option<Registration>,
    /// Sites whose pages may call the API, each as a browser writes its origin.
    pub allowed_origins: Vec<String>,
    pub trusted_proxies: Vec<IpNet>,
    pub budget: Budget,
    /// Each of these three has a default that follows from the runner's cores.
    pub workers: Option<usize>,
    pub bot_games: Option<usize>,
    pub ladder_games: Option<usize>,
    /// Whether pages reload when the server restarts.
    pub reload: bool,
}

/// Everything that requests share.
pub struct Site {
    settings: Settings,
    store: Store,
    passwords: Passwords,
    secret: String,
    tokens: Tokens,
    rates: Rates,
    metrics: Metrics,
    runner: Runner,
    arena: Arena,
    bus: Option<Bus>,
    schedule_changed: Bell,
    scoresheets: Scoresheets,
    sparring: SparringPlaces,
    _claim: Claim,
}

impl Site {
    pub async fn open(settings: Settings) -> anyhow::Result<Arc<Self>> {
        let (node, database) = (NodeId::random()?, &settings.database);
        // First, or another server's live games would be taken for dead.
        let (claim, bus) = match &settings.nats {
            Some(nats) => (database.join(node).await?, Some(nats.connect("serve").await?)),
            None => (database.claim().await?, None),
        };
        let store = Store::open(database).await?;
        store.seat_house_bots().await?;
        let secret = store.signing_secret(&random_hex::<32>()?).await?;
        let tokens = Tokens::new(&secret)?;
        let schedule_changed = Bell::default();
        let runner = match &bus {
            Some(bus) => {
                schedule_changed.wire_to(bus, Subject::ScheduleChanged);
                Runner::in_a_cluster(bus).await?
            }
            None => run_bots_here(&settings, &store, &schedule_changed)?,
        };
        let arena =
            Arena::open(node, bus.clone(), store.clone(), runner.clone(), &settings).await?;
        Ok(Arc::new(Self {
            sparring: SparringPlaces::default(),
            settings,
            store,
            passwords: Passwords::default(),
            secret,
            tokens,
            rates: Rates::default(),
            metrics: Metrics::default(),
            runner,
            arena,
            bus,
            schedule_changed,
            scoresheets: Scoresheets::default(),
            _claim: claim,
        }))
    }

    /// Starts no more live games. Those that outlast `grace` are aborted.
    pub async fn wind_down(&self, grace: Duration) {
        self.arena.wind_down(grace).await;
    }

    /// The last step before the process ends. If it fails, that is logged and nothing is lost.
    pub async fn put_away(&self) {
        _ = self.store.checkpoint().await;
        if let Some(bus) = &self.bus {
            bus.flush().await;
        }
    }

    /// A key that tells nothing of the secret, or of the key for any other purpose.
    fn seal_key(&self, purpose: &str) -> SealKey {
        // The secret comes last, so that no key can be extended into another.
        SealKey(Sha256::digest(format!("{purpose}\0{}", self.secret)).into())
    }
}

/// The runner and the scheduler of a server on its own.
fn run_bots_here(settings: &Settings, store: &Store, changed: &Bell) -> anyhow::Result<Runner> {
    let cores = std::thread::available_parallelism()?.get();
    let (budget, per_user) = (settings.budget, settings.ladder_games);
    let runner = Runner::here(&Launcher::this_program()?, cores, |lane| match lane {
        Lane::Live => settings.workers.unwrap_or((2 * cores).max(4)),
        Lane::Sparring => per_user.unwrap_or(cores),
        Lane::Scheduled => scheduler::games_at_once(per_user.unwrap_or(cores)),
    });
    let schedule = Schedule { budget, per_user };
    tokio::spawn(scheduler::run(store.clone(), runner.clone(), schedule, changed.clone()));
    Ok(runner)
}

/// Logs the cause of a failure that is not the caller's, and keeps it from them.
fn internal(cause: impl std::fmt::Display) -> ApiError {
    tracing::error!(cause = cause.to_string(), "a request failed");
    ErrorCode::Internal.into()
}

fn random_bits() -> Reply<u64> {
    getrandom::u64().map_err(internal)
}

fn random_bytes<const BYTES: usize>() -> Reply<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(internal)?;
    Ok(bytes)
}

fn random_hex<const BYTES: usize>() -> Reply<String> {
    Ok(hex(&random_bytes::<BYTES>()?))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn require(condition: bool, otherwise: ErrorCode) -> Reply<()> {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}
