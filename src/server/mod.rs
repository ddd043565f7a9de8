//! The server. It knows nothing of `ui`, except in `http`, where the router is assembled.

mod accounts;
mod arena;
mod avatars;
mod bots;
mod call;
mod games;
pub mod http;
mod ladder;
mod matchmaker;
mod passwords;
mod profiles;
mod runner;
mod scheduler;
mod sharing;
mod sparring;
mod store;
mod tokens;
mod tournaments;
mod usernames;
mod workshop;

use std::sync::Arc;

pub use call::Call;
pub use runner::Runner;
use sha2::{Digest, Sha256};
pub use store::Database;

use self::{
    arena::Arena, passwords::Passwords, scheduler::Scheduler, sparring::SparringPlaces,
    store::Store, tokens::Tokens, tournaments::Scoresheets,
};
use crate::{
    protocol::{ApiError, Budget, ErrorCode, SealKey},
    sandbox::Launcher,
};

type Reply<T> = Result<T, ApiError>;

pub struct Settings {
    pub database: Database,
    /// Whether guests may read games and rankings, and watch.
    pub public: bool,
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
    runner: Runner,
    arena: Arena,
    scheduler: Scheduler,
    scoresheets: Scoresheets,
    sparring: SparringPlaces,
}

impl Site {
    pub async fn open(settings: Settings) -> anyhow::Result<Arc<Self>> {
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
            runner,
            arena,
            scheduler,
            scoresheets: Scoresheets::default(),
        }))
    }

    /// A key that tells nothing of the secret, or of the key for any other purpose.
    fn seal_key(&self, purpose: &str) -> SealKey {
        // The secret comes last, so that no key can be extended into another.
        SealKey(Sha256::digest(format!("{purpose}\0{}", self.secret)).into())
    }
}

/// Logs the cause of a failure that is not the caller's, and keeps it from them.
fn internal(cause: impl std::fmt::Display) -> ApiError {
    tracing::error!(%cause, "a request failed");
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
