//! Users' accounts.

mod erasure;
mod moderation;
mod personal_tokens;
mod preferences;
mod profiles;
mod rankings;
mod sessions;

use std::collections::HashMap;

use kob_protocol::{NICKNAME_LENGTH, Results, User, UserId};
use kob_ranking::glicko::Glicko;
use sea_orm::{
    ActiveValue::{NotSet, Set},
    QueryOrder, QuerySelect, SqlErr,
    entity::prelude::*,
};

pub(crate) use self::erasure::erase_user;
pub use self::sessions::{SessionRecord, SessionUse};
use crate::{
    Store, StoreError, StoreResult,
    entities::{user, values::now},
    error::random_bits,
};

/// A user, with what only the server may know about them.
pub struct Account {
    pub user: User,
    pub password_hash: String,
    /// A session token is valid only while it carries this number.
    pub token_epoch: i32,
    pub is_banned: bool,
}

impl From<user::Model> for Account {
    fn from(row: user::Model) -> Self {
        let user = User {
            id: UserId(row.id),
            rating: row.glicko().rounded(),
            username: row.username,
            nickname: row.nickname,
            language: row.language,
            admin: row.is_admin,
            teacher: row.is_teacher,
            must_choose_password: row.must_choose_password,
        };
        Self {
            user,
            password_hash: row.password_hash,
            token_epoch: row.token_epoch,
            is_banned: row.is_banned,
        }
    }
}

impl user::Model {
    /// As it is now, after the time since their last rated game.
    pub(crate) fn glicko(&self) -> Glicko {
        let stored =
            Glicko { rating: self.rating, deviation: self.deviation, volatility: self.volatility };
        stored.after_days_away(self.rated_at.map_or(0, |then| (now() - then).whole_days()))
    }

    pub(crate) fn results(&self) -> Results {
        Results { wins: self.wins, draws: self.draws, losses: self.losses }
    }
}

impl Store {
    pub async fn create_account(
        &self,
        username: String,
        username_key: String,
        password_hash: String,
    ) -> StoreResult<Account> {
        let row = new_user(username, username_key, password_hash)?;
        row.insert(&self.writer).await.map(Account::from).map_err(|error| match error.sql_err() {
            Some(SqlErr::UniqueConstraintViolation(_)) => StoreError::UsernameTaken,
            _ => error.into(),
        })
    }

    pub async fn has_users(&self) -> StoreResult<bool> {
        Ok(user::Entity::find().exists(&self.readers).await?)
    }

    pub async fn account(&self, id: UserId) -> StoreResult<Option<Account>> {
        Ok(user::Entity::find_by_id(id.0).one(&self.readers).await?.map(Account::from))
    }

    pub async fn account_named(&self, username_key: &str) -> StoreResult<Option<Account>> {
        // No name has a NUL, and PostgreSQL refuses to look for one.
        if username_key.contains('\0') {
            return Ok(None);
        }
        let named = user::Entity::find().filter(user::Column::UsernameKey.eq(username_key));
        Ok(named.one(&self.readers).await?.map(Account::from))
    }

    /// Those whose whole nickname this is, ignoring case as a search does.
    pub async fn users_nicknamed(&self, nickname: &str) -> StoreResult<Vec<UserId>> {
        const MOST_USERS: u64 = 100;
        if nickname.contains('\0') || nickname.chars().count() > *NICKNAME_LENGTH.end() {
            return Ok(Vec::new());
        }
        let users = user::Entity::find().filter(self.search(nickname).is_whole_nickname());
        let users =
            users.order_by_asc(user::Column::Id).limit(MOST_USERS).all(&self.readers).await?;
        Ok(users.into_iter().map(|user| UserId(user.id)).collect())
    }

    pub(crate) async fn nicknames(&self, ids: Vec<i64>) -> StoreResult<HashMap<i64, String>> {
        let users = user::Entity::find().filter(user::Column::Id.is_in(ids));
        let users = users.all(&self.readers).await?;
        Ok(users.into_iter().map(|user| (user.id, user.nickname)).collect())
    }
}

pub(crate) fn new_user(
    username: String,
    username_key: String,
    password_hash: String,
) -> StoreResult<user::ActiveModel> {
    // After a restore an id can be given out again, and the tokens of its last user must not fit.
    // So the epoch starts at random. It has 30 bits, which leaves room to count up.
    let token_epoch = (random_bits()? >> 34) as i32;
    Ok(user::ActiveModel {
        id: NotSet,
        nickname: Set(username.clone()),
        username: Set(username),
        username_key: Set(username_key),
        password_hash: Set(password_hash),
        token_epoch: Set(token_epoch),
        rating: Set(Glicko::NEWCOMER.rating),
        deviation: Set(Glicko::NEWCOMER.deviation),
        volatility: Set(Glicko::NEWCOMER.volatility),
        wins: Set(0),
        draws: Set(0),
        losses: Set(0),
        created_at: Set(now()),
        language: Set(None),
        is_admin: Set(false),
        is_banned: Set(false),
        games_caused: Set(0),
        is_teacher: Set(false),
        must_choose_password: Set(false),
        rated_at: Set(None),
    })
}
