//! Which bots are open to other users.

use kob_protocol::{BotId, Listing, Partner, UserId};
use sea_orm::{ActiveValue::Set, Condition, QueryOrder, entity::prelude::*, sea_query::ExprTrait};

use crate::{
    PageNumber, Store, StoreResult,
    entities::{bot, enums::DbBotKind, values::now},
};

impl Store {
    pub async fn share_bot(&self, id: BotId, shared: bool) -> StoreResult<()> {
        let change = bot::ActiveModel { shared: Set(shared), ..Default::default() };
        let this_one = bot::Entity::update_many().set(change).filter(bot::Column::Id.eq(id.0));
        this_one.exec(&self.writer).await?;
        Ok(())
    }

    /// Other users' bots that are shared, remote or on the ladder, the last changed first. Those that
    /// are offline come after the rest, since they cannot be played.
    pub async fn partners(
        &self,
        caller: UserId,
        search: &str,
        page: PageNumber,
    ) -> StoreResult<Listing<Partner>> {
        let is_open = Condition::any()
            .add(bot::Column::Shared.eq(true))
            .add(bot::Column::Kind.eq(DbBotKind::Remote))
            .add(bot::Column::LadderVersion.is_not_null());
        let mut matching = bot::Entity::find()
            .filter(is_open)
            .filter(bot::Column::IsPaused.eq(false))
            .filter(bot::Column::OwnerId.ne(caller.0));
        if !search.is_empty() {
            matching = matching.filter(self.search(search).is_in_title_or_owner());
        }
        let is_remote = bot::Column::Kind.eq(DbBotKind::Remote);
        let is_offline = is_remote.and(bot::Column::OnlineUntil.lte(now().unix_timestamp()));
        let ordered = matching
            .order_by_asc(is_offline)
            .order_by_desc(bot::Column::UpdatedAt)
            .order_by_desc(bot::Column::Id);
        let (rows, total) = page.fetch(ordered, &self.readers).await?;
        let nicknames = self.nicknames(rows.iter().map(|row| row.owner_id).collect()).await?;
        let partners = rows.into_iter().map(|row| Partner {
            id: BotId(row.id),
            kind: row.kind.into(),
            online: row.is_online(),
            // Of a bot that is not shared, only the version on the ladder is open.
            version: row.ladder_version.filter(|_| !row.shared).unwrap_or(row.version),
            title: row.title,
            description: row.description,
            owner: UserId(row.owner_id),
            nickname: nicknames.get(&row.owner_id).cloned().unwrap_or_default(),
            shared: row.shared,
        });
        Ok(page.with_items(partners.collect(), total))
    }
}
