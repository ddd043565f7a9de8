//! What the site remembers about itself.

use kob_protocol::{Registration, RegistrationMode};
use sea_orm::{ActiveValue::Set, entity::prelude::*, sea_query::OnConflict};

use crate::{Store, StoreResult, entities::setting, error::inconsistent};

const SIGNING_SECRET: &str = "signing_secret";
const REGISTRATION: &str = "registration";
const TRIAL: &str = "trial";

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

    /// Commits a write that leaves nothing behind, to see whether writes work.
    pub async fn try_writing(&self) -> StoreResult<()> {
        let transaction = self.begin().await?;
        setting::Entity::insert(row(TRIAL, String::new())).exec(&transaction).await?;
        setting::Entity::delete_by_id(TRIAL).exec(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn registration(&self) -> StoreResult<Registration> {
        let stored = setting::Entity::find_by_id(REGISTRATION).one(&self.readers).await?;
        let Some(stored) = stored else { return Ok(Registration::default()) };
        Ok(serde_json::from_str(&stored.value).unwrap_or_else(|cause| {
            // An error here would also break the admin page, which is where it can be set again.
            tracing::error!(%cause, "the registration setting cannot be read, so it counts as closed");
            Registration { mode: RegistrationMode::Closed, invite_code: String::new() }
        }))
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
