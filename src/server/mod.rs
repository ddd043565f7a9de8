//! The server. It knows nothing of `ui`, except in `http`, where the router is assembled.

mod accounts;
mod arena;
mod bots;
mod call;
mod games;
pub mod http;
mod matchmaker;
mod passwords;
mod runner;
mod store;
mod tokens;
mod usernames;

use std::sync::Arc;

pub use call::Call;
pub use runner::Runner;
pub use store::Database;

use self::{arena::Arena, passwords::Passwords, store::Store, tokens::Tokens};
use crate::{
    protocol::{ApiError, Budget, ErrorCode},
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
    /// Whether pages reload when the server restarts.
    pub reload: bool,
}

/// Everything that requests share.
pub struct Site {
    settings: Settings,
    store: Store,
    passwords: Passwords,
    tokens: Tokens,
    runner: Runner,
    arena: Arena,
}

impl Site {
    pub async fn open(settings: Settings) -> anyhow::Result<Arc<Self>> {
        let store = Store::open(&settings.database).await?;
        let tokens = Tokens::new(&store.signing_secret(&random_hex::<32>()?).await?)?;
        let runner = Runner::new(Launcher::this_program()?, settings.workers);
        let arena = Arena::open(store.clone(), runner.clone(), &settings).await?;
        Ok(Arc::new(Self {
            settings,
            store,
            passwords: Passwords::default(),
            tokens,
            runner,
            arena,
        }))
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

fn random_hex<const BYTES: usize>() -> Reply<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(internal)?;
    Ok(hex(&bytes))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn require(condition: bool, otherwise: ErrorCode) -> Reply<()> {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}
