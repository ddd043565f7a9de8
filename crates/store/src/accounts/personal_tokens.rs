//! The tokens that users make for their own programs. Only a hash of each is stored.

use kob_protocol::{PersonalToken, TOKENS_PER_USER, TokenId, TokenScope, UserId};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    JoinType, QueryOrder, QuerySelect,
    entity::prelude::*,
};

use crate::{
    Account, Store, StoreError, StoreResult,
    entities::{
        personal_token::{ActiveModel, Column, Entity, Model},
        user,
        values::{now, timestamp},
    },
    error::require,
};

impl Store {
    pub async fn add_token(
        &self,
        user: UserId,
        name: String,
        scope: TokenScope,
        hash: String,
    ) -> StoreResult<PersonalToken> {
        let transaction = self.begin().await?;
        let has_room = tokens_of(user).count(&transaction).await? < TOKENS_PER_USER;
        require(has_room, StoreError::TooManyTokens)?;
        let row = ActiveModel {
            id: NotSet,
            user_id: Set(user.0),
            name: Set(name),
            hash: Set(hash),
            created_at: Set(now()),
            scope: Set(scope.into()),
        };
        let row = row.insert(&transaction).await?;
        transaction.commit().await?;
        Ok(row.into())
    }

    pub async fn revoke_token(&self, user: UserId, id: TokenId) -> StoreResult<()> {
        let this_one = Entity::delete_by_id(id.0).filter(Column::UserId.eq(user.0));
        let deleted = this_one.exec(&self.writer).await?;
        require(deleted.rows_affected == 1, StoreError::NotFound)
    }

    /// Oldest first.
    pub async fn tokens(&self, user: UserId) -> StoreResult<Vec<PersonalToken>> {
        let rows = tokens_of(user).order_by_asc(Column::Id).all(&self.readers).await?;
        Ok(rows.into_iter().map(Into::into).collect())
    }

    pub async fn account_with_token(
        &self,
        hash: &str,
    ) -> StoreResult<Option<(Account, TokenScope)>> {
        let owner = Entity::belongs_to(user::Entity).from(Column::UserId).to(user::Column::Id);
        let both =
            Entity::find().filter(Column::Hash.eq(hash)).join(JoinType::InnerJoin, owner.into());
        let found = both.select_also(user::Entity).one(&self.readers).await?;
        Ok(found.and_then(|(token, owner)| Some((owner?.into(), token.scope.into()))))
    }
}

fn tokens_of(user: UserId) -> Select<Entity> {
    Entity::find().filter(Column::UserId.eq(user.0))
}

impl From<Model> for PersonalToken {
    fn from(row: Model) -> Self {
        Self {
            id: TokenId(row.id),
            name: row.name,
            scope: row.scope.into(),
            created_at: timestamp(row.created_at),
        }
    }
}
