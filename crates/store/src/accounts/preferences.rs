//! What users may change about their accounts.

use kob_protocol::UserId;
use sea_orm::{
    ActiveValue::{NotSet, Set},
    entity::prelude::*,
};

use crate::{
    Account, Store, StoreResult, Transaction,
    entities::{avatar, personal_token, session, user},
};

impl Store {
    /// What is `None` stays as it is.
    pub async fn set_preferences(
        &self,
        id: UserId,
        nickname: Option<String>,
        language: Option<String>,
    ) -> StoreResult<Account> {
        let row = user::ActiveModel {
            id: Set(id.0),
            nickname: nickname.map_or(NotSet, Set),
            language: language.map_or(NotSet, |code| Set(Some(code))),
            ..Default::default()
        };
        Ok(row.update(&self.writer).await?.into())
    }

    /// Ends every sign-in made with the old password, and every personal token.
    pub async fn set_password(&self, account: &Account, hash: String) -> StoreResult<Account> {
        let transaction = self.begin().await?;
        let row = replace_password(account, hash, false, &transaction).await?;
        transaction.commit().await?;
        Ok(row.into())
    }

    /// The same, for passwords that their users must replace. It sets all of them or none.
    pub async fn set_first_passwords(&self, changes: &[(Account, String)]) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        for (account, hash) in changes {
            replace_password(account, hash.clone(), true, &transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn avatar(&self, id: UserId) -> StoreResult<Option<Vec<u8>>> {
        Ok(avatar::Entity::find_by_id(id.0).one(&self.readers).await?.map(|row| row.png))
    }

    pub async fn set_avatar(&self, id: UserId, png: Option<Vec<u8>>) -> StoreResult<()> {
        let transaction = self.begin().await?;
        avatar::Entity::delete_by_id(id.0).exec(&transaction).await?;
        if let Some(png) = png {
            avatar::ActiveModel { user_id: Set(id.0), png: Set(png) }.insert(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}

async fn replace_password(
    account: &Account,
    hash: String,
    must_choose: bool,
    transaction: &Transaction,
) -> Result<user::Model, DbErr> {
    let id = account.user.id.0;
    personal_token::Entity::delete_many()
        .filter(personal_token::Column::UserId.eq(id))
        .exec(transaction)
        .await?;
    session::Entity::delete_many().filter(session::Column::UserId.eq(id)).exec(transaction).await?;
    // Read again, since the user may have changed their password while this one was being hashed.
    let epoch = user::Entity::find_by_id(id)
        .one(transaction)
        .await?
        .map_or(account.token_epoch, |row| row.token_epoch);
    let row = user::ActiveModel {
        id: Set(id),
        password_hash: Set(hash),
        must_choose_password: Set(must_choose),
        token_epoch: Set(epoch + 1),
        ..Default::default()
    };
    row.update(transaction).await
}
