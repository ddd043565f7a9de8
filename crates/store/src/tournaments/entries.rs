//! Entering and withdrawing, before a tournament starts.

use kob_protocol::{Bot, BotId, Tournament, TournamentId, UserId};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    Condition, QuerySelect, QueryTrait,
    entity::prelude::*,
};

use super::{
    entrants::{entrants_in, entry_of},
    find, in_phase, tournaments_from,
};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{
        entrant,
        enums::{DbAbsence, DbPhase},
        tournament,
        values::now,
    },
    error::require,
};

impl Store {
    /// Enters a bot, in place of any that its owner entered before.
    pub async fn enter_tournament(
        &self,
        id: TournamentId,
        bot: &Bot,
        game_seconds: f64,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let tournament = find(id, &transaction).await?;
        let old = find_changeable_entry(&tournament, bot.owner, &transaction).await?;
        let row = entrant::ActiveModel {
            id: old.map_or(NotSet, |old| Set(old.id)),
            tournament_id: Set(id.0),
            user_id: Set(Some(bot.owner.0)),
            bot_id: Set(Some(bot.id.0)),
            title: Set(bot.title.clone()),
            version: Set(bot.version),
            kind: Set(bot.kind.into()),
            code: Set(None),
            game_seconds: Set(game_seconds),
            is_removed: Set(false),
            absence: Set(None),
            was_entered_by_seeding: Set(false),
            ..Default::default()
        };
        row.save(&transaction).await?;
        require_within_limit(&tournament, &transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// The row stays, so that its user may enter again without the link.
    pub async fn leave_tournament(&self, id: TournamentId, user: UserId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let tournament = find(id, &transaction).await?;
        if let Some(entry) = find_changeable_entry(&tournament, user, &transaction).await? {
            entrant::ActiveModel { id: Set(entry.id), ..withdrawn() }.update(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Those that have not started.
    pub async fn tournaments_entered_by(&self, bot: BotId) -> StoreResult<Vec<Tournament>> {
        let entries = entrant::Entity::find().filter(in_open_tournaments(bot));
        let ids = entries.select_only().column(entrant::Column::TournamentId).into_query();
        let rows = tournament::Entity::find().filter(tournament::Column::Id.in_subquery(ids));
        Ok(tournaments_from(rows.all(&self.readers).await?))
    }

    /// After a save: gives each open tournament the bot's new title, version and time for a game.
    pub async fn update_in_open_tournaments(
        &self,
        bot: &Bot,
        game_seconds: Option<f64>,
    ) -> StoreResult<()> {
        let change = entrant::ActiveModel {
            title: Set(bot.title.clone()),
            version: Set(bot.version),
            game_seconds: game_seconds.map_or(NotSet, Set),
            ..Default::default()
        };
        let entries = entrant::Entity::update_many().filter(in_open_tournaments(bot.id));
        entries.filter(entrant::Column::Code.is_null()).set(change).exec(&self.writer).await?;
        Ok(())
    }
}

/// For a bot that is deleted.
pub async fn withdraw_from_open_tournaments(
    bot: BotId,
    transaction: &Transaction,
) -> StoreResult<()> {
    entrant::Entity::update_many()
        .set(withdrawn())
        .filter(in_open_tournaments(bot))
        .exec(transaction)
        .await?;
    Ok(())
}

pub(super) fn withdrawn() -> entrant::ActiveModel {
    entrant::ActiveModel {
        absence: Set(Some(DbAbsence::Withdrawn)),
        code: Set(None),
        ..Default::default()
    }
}

pub(super) async fn require_within_limit(
    row: &tournament::Model,
    transaction: &Transaction,
) -> StoreResult<()> {
    let users = entrants_in(TournamentId(row.id)).filter(entrant::Column::House.is_null());
    let most = row.plan().format.most_entrants() as u64;
    require(users.count(transaction).await? <= most, StoreError::TournamentFull)
}

/// Matches the bot as an entrant of each tournament that has not started.
fn in_open_tournaments(bot: BotId) -> Condition {
    let open = in_phase(DbPhase::Open).select_only().column(tournament::Column::Id);
    Condition::all()
        .add(entrant::Column::TournamentId.in_subquery(open.into_query()))
        .add(entrant::Column::BotId.eq(bot.0))
        .add(entrant::Column::Absence.is_null())
}

/// The user's entry, if they have one. It is an error if they may no longer enter or leave.
async fn find_changeable_entry(
    row: &tournament::Model,
    user: UserId,
    transaction: &Transaction,
) -> StoreResult<Option<entrant::Model>> {
    let is_open = row.phase == DbPhase::Open && now().unix_timestamp() < row.deadline;
    require(is_open, StoreError::EntriesClosed)?;
    let entry = entry_of(TournamentId(row.id), user).one(transaction).await?;
    let was_removed = entry.as_ref().is_some_and(|entry| entry.is_removed);
    require(!was_removed, StoreError::RemovedFromTournament)?;
    Ok(entry)
}
