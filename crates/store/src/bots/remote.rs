//! Remote bots, and which socket each is on. That is kept here so that every node of a cluster knows it.

use std::time::Duration;

use kob_protocol::{BotId, BotKind, UserId};
use sea_orm::{ActiveValue::Set, QueryOrder, entity::prelude::*};

use super::{BotDraft, insert_bot, owned_by};
use crate::{
    Store, StoreResult,
    entities::{bot, enums::DbBotKind, values::now},
};

/// Tells one socket of a remote bot from its others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub i64);

#[derive(Clone, Copy)]
pub struct Presence {
    pub connection: ConnectionId,
    /// Zero while it is online.
    pub absent_for: Duration,
}

impl bot::Model {
    pub(crate) fn is_online(&self) -> bool {
        self.online_until > now().unix_timestamp()
    }
}

impl Store {
    /// The owner's remote bot with this title, in any letter case.
    pub async fn remote_bot_titled(
        &self,
        owner: UserId,
        title: &str,
    ) -> StoreResult<Option<BotId>> {
        find_titled(owner, title, &self.readers).await
    }

    /// If another socket has just made it, this gives that one.
    pub async fn create_remote_bot(&self, owner: UserId, title: &str) -> StoreResult<BotId> {
        let transaction = self.begin().await?;
        if let Some(id) = find_titled(owner, title, &transaction).await? {
            return Ok(id);
        }
        let draft = BotDraft {
            title: title.to_owned(),
            description: String::new(),
            code: String::new(),
            compile_error: None,
            is_paused: false,
        };
        let bot = insert_bot(owner, BotKind::Remote, draft, None, &transaction).await?;
        transaction.commit().await?;
        Ok(bot.id)
    }

    /// `None` if the bot has been deleted.
    pub async fn presence(&self, bot: BotId) -> StoreResult<Option<Presence>> {
        let row = bot::Entity::find_by_id(bot.0).one(&self.readers).await?;
        Ok(row.map(|row| Presence {
            connection: ConnectionId(row.connection),
            absent_for: Duration::from_secs(
                u64::try_from(now().unix_timestamp() - row.online_until).unwrap_or_default(),
            ),
        }))
    }

    /// Makes this the bot's socket, in place of any other. It counts as online for `lease`.
    pub async fn connect_bot(
        &self,
        bot: BotId,
        connection: ConnectionId,
        lease: Duration,
    ) -> StoreResult<()> {
        let change = bot::ActiveModel { connection: Set(connection.0), ..online_for(lease) };
        bot::Entity::update_many()
            .set(change)
            .filter(bot::Column::Id.eq(bot.0))
            .exec(&self.writer)
            .await?;
        Ok(())
    }

    /// It does nothing if the bot has a later socket. A `lease` of zero takes it offline.
    pub async fn renew_connection(
        &self,
        bot: BotId,
        connection: ConnectionId,
        lease: Duration,
    ) -> StoreResult<()> {
        bot::Entity::update_many()
            .set(online_for(lease))
            .filter(bot::Column::Id.eq(bot.0))
            .filter(bot::Column::Connection.eq(connection.0))
            .exec(&self.writer)
            .await?;
        Ok(())
    }
}

fn online_for(lease: Duration) -> bot::ActiveModel {
    let until = now().unix_timestamp() + lease.as_secs() as i64;
    bot::ActiveModel { online_until: Set(until), ..Default::default() }
}

async fn find_titled(
    owner: UserId,
    title: &str,
    database: &impl ConnectionTrait,
) -> StoreResult<Option<BotId>> {
    let remote = owned_by(owner).filter(bot::Column::Kind.eq(DbBotKind::Remote));
    let rows = remote.order_by_asc(bot::Column::Id).all(database).await?;
    let wanted = title.to_lowercase();
    Ok(rows.iter().find(|row| row.title.to_lowercase() == wanted).map(|row| BotId(row.id)))
}
