//! What users may change about their accounts.

use kob_protocol::UserId;
use sea_orm::{ActiveValue::Set, entity::prelude::*};

use crate::{
    Account, Store, StoreResult,
    entities::{avatar, personal_token, session, user},
};

impl Store {
    pub async fn set_preferences(
        &self,
        id: UserId,
        nickname: String,
        language: Option<String>,
    ) -> StoreResult<Account> {
        let row = user::ActiveModel {
            id: Set(id.0),
            nickname: Set(nickname),
            language: Set(language),
            ..Default::default()
        };
        Ok(row.update(&self.writer).await?.into())
    }

    /// Ends every sign-in made with the old password, and every personal token.
    pub async fn set_password(&self, account: &Account, hash: String) -> StoreResult<Account> {
        self.replace_password(account, hash, false).await
    }

    /// The same, for a password that its user must replace.
    pub async fn set_first_password(
        &self,
        account: &Account,
        hash: String,
    ) -> StoreResult<Account> {
        self.replace_password(account, hash, true).await
    }

    async fn replace_password(
        &self,
        account: &Account,
        hash: String,
        must_choose: bool,
    ) -> StoreResult<Account> {
        let row = user::ActiveModel {
            id: Set(account.user.id.0),
            password_hash: Set(hash),
            must_choose_password: Set(must_choose),
            token_epoch: Set(account.token_epoch + 1),
            ..Default::default()
        };
        let transaction = self.begin().await?;
        let theirs = personal_token::Column::UserId.eq(account.user.id.0);
        personal_token::Entity::delete_many().filter(theirs).exec(&transaction).await?;
        let theirs = session::Column::UserId.eq(account.user.id.0);
        session::Entity::delete_many().filter(theirs).exec(&transaction).await?;
        let row = row.update(&transaction).await?;
        transaction.commit().await?;
        Ok(row.into())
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
