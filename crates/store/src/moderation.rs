//! What admins see and change.

use kob_protocol::{Backlog, BotId, Listing, ManagedBot, ManagedUser, Phase, UserId};
use sea_orm::{
    ActiveValue::Set, Condition, DatabaseTransaction, QueryOrder, QuerySelect, entity::prelude::*,
};

use crate::{
    PageNumber, Store, StoreError, StoreResult,
    bots::owned_by,
    entities::{bot, tournament, user},
    error::require,
    ladder::{still_settling, take_off},
    name_of,
    search::holds,
    timestamp,
    tournaments::withdraw_bot,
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
            let names =
                [user::Column::Username, user::Column::Nickname].map(|name| holds(name, search));
            users = users.filter(names.into_iter().fold(Condition::any(), Condition::add));
        }
        let (rows, total) = page.fetch(users, &self.readers).await?;
        let bots =
            bot::Entity::find().filter(bot::Column::OwnerId.is_in(rows.iter().map(|row| row.id)));
        let bots = bots.order_by_desc(bot::Column::Id).all(&self.readers).await?;
        let users = rows.into_iter().map(|row| ManagedUser {
            bots: bots.iter().filter(|bot| bot.owner_id == row.id).map(managed_bot).collect(),
            ..managed_user(row)
        });
        Ok(page.of(users.collect(), total))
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
            for bot in owned_by(id).all(&transaction).await? {
                withdraw(BotId(bot.id), &transaction).await?;
            }
        }
        self.commit_schedule_change(transaction).await
    }

    pub async fn set_paused(&self, id: BotId, is_paused: bool) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let change = bot::ActiveModel { is_paused: Set(is_paused), ..Default::default() };
        let this_one = bot::Entity::update_many().set(change).filter(bot::Column::Id.eq(id.0));
        require(this_one.exec(&transaction).await?.rows_affected == 1, StoreError::NotFound)?;
        if is_paused {
            withdraw(id, &transaction).await?;
        }
        self.commit_schedule_change(transaction).await
    }

    pub async fn backlog(&self) -> StoreResult<Backlog> {
        let running = tournament::Column::Phase.eq(name_of(Phase::Running));
        let left = tournament::Entity::find().filter(running).select_only();
        let left = left.column_as(tournament::Column::GamesLeft.sum(), "games");
        let left: Option<Option<i64>> = left.into_tuple().one(&self.readers).await?;
        Ok(Backlog {
            unsettled_bots: still_settling().count(&self.readers).await?,
            tournament_games: left.flatten().unwrap_or_default() as u64,
        })
    }
}

async fn withdraw(bot: BotId, transaction: &DatabaseTransaction) -> StoreResult<()> {
    take_off(bot, transaction).await?;
    withdraw_bot(bot, transaction).await
}

fn managed_user(row: user::Model) -> ManagedUser {
    ManagedUser {
        id: UserId(row.id),
        username: row.username,
        nickname: row.nickname,
        admin: row.is_admin,
        banned: row.is_banned,
        joined_at: timestamp(row.created_at),
        bots: Vec::new(),
    }
}

fn managed_bot(row: &bot::Model) -> ManagedBot {
    let (title, on_ladder) = (row.title.clone(), row.ladder_version.is_some());
    ManagedBot { id: BotId(row.id), title, on_ladder, paused: row.is_paused }
}
