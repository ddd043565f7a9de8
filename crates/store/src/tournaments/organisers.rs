//! Those who help to run a tournament.

use kob_protocol::{CoOrganiser, MOST_CO_ORGANISERS, TournamentId, UserId};
use sea_orm::{ActiveValue::Set, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use super::find;
use crate::{
    Store, StoreError, StoreResult,
    entities::{co_organiser, user},
    error::require,
};

fn rows_of(tournament: TournamentId) -> Select<co_organiser::Entity> {
    co_organiser::Entity::find().filter(co_organiser::Column::TournamentId.eq(tournament.0))
}

impl Store {
    pub async fn co_organisers(&self, id: TournamentId) -> StoreResult<Vec<CoOrganiser>> {
        let ids = rows_of(id).select_only().column(co_organiser::Column::UserId).into_query();
        let users = user::Entity::find().filter(user::Column::Id.in_subquery(ids));
        let users = users.order_by_asc(user::Column::Id).all(&self.readers).await?;
        let named = |user: user::Model| CoOrganiser {
            id: UserId(user.id),
            nickname: user.nickname,
            username: Some(user.username),
        };
        Ok(users.into_iter().map(named).collect())
    }

    pub async fn is_co_organiser(&self, id: TournamentId, user: UserId) -> StoreResult<bool> {
        Ok(co_organiser::Entity::find_by_id((id.0, user.0)).exists(&self.readers).await?)
    }

    /// Adding one who organises it already changes nothing.
    pub async fn add_co_organiser(&self, id: TournamentId, user: UserId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let is_its_maker = find(id, &transaction).await?.organiser_id == user.0;
        if is_its_maker
            || co_organiser::Entity::find_by_id((id.0, user.0)).exists(&transaction).await?
        {
            return Ok(());
        }
        require(
            rows_of(id).count(&transaction).await? < MOST_CO_ORGANISERS,
            StoreError::TooManyOrganisers,
        )?;
        let row = co_organiser::ActiveModel { tournament_id: Set(id.0), user_id: Set(user.0) };
        row.insert(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn remove_co_organiser(&self, id: TournamentId, user: UserId) -> StoreResult<()> {
        co_organiser::Entity::delete_by_id((id.0, user.0)).exec(&self.writer).await?;
        Ok(())
    }
}
