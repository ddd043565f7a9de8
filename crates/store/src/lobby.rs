//! The lobby's entries. Their keys and values are text that only the server understands.

use sea_orm::{IntoActiveModel, entity::prelude::*, sea_query::OnConflict};

pub use crate::entities::lobby_entry::Model as LobbyRow;
use crate::{
    Store, StoreResult, Transaction,
    database::locks::LOBBY_LOCK,
    entities::lobby_entry::{Column, Entity},
};

/// Far inside both databases' limits on the values of one statement.
const KEYS_AT_ONCE: usize = 1000;

/// A transaction. Dropping it undoes what was written.
pub struct LobbyRows(Transaction);

impl Store {
    /// Nobody else can change an entry until this is done. It holds the one writing connection, so
    /// its holder must not wait for another write.
    pub async fn edit_lobby(&self) -> StoreResult<LobbyRows> {
        Ok(LobbyRows(self.begin_under(LOBBY_LOCK).await?))
    }

    /// All that it reads is of one moment.
    pub async fn read_lobby(&self) -> StoreResult<LobbyRows> {
        Ok(LobbyRows(self.readers.begin_reading().await?))
    }
}

impl LobbyRows {
    pub async fn with_keys(&self, kind: &str, keys: &[String]) -> StoreResult<Vec<LobbyRow>> {
        let mut rows = Vec::new();
        for keys in keys.chunks(KEYS_AT_ONCE) {
            let wanted =
                Entity::find().filter(Column::Kind.eq(kind)).filter(Column::Key.is_in(keys));
            rows.extend(wanted.all(&self.0).await?);
        }
        Ok(rows)
    }

    pub async fn of_kind(&self, kind: &str) -> StoreResult<Vec<LobbyRow>> {
        Ok(Entity::find().filter(Column::Kind.eq(kind)).all(&self.0).await?)
    }

    pub async fn labelled(&self, label: &str) -> StoreResult<Vec<LobbyRow>> {
        Ok(Entity::find().filter(Column::Label.eq(label)).all(&self.0).await?)
    }

    pub async fn expired_by(&self, now: i64) -> StoreResult<Vec<LobbyRow>> {
        Ok(Entity::find().filter(Column::ExpiresAt.lte(now)).all(&self.0).await?)
    }

    /// Adds rows, in place of any that have the same kind and key.
    pub async fn put(&self, rows: Vec<LobbyRow>) -> StoreResult<()> {
        let mut replace = OnConflict::columns([Column::Kind, Column::Key]);
        replace.update_columns([Column::Value, Column::ExpiresAt, Column::Label]);
        for rows in rows.chunks(KEYS_AT_ONCE) {
            let rows = rows.iter().map(|row| row.clone().into_active_model());
            let insert = Entity::insert_many(rows).on_conflict(replace.clone());
            insert.exec_without_returning(&self.0).await?;
        }
        Ok(())
    }

    pub async fn remove(&self, kind: &str, keys: &[String]) -> StoreResult<()> {
        for keys in keys.chunks(KEYS_AT_ONCE) {
            let of_kind = Entity::delete_many().filter(Column::Kind.eq(kind));
            of_kind.filter(Column::Key.is_in(keys)).exec(&self.0).await?;
        }
        Ok(())
    }

    pub async fn commit(self) -> StoreResult<()> {
        Ok(self.0.commit().await?)
    }
}
