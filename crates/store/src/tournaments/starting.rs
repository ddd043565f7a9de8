//! Starting a tournament, which fixes its entrants and their code.

use kob_protocol::TournamentId;
use sea_orm::{ActiveValue::Set, QueryOrder, entity::prelude::*};

use super::{entrants::users_in, find, games::recount_games_left, recount_stored_kib};
use crate::{
    Store, StoreResult, Transaction,
    entities::{bot, bot_version, entrant, enums::DbPhase, tournament, values::now},
};

impl Store {
    /// One that has started already is left as it is.
    pub async fn start_tournament(&self, id: TournamentId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let row = find(id, &transaction).await?;
        if row.phase != DbPhase::Open {
            return Ok(());
        }
        for entrant in users_in(id).all(&transaction).await? {
            copy_code(entrant, &transaction).await?;
        }
        recount_stored_kib(&row, &transaction).await?;
        // From now on the deadline says when it started, which the organiser can bring forward.
        let started_at = row.deadline.min(now().unix_timestamp());
        let started = tournament::ActiveModel {
            id: Set(row.id),
            deadline: Set(started_at),
            ..Default::default()
        };
        started.update(&transaction).await?;
        recount_games_left(&row, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

/// Copies the latest version that compiles, so that a slip just before the deadline costs nothing.
/// An entrant that has no such version is dropped.
async fn copy_code(entrant: entrant::Model, transaction: &Transaction) -> StoreResult<()> {
    let bot_id = entrant.bot_id.unwrap_or_default();
    let bot = bot::Entity::find_by_id(bot_id).one(transaction).await?;
    let latest = bot_version::Entity::find()
        .filter(bot_version::Column::BotId.eq(bot_id))
        .filter(bot_version::Column::CompileError.is_null())
        .order_by_desc(bot_version::Column::Version)
        .one(transaction)
        .await?;
    let (Some(bot), Some(latest)) = (bot, latest) else {
        entrant.delete(transaction).await?;
        return Ok(());
    };
    let with_code = entrant::ActiveModel {
        id: Set(entrant.id),
        title: Set(bot.title),
        version: Set(latest.version),
        code: Set(Some(latest.code)),
        ..Default::default()
    };
    with_code.update(transaction).await?;
    Ok(())
}
