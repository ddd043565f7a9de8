//! An empty database for a test: SQLite, or one made on the server at `KOB_TEST_POSTGRES`.

use sea_orm::ConnectionTrait;
use tempfile::TempDir;

use crate::{Database, error::random_bits};

pub struct Scratch {
    pub database: Database,
    _folder: TempDir,
}

impl Scratch {
    pub async fn new() -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let Ok(server) = std::env::var("KOB_TEST_POSTGRES") else {
            return Self {
                database: Database::Sqlite(folder.path().join("kob.sqlite")),
                _folder: folder,
            };
        };
        let name = format!("kob_{:x}", random_bits().expect("random bytes"));
        let cluster = Database::Postgres(format!("{server}/postgres")).connect(1).await;
        let create = format!("CREATE DATABASE {name}");
        cluster.expect("PostgreSQL").execute_unprepared(&create).await.expect("a new database");
        Self { database: Database::Postgres(format!("{server}/{name}")), _folder: folder }
    }
}
