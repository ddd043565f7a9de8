//! Where users are signed in, and which of their session tokens have been ended.

use kob_protocol::{ActiveSession, SessionId, UserId};
use sea_orm::{
    ActiveValue::Set,
    ExprTrait, IntoActiveModel, JoinType, QueryOrder, QuerySelect,
    entity::prelude::*,
    sea_query::{IntoCondition, OnConflict},
};
use time::OffsetDateTime;

use crate::{
    Account, Store, StoreError, StoreResult, Transaction,
    entities::{
        session::{ActiveModel, Column, Entity, Model},
        user,
        values::{now, timestamp},
    },
    error::require,
};

/// A script that signs in for each call would otherwise fill the list.
const SESSIONS_LISTED: usize = 100;
const MOST_ENDED: u64 = 10_000;

/// A session, as it is being used now.
#[derive(Clone, Debug)]
pub struct SessionUse {
    pub user: UserId,
    pub id: SessionId,
    pub device: String,
    pub address: String,
    /// Unix time.
    pub expires_at: i64,
}

pub enum SessionRecord {
    None,
    /// Unix time.
    UsedAt(i64),
    Ended,
}

impl Store {
    /// One query, since nearly every request makes it.
    pub async fn account_with_session(
        &self,
        user: UserId,
        id: SessionId,
    ) -> StoreResult<Option<(Account, SessionRecord)>> {
        let this_session = user::Entity::belongs_to(Entity)
            .from(user::Column::Id)
            .to(Column::UserId)
            .on_condition(move |_, _| Column::Number.eq(id.0).into_condition());
        let both = user::Entity::find_by_id(user.0).join(JoinType::LeftJoin, this_session.into());
        let found = both.select_also(Entity).one(&self.readers).await?;
        Ok(found.map(|(account, session)| {
            let record = match session {
                None => SessionRecord::None,
                Some(session) if session.is_ended => SessionRecord::Ended,
                Some(session) => SessionRecord::UsedAt(session.used_at),
            };
            (account.into(), record)
        }))
    }

    /// It never brings an ended session back.
    pub async fn note_session_use(&self, session: SessionUse) -> StoreResult<()> {
        let user = session.user;
        let transaction = self.begin().await?;
        let changing = [Column::Device, Column::Address, Column::UsedAt];
        put(row(session, false), changing, &transaction).await?;
        forget_old_sessions(user, &transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// For the caller's own, which may have no row yet.
    pub async fn end_own_session(&self, session: SessionUse) -> StoreResult<()> {
        let user = session.user;
        let transaction = self.begin().await?;
        put(row(session, true), [Column::IsEnded], &transaction).await?;
        limit_ended_sessions(user, &transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn end_session(&self, user: UserId, id: SessionId) -> StoreResult<()> {
        let ended = ActiveModel { is_ended: Set(true), ..Default::default() };
        let this_one = Entity::update_many().filter(Column::UserId.eq(user.0));
        let this_one = this_one.filter(Column::Number.eq(id.0));
        let transaction = self.begin().await?;
        let changed = this_one.set(ended).exec(&transaction).await?;
        require(changed.rows_affected == 1, StoreError::NotFound)?;
        limit_ended_sessions(user, &transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// The last used comes first. None is marked as current.
    pub async fn sessions(&self, user: UserId) -> StoreResult<Vec<ActiveSession>> {
        let listed = |row: Model| ActiveSession {
            id: SessionId(row.number),
            device: row.device,
            address: row.address,
            used_at: timestamp(
                OffsetDateTime::from_unix_timestamp(row.used_at).unwrap_or_else(|_| now()),
            ),
            current: false,
        };
        Ok(active_sessions(user).all(&self.readers).await?.into_iter().map(listed).collect())
    }
}

fn row(session: SessionUse, is_ended: bool) -> Model {
    Model {
        user_id: session.user.0,
        number: session.id.0,
        device: session.device,
        address: session.address,
        used_at: now().unix_timestamp(),
        expires_at: session.expires_at,
        is_ended,
    }
}

/// If the row exists, only the columns in `changing` are written.
async fn put(
    row: Model,
    changing: impl IntoIterator<Item = Column>,
    transaction: &Transaction,
) -> StoreResult<()> {
    let mut update = OnConflict::columns([Column::UserId, Column::Number]);
    update.update_columns(changing);
    let insert = Entity::insert(row.into_active_model()).on_conflict(update);
    insert.exec_without_returning(transaction).await?;
    Ok(())
}

fn active_sessions(user: UserId) -> Select<Entity> {
    Entity::find()
        .filter(Column::UserId.eq(user.0))
        .filter(Column::IsEnded.eq(false))
        .filter(Column::ExpiresAt.gt(now().unix_timestamp()))
        .order_by_desc(Column::UsedAt)
}

/// An ended session's row must outlast its token. One that is only dropped from the list stays valid.
async fn forget_old_sessions(user: UserId, transaction: &Transaction) -> StoreResult<()> {
    let active = active_sessions(user).all(transaction).await?;
    let unlisted = active.iter().skip(SESSIONS_LISTED).map(|row| row.number);
    let is_old = Column::ExpiresAt.lt(now().unix_timestamp()).or(Column::Number.is_in(unlisted));
    Entity::delete_many()
        .filter(Column::UserId.eq(user.0))
        .filter(is_old)
        .exec(transaction)
        .await?;
    Ok(())
}

/// A new epoch ends all of the user's sessions, so that none of their rows is needed.
async fn limit_ended_sessions(user: UserId, transaction: &Transaction) -> StoreResult<()> {
    let theirs = Column::UserId.eq(user.0);
    let ended = Entity::find().filter(theirs.clone()).filter(Column::IsEnded.eq(true));
    if ended.count(transaction).await? > MOST_ENDED {
        let epoch = user::Column::TokenEpoch;
        let raise = user::Entity::update_many().col_expr(epoch, Expr::col(epoch).add(1));
        raise.filter(user::Column::Id.eq(user.0)).exec(transaction).await?;
        Entity::delete_many().filter(theirs).exec(transaction).await?;
    }
    Ok(())
}
