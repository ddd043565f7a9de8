//! A bot's history.

use kob_protocol::{BotId, Listing, Version, VersionSummary};
use sea_orm::{QueryOrder, entity::prelude::*};

use crate::{
    PageNumber, Store, StoreResult,
    entities::{
        bot_version,
        values::{from_json, timestamp},
    },
};

impl Store {
    pub async fn version(&self, bot: BotId, number: i32) -> StoreResult<Option<Version>> {
        let row = bot_version::Entity::find_by_id((bot.0, number)).one(&self.readers).await?;
        Ok(row.map(|row| Version {
            version: row.version,
            compile_error: from_json(row.compile_error.as_deref()),
            code: row.code,
            created_at: timestamp(row.created_at),
        }))
    }

    /// Newest first.
    pub async fn versions(
        &self,
        bot: BotId,
        page: PageNumber,
    ) -> StoreResult<Listing<VersionSummary>> {
        let all = bot_version::Entity::find().filter(bot_version::Column::BotId.eq(bot.0));
        let newest_first = all.order_by_desc(bot_version::Column::Version);
        let (rows, total) = page.fetch(newest_first, &self.readers).await?;
        let summaries = rows.into_iter().map(|row| VersionSummary {
            version: row.version,
            compiles: row.compile_error.is_none(),
            lines: row.code.lines().count() as u32,
            created_at: timestamp(row.created_at),
        });
        Ok(page.with_items(summaries.collect(), total))
    }
}
