//! What admins see and change of users.

use kob_protocol::{BotId, Listing, ManagedBot, ManagedUser, UserId};
use sea_orm::{ActiveValue::Set, Condition, QueryOrder, entity::prelude::*};

use crate::{
    PageNumber, Store, StoreResult,
    bots::{owned_by, suspend_or_restore},
    entities::{bot, user, values::timestamp},
};

impl Store {
    /// Newest first.
    pub async fn managed_users(
        &self,
        search: &str,
        page: PageNumber,
    ) -> StoreResult<Listing<ManagedUser>> {
        let mut users = user::Entity::find().order_by_desc(user::Column::Id);
        if !search.is_empty() {
            let matches = Condition::any()
                .add(self.search(search).is_in(user::Column::Username))
                .add(self.search(search).is_in(user::Column::Nickname));
            users = users.filter(matches);
        }
        let (rows, total) = page.fetch(users, &self.readers).await?;
        let bots =
            bot::Entity::find().filter(bot::Column::OwnerId.is_in(rows.iter().map(|row| row.id)));
        let bots = bots.order_by_desc(bot::Column::Id).all(&self.readers).await?;
        let users = rows.into_iter().map(|row| ManagedUser {
            bots: bots.iter().filter(|bot| bot.owner_id == row.id).map(managed_bot).collect(),
            ..managed_user(row)
        });
        Ok(page.with_items(users.collect(), total))
    }

    /// Oldest first, and without their bots.
    pub async fn all_users(&self) -> StoreResult<Vec<ManagedUser>> {
        let rows = user::Entity::find().order_by_asc(user::Column::Id).all(&self.readers).await?;
        Ok(rows.into_iter().map(managed_user).collect())
    }

    pub async fn set_admin(&self, id: UserId, is_admin: bool) -> StoreResult<()> {
        let row =
            user::ActiveModel { id: Set(id.0), is_admin: Set(is_admin), ..Default::default() };
        row.update(&self.writer).await?;
        Ok(())
    }

    pub async fn set_teacher(&self, id: UserId, is_teacher: bool) -> StoreResult<()> {
        let row =
            user::ActiveModel { id: Set(id.0), is_teacher: Set(is_teacher), ..Default::default() };
        row.update(&self.writer).await?;
        Ok(())
    }

    /// A ban also takes the user's bots out of competition, and makes them private.
    pub async fn set_banned(&self, id: UserId, is_banned: bool) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let row =
            user::ActiveModel { id: Set(id.0), is_banned: Set(is_banned), ..Default::default() };
        row.update(&transaction).await?;
        if is_banned {
            let private = bot::ActiveModel { shared: Set(false), ..Default::default() };
            let theirs = bot::Entity::update_many().filter(bot::Column::OwnerId.eq(id.0));
            theirs.set(private).exec(&transaction).await?;
        }
        for bot in owned_by(id).all(&transaction).await? {
            suspend_or_restore(BotId(bot.id), &transaction).await?;
        }
        self.commit_schedule_change(transaction).await
    }
}

fn managed_user(row: user::Model) -> ManagedUser {
    ManagedUser {
        id: UserId(row.id),
        username: row.username,
        nickname: row.nickname,
        admin: row.is_admin,
        teacher: row.is_teacher,
        banned: row.is_banned,
        joined_at: timestamp(row.created_at),
        bots: Vec::new(),
    }
}

fn managed_bot(row: &bot::Model) -> ManagedBot {
    ManagedBot {
        id: BotId(row.id),
        title: row.title.clone(),
        on_ladder: row.ladder_version.is_some(),
        paused: row.is_paused,
    }
}
