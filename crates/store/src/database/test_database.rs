//! An empty database for a test, and rows to put in it.

use kob_protocol::{Bot, Format, House, TournamentId, UserId};
use kob_rules::{Seed, WallCount};
use sea_orm::ConnectionTrait;
use tempfile::TempDir;
use time::{Duration, OffsetDateTime};

use crate::{BotDraft, Database, NewTournament, Store, error::random_bits};

pub struct TestDatabase {
    pub database: Database,
    _folder: TempDir,
}

impl TestDatabase {
    /// On SQLite, unless `KOB_TEST_POSTGRES` names a server.
    pub async fn new() -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let database = match std::env::var("KOB_TEST_POSTGRES") {
            Ok(server) => create_on_postgres(&server).await,
            Err(_) => Database::Sqlite(folder.path().join("kob.sqlite")),
        };
        Self { database, _folder: folder }
    }

    pub async fn open(&self) -> Store {
        Store::open_without_a_lock(&self.database).await.expect("a migrated database")
    }
}

async fn create_on_postgres(server: &str) -> Database {
    let name = format!("kob_{:x}", random_bits().expect("random bits"));
    let connection =
        Database::from_url(&format!("{server}/postgres")).expect("a URL").connect().await;
    let create = format!("CREATE DATABASE {name}");
    connection.expect("PostgreSQL").execute_unprepared(&create).await.expect("a new database");
    Database::from_url(&format!("{server}/{name}")).expect("a URL")
}

/// A new user's bot.
pub async fn add_bot(store: &Store, username: &str) -> Bot {
    let account = store.create_account(username.into(), username.into(), String::new()).await;
    let draft = BotDraft {
        title: "Up".into(),
        description: String::new(),
        code: "fn choose(game) { UP }".into(),
        compile_error: None,
        is_paused: false,
    };
    store.create_bot(account.expect("an account").user.id, draft, None).await.expect("a bot")
}

/// An open round robin with two house bots, and two games for each pairing.
pub async fn add_tournament(store: &Store, organiser: UserId) -> TournamentId {
    let new = NewTournament {
        class: None,
        organiser,
        name: "Cup".into(),
        key: "key".into(),
        deadline: OffsetDateTime::now_utc() + Duration::DAY,
        format: Format::RoundRobin,
        games_per_pairing: 2,
        collects_code: false,
        allows: Default::default(),
        description: String::new(),
        walls: WallCount::STANDARD,
        is_private: false,
        holds_results: false,
        swiss_rounds: None,
        seed: Seed::default(),
        house: vec![(House::Random, 1.0), (House::Flood, 1.0)],
    };
    store.create_tournament(new).await.expect("a tournament").id
}
