//! What the site remembers about itself.

use kob_protocol::Registration;
use sea_orm::{ActiveValue::Set, entity::prelude::*, sea_query::OnConflict};

use crate::{Store, StoreResult, entities::setting, error::inconsistent};

const SIGNING_SECRET: &str = "signing_secret";
const REGISTRATION: &str = "registration";

impl Store {
    /// The secret that signs tokens. On the first run, `fresh` becomes it.
    pub async fn signing_secret(&self, fresh: &str) -> StoreResult<String> {
        let transaction = self.begin().await?;
        if let Some(stored) = setting::Entity::find_by_id(SIGNING_SECRET).one(&transaction).await? {
            return Ok(stored.value);
        }
        setting::Entity::insert(row(SIGNING_SECRET, fresh.to_owned())).exec(&transaction).await?;
        transaction.commit().await?;
        Ok(fresh.to_owned())
    }

    pub async fn registration(&self) -> StoreResult<Registration> {
        let stored = setting::Entity::find_by_id(REGISTRATION).one(&self.readers).await?;
        match stored {
            Some(stored) => serde_json::from_str(&stored.value).map_err(inconsistent),
            None => Ok(Registration::default()),
        }
    }

    pub async fn set_registration(&self, registration: &Registration) -> StoreResult<()> {
        let row = row(REGISTRATION, serde_json::to_string(registration).map_err(inconsistent)?);
        let mut replace = OnConflict::column(setting::Column::Name);
        replace.update_column(setting::Column::Value);
        setting::Entity::insert(row).on_conflict(replace).exec(&self.writer).await?;
        Ok(())
    }
}

fn row(name: &str, value: String) -> setting::ActiveModel {
    setting::ActiveModel { name: Set(name.to_owned()), value: Set(value) }
}
