//! Who is in a tournament.

use std::collections::HashMap;

use kob_protocol::{
    Bot, BotId, EntrantId, FieldedBot, MOST_ENTRANTS, Player, TournamentId, UserId,
};
use kob_ranking::tournament::Entrant;
use sea_orm::{
    ActiveValue::{NotSet, Set},
    Condition, QueryOrder, QuerySelect, QueryTrait,
    entity::prelude::*,
};

use super::find;
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{
        entrant,
        enums::{DbHouse, DbPhase},
        tournament, user,
        values::now,
    },
    error::require,
};

/// In the order that they entered, and without those that were removed.
pub(super) fn entrants_in(tournament: TournamentId) -> Select<entrant::Entity> {
    entrant::Entity::find()
        .filter(entrant::Column::TournamentId.eq(tournament.0))
        .filter(entrant::Column::IsRemoved.eq(false))
        .order_by_asc(entrant::Column::Id)
}

/// The entrants that are not house bots.
pub(super) fn users_in(tournament: TournamentId) -> Select<entrant::Entity> {
    entrants_in(tournament).filter(entrant::Column::House.is_null())
}

/// A page that is refreshed every few seconds must not load every entrant's code.
#[derive(DerivePartialModel)]
#[sea_orm(entity = "entrant::Entity")]
struct EntrantWithoutCode {
    id: i64,
    user_id: Option<i64>,
    house: Option<DbHouse>,
    bot_id: Option<i64>,
    title: String,
    version: i32,
    game_seconds: f64,
}

impl Store {
    /// In the order that they entered.
    pub async fn entrants(&self, id: TournamentId) -> StoreResult<Vec<Entrant>> {
        let rows: Vec<EntrantWithoutCode> =
            entrants_in(id).into_partial_model().all(&self.readers).await?;
        let has_entered = user::Column::Id.is_in(rows.iter().filter_map(|row| row.user_id));
        let users = user::Entity::find().filter(has_entered).all(&self.readers).await?;
        let users: HashMap<_, _> = users.into_iter().map(|user| (user.id, user)).collect();
        let entrant = |row: EntrantWithoutCode| {
            let user = row.user_id.and_then(|id| users.get(&id));
            let player = Player {
                user: user.map(|user| UserId(user.id)),
                nickname: user.map(|user| user.nickname.clone()),
                rating: None,
                bot: row.bot_id.map(|id| FieldedBot {
                    id: BotId(id),
                    title: row.title,
                    version: row.version,
                }),
                house: row.house.map(Into::into),
            };
            Entrant {
                id: EntrantId(row.id),
                player,
                username: user.map(|user| user.username.clone()),
                game_seconds: row.game_seconds,
            }
        };
        Ok(rows.into_iter().map(entrant).collect())
    }

    /// As it was when the tournament started.
    pub async fn entrants_code(&self, id: TournamentId) -> StoreResult<HashMap<EntrantId, String>> {
        let rows = entrants_in(id).all(&self.readers).await?;
        Ok(rows.into_iter().filter_map(|row| Some((EntrantId(row.id), row.code?))).collect())
    }

    pub async fn code_of_entrant(&self, id: EntrantId) -> StoreResult<Option<String>> {
        Ok(entrant::Entity::find_by_id(id.0).one(&self.readers).await?.and_then(|row| row.code))
    }

    /// Enters a bot, in place of any that its owner entered before.
    pub async fn enter_tournament(
        &self,
        id: TournamentId,
        bot: &Bot,
        game_seconds: f64,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let old = find_changeable_entrant(id, bot.owner, &transaction).await?;
        let has_room = users_in(id).count(&transaction).await? < MOST_ENTRANTS as u64;
        require(old.is_some() || has_room, StoreError::TournamentFull)?;
        let row = entrant::ActiveModel {
            id: old.map_or(NotSet, |old| Set(old.id)),
            tournament_id: Set(id.0),
            user_id: Set(Some(bot.owner.0)),
            bot_id: Set(Some(bot.id.0)),
            title: Set(bot.title.clone()),
            version: Set(bot.version),
            game_seconds: Set(game_seconds),
            is_removed: Set(false),
            ..Default::default()
        };
        row.save(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn leave_tournament(&self, id: TournamentId, user: UserId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        if let Some(entrant) = find_changeable_entrant(id, user, &transaction).await? {
            entrant.delete(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn is_in_an_open_tournament(&self, bot: BotId) -> StoreResult<bool> {
        let entrants = entrant::Entity::find().filter(in_open_tournaments(bot));
        Ok(entrants.count(&self.readers).await? > 0)
    }

    /// After a save: gives each open tournament the bot's new title, version and time for a game.
    pub async fn update_in_open_tournaments(
        &self,
        bot: &Bot,
        game_seconds: f64,
    ) -> StoreResult<()> {
        let change = entrant::ActiveModel {
            title: Set(bot.title.clone()),
            version: Set(bot.version),
            game_seconds: Set(game_seconds),
            ..Default::default()
        };
        let entrants = entrant::Entity::update_many().filter(in_open_tournaments(bot.id));
        entrants.set(change).exec(&self.writer).await?;
        Ok(())
    }
}

/// For a bot that is deleted or paused, or whose owner is banned.
pub async fn withdraw_from_open_tournaments(
    bot: BotId,
    transaction: &Transaction,
) -> StoreResult<()> {
    entrant::Entity::delete_many().filter(in_open_tournaments(bot)).exec(transaction).await?;
    Ok(())
}

/// Matches the bot as an entrant of each tournament that has not started.
fn in_open_tournaments(bot: BotId) -> Condition {
    let open = tournament::Entity::find()
        .select_only()
        .column(tournament::Column::Id)
        .filter(tournament::Column::Phase.eq(DbPhase::Open));
    Condition::all()
        .add(entrant::Column::TournamentId.in_subquery(open.into_query()))
        .add(entrant::Column::BotId.eq(bot.0))
        .add(entrant::Column::IsRemoved.eq(false))
}

/// The user's entrant, if they have one. It is an error if they may no longer enter or leave.
async fn find_changeable_entrant(
    id: TournamentId,
    user: UserId,
    transaction: &Transaction,
) -> StoreResult<Option<entrant::Model>> {
    let row = find(id, transaction).await?;
    let is_open = row.phase == DbPhase::Open && now().unix_timestamp() < row.deadline;
    require(is_open, StoreError::EntriesClosed)?;
    let entrant = entrant::Entity::find()
        .filter(entrant::Column::TournamentId.eq(id.0))
        .filter(entrant::Column::UserId.eq(user.0))
        .one(transaction)
        .await?;
    let was_removed = entrant.as_ref().is_some_and(|entrant| entrant.is_removed);
    require(!was_removed, StoreError::RemovedFromTournament)?;
    Ok(entrant)
}
