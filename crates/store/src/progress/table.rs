//! Games' progress in PostgreSQL, on a connection of its own that does not wait for the disk.

use std::collections::HashSet;

use sea_orm::{ConnectionTrait, Statement, Value};

use super::Progress;
use crate::{
    Database, StoreResult,
    database::{locks::Lease, pool::Pool},
};

#[derive(Clone)]
pub struct ProgressTable(Pool);

impl ProgressTable {
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        database.pool(1, &[("synchronous_commit", "off")]).await.map(Self)
    }

    pub fn requiring(self, lease: Option<Lease>) -> Self {
        Self(self.0.requiring(lease))
    }

    pub async fn claim(&self, game_key: i64, epoch: u32) -> StoreResult<Option<String>> {
        let claim = "INSERT INTO game_progress VALUES ($1, $2, '')
            ON CONFLICT (game_key) DO UPDATE SET epoch = excluded.epoch
            WHERE game_progress.epoch <= excluded.epoch RETURNING checkpoint";
        let values = vec![game_key.into(), i64::from(epoch).into()];
        let row = self.0.query_one_raw(self.statement(claim, values)).await?;
        Ok(row.map(|row| row.try_get_by_index(0)).transpose()?)
    }

    pub async fn save(&self, batch: Vec<Progress>) -> StoreResult<HashSet<i64>> {
        let row = |index| format!("(${}, ${}, ${})", 3 * index + 1, 3 * index + 2, 3 * index + 3);
        let rows = (0..batch.len()).map(row).collect::<Vec<_>>().join(", ");
        let update = format!(
            "WITH batch (new_key, new_epoch, new_checkpoint) AS (VALUES {rows})
             UPDATE game_progress SET epoch = new_epoch, checkpoint = new_checkpoint FROM batch
             WHERE game_key = new_key AND epoch <= new_epoch RETURNING game_key"
        );
        let values = batch.into_iter().flat_map(|progress| -> [Value; 3] {
            [progress.game_key.into(), i64::from(progress.epoch).into(), progress.checkpoint.into()]
        });
        self.keys_from(self.statement(&update, values.collect())).await
    }

    pub async fn game_keys(&self) -> StoreResult<HashSet<i64>> {
        self.keys_from(self.statement("SELECT game_key FROM game_progress", Vec::new())).await
    }

    pub async fn remove(&self, game_key: i64) -> StoreResult<()> {
        let delete = "DELETE FROM game_progress WHERE game_key = $1";
        self.0.execute_raw(self.statement(delete, vec![game_key.into()])).await?;
        Ok(())
    }

    async fn keys_from(&self, query: Statement) -> StoreResult<HashSet<i64>> {
        let rows = self.0.query_all_raw(query).await?;
        Ok(rows.iter().map(|row| row.try_get_by_index(0)).collect::<Result<_, _>>()?)
    }

    fn statement(&self, sql: &str, values: Vec<Value>) -> Statement {
        Statement::from_sql_and_values(self.0.get_database_backend(), sql, values)
    }
}
