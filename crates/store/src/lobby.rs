//! The lobby's entries, for a cluster. A single server keeps them in memory.

use sea_orm::{
    ActiveValue::Set, DatabaseTransaction, TransactionTrait, entity::prelude::*,
    sea_query::OnConflict,
};

use crate::{
    Store, StoreResult,
    database::locks::{LOBBY_LOCK, lock_for_transaction},
    entities::lobby_entry::{ActiveModel, Column, Entity},
};

/// A transaction. Dropping it undoes what was written.
pub struct LobbyRows(DatabaseTransaction);

impl Store {
    /// No other node can change an entry until this one is done.
    pub async fn edit_lobby(&self) -> StoreResult<LobbyRows> {
        let transaction = self.writer.begin().await?;
        lock_for_transaction(LOBBY_LOCK, &transaction).await?;
        Ok(LobbyRows(transaction))
    }

    pub async fn read_lobby(&self) -> StoreResult<LobbyRows> {
        Ok(LobbyRows(self.readers.begin().await?))
    }
}

impl LobbyRows {
    /// The keys and values of a kind, or of one key, that expire after `now`.
    pub async fn find(
        &self,
        kind: &str,
        key: Option<&str>,
        now: i64,
    ) -> StoreResult<Vec<[String; 2]>> {
        let mut rows =
            Entity::find().filter(Column::Kind.eq(kind)).filter(Column::ExpiresAt.gt(now));
        if let Some(key) = key {
            rows = rows.filter(Column::Key.eq(key));
        }
        Ok(rows.all(&self.0).await?.into_iter().map(|row| [row.key, row.value]).collect())
    }

    pub async fn put(
        &self,
        kind: &str,
        key: String,
        value: String,
        expires_at: i64,
    ) -> StoreResult<()> {
        let row = ActiveModel {
            kind: Set(kind.to_owned()),
            key: Set(key),
            value: Set(value),
            expires_at: Set(expires_at),
        };
        let mut replace = OnConflict::columns([Column::Kind, Column::Key]);
        replace.update_columns([Column::Value, Column::ExpiresAt]);
        Entity::insert(row).on_conflict(replace).exec_without_returning(&self.0).await?;
        Ok(())
    }

    pub async fn remove(&self, kind: &str, key: String) -> StoreResult<()> {
        Entity::delete_by_id((kind.to_owned(), key)).exec(&self.0).await?;
        Ok(())
    }

    pub async fn remove_expired(&self, now: i64) -> StoreResult<()> {
        Entity::delete_many().filter(Column::ExpiresAt.lte(now)).exec(&self.0).await?;
        Ok(())
    }

    pub async fn commit(self) -> StoreResult<()> {
        Ok(self.0.commit().await?)
    }
}
