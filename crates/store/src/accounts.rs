use std::collections::HashMap;

use kob_protocol::{User, UserId};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    SqlErr,
    entity::prelude::*,
};
use skillratings::glicko2::Glicko2Rating;

use crate::{Store, StoreError, StoreResult, entities::user, error::random_bits, now};

pub struct Account {
    pub user: User,
    pub password_hash: String,
    pub epoch: i32,
    pub is_banned: bool,
}

impl From<user::Model> for Account {
    fn from(row: user::Model) -> Self {
        let user = User {
            id: UserId(row.id),
            rating: shown(row.rating),
            username: row.username,
            nickname: row.nickname,
            language: row.language,
            admin: row.is_admin,
        };
        Self {
            user,
            password_hash: row.password_hash,
            epoch: row.token_epoch,
            is_banned: row.is_banned,
        }
    }
}

/// Ratings are kept exactly, and shown whole.
pub(super) fn shown(rating: f64) -> i32 {
    rating.round() as i32
}

impl Store {
    pub async fn create_account(
        &self,
        username: String,
        key: String,
        password_hash: String,
    ) -> StoreResult<Account> {
        let newcomer = Glicko2Rating::new();
        let row = user::ActiveModel {
            id: NotSet,
            nickname: Set(username.clone()),
            username: Set(username),
            username_key: Set(key),
            password_hash: Set(password_hash),
            // After a restore an id can come round again, and its old tokens must not fit.
            token_epoch: Set((random_bits()? >> 34) as i32),
            rating: Set(newcomer.rating),
            deviation: Set(newcomer.deviation),
            volatility: Set(newcomer.volatility),
            wins: Set(0),
            draws: Set(0),
            losses: Set(0),
            created_at: Set(now()),
            language: Set(None),
            is_admin: Set(false),
            is_banned: Set(false),
        };
        row.insert(&self.writer).await.map(Account::from).map_err(|error| match error.sql_err() {
            Some(SqlErr::UniqueConstraintViolation(_)) => StoreError::UsernameTaken,
            _ => error.into(),
        })
    }

    pub async fn account(&self, id: UserId) -> StoreResult<Option<Account>> {
        Ok(user::Entity::find_by_id(id.0).one(&self.readers).await?.map(Account::from))
    }

    pub async fn account_named(&self, key: &str) -> StoreResult<Option<Account>> {
        // No name has a NUL, and PostgreSQL refuses to look for one.
        if key.contains('\0') {
            return Ok(None);
        }
        let named = user::Entity::find().filter(user::Column::UsernameKey.eq(key));
        Ok(named.one(&self.readers).await?.map(Account::from))
    }

    pub(super) async fn nicknames(&self, ids: Vec<i64>) -> StoreResult<HashMap<i64, String>> {
        let users = user::Entity::find().filter(user::Column::Id.is_in(ids));
        Ok(users
            .all(&self.readers)
            .await?
            .into_iter()
            .map(|user| (user.id, user.nickname))
            .collect())
    }
}
