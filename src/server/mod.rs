//! The server. It knows nothing of `ui`, except in `http`, where the router is assembled.

mod accounts;
mod admin;
mod arena;
mod avatars;
mod bots;
mod call;
mod export;
mod games;
pub mod http;
mod ladder;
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
    metrics::Metrics,
    passwords::Passwords,
    rates::Rates,
    scheduler::Scheduler,
    sparring::SparringPlaces,
    store::{Claim, Store},
    tokens::Tokens,
    tournaments::Scoresheets,
};
pub use self::{
    call::Call,
    operator::Operator,
    registration::checked as checked_registration,
    runner::Runner,
    store::{Database, Restored, back_up, restore},
};
use crate::{
    protocol::{Activity, ApiError, Budget, ErrorCode, Registration, SealKey},
    sandbox::Launcher,
};

type Reply<T> = Result<T, ApiError>;

pub struct Settings {
    pub database: Database,
    /// Whether guests may read games and rankings, and watch.
    pub public: bool,
    /// If it is set here, the admin page cannot change it.
    pub registration: Option<Registration>,
    /// Sites whose pages may call the API, each as a browser writes its origin.
    pub allowed_origins: Vec<String>,
    pub trusted_proxies: Vec<IpNet>,
    pub budget: Budget,
    pub workers: usize,
    pub bot_games: usize,
    /// How many ladder or tournament games one user may have running.
    pub ladder_games: usize,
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
    scheduler: Scheduler,
    scoresheets: Scoresheets,
    sparring: SparringPlaces,
    _claim: Claim,
}

impl Site {
    pub async fn open(settings: Settings) -> anyhow::Result<Arc<Self>> {
        // First, or another server's live games would be taken for dead.
        let claim = settings.database.claim().await?;
        let store = Store::open(&settings.database).await?;
        let secret = store.signing_secret(&random_hex::<32>()?).await?;
        let tokens = Tokens::new(&secret)?;
        let runner = Runner::new(Launcher::this_program()?, settings.workers);
        let arena = Arena::open(store.clone(), runner.clone(), &settings).await?;
        let scheduler =
            Scheduler::start(store.clone(), Launcher::this_program()?, &settings).await?;
        Ok(Arc::new(Self {
            sparring: SparringPlaces::new(Launcher::this_program()?, settings.ladder_games),
            settings,
            store,
            passwords: Passwords::default(),
            secret,
            tokens,
            rates: Rates::default(),
            metrics: Metrics::default(),
            runner,
            arena,
            scheduler,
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
    }

    fn activity(&self) -> Activity {
        let (running_turns, waiting_turns) = self.runner.load();
        Activity { running_turns, waiting_turns, ..self.arena.activity() }
    }

    /// A key that tells nothing of the secret, or of the key for any other purpose.
    fn seal_key(&self, purpose: &str) -> SealKey {
        // The secret comes last, so that no key can be extended into another.
        SealKey(Sha256::digest(format!("{purpose}\0{}", self.secret)).into())
    }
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
