//! Importing a roster, in one transaction.

use std::collections::{HashMap, HashSet};

use kob_protocol::{ClassId, ClassRole, UserId};
use sea_orm::{ActiveValue::Set, IntoActiveModel, entity::prelude::*};

use super::{member_row, members::require_not_overfull, members_of};
use crate::{
    Store, StoreResult,
    accounts::new_user,
    entities::{class_member, user},
};

/// One row of a roster.
pub struct RosterEntry {
    pub username_key: String,
    pub real_name: String,
    /// `None` if the username was someone's when the roster was checked.
    pub account: Option<NewAccount>,
}

pub struct NewAccount {
    pub username: String,
    pub password_hash: String,
}

impl Store {
    /// For each of these usernames that is someone's, whether they are in the class or invited to it.
    pub async fn taken_usernames(
        &self,
        class: ClassId,
        keys: Vec<String>,
    ) -> StoreResult<HashMap<String, bool>> {
        let members = member_ids(class, &self.readers).await?;
        let users = user_ids_by_key(keys, &self.readers).await?;
        Ok(users.into_iter().map(|(key, id)| (key, members.contains(&id))).collect())
    }

    /// Gives the keys of the accounts that it made. Whoever has a row's username by now is invited.
    pub async fn enrol(
        &self,
        class: ClassId,
        rows: Vec<RosterEntry>,
    ) -> StoreResult<HashSet<String>> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        let members = member_ids(class, &transaction).await?;
        let keys = rows.iter().map(|row| row.username_key.clone()).collect();
        let taken = user_ids_by_key(keys, &transaction).await?;
        let mut made = HashSet::new();
        for RosterEntry { username_key, real_name, account } in rows {
            let (user, role) = match (taken.get(&username_key), account) {
                (Some(user), _) if members.contains(user) => continue,
                (Some(&user), _) => (user, ClassRole::Invited),
                (None, Some(NewAccount { username, password_hash })) => {
                    let mut row = new_user(username, username_key.clone(), password_hash)?;
                    row.must_choose_password = Set(true);
                    made.insert(username_key);
                    (row.insert(&transaction).await?.id, ClassRole::Student)
                }
                // The account has been deleted since the check. Importing again makes a new one.
                (None, None) => continue,
            };
            let is_made_here = role == ClassRole::Student;
            let row = class_member::Model {
                real_name,
                is_made_here,
                ..member_row(class, UserId(user), role)
            };
            row.into_active_model().insert(&transaction).await?;
        }
        require_not_overfull(class, &transaction).await?;
        transaction.commit().await?;
        Ok(made)
    }
}

async fn member_ids(
    class: ClassId,
    database: &impl ConnectionTrait,
) -> Result<HashSet<i64>, DbErr> {
    Ok(members_of(class).all(database).await?.into_iter().map(|row| row.user_id).collect())
}

async fn user_ids_by_key(
    keys: Vec<String>,
    database: &impl ConnectionTrait,
) -> Result<HashMap<String, i64>, DbErr> {
    let users =
        user::Entity::find().filter(user::Column::UsernameKey.is_in(keys)).all(database).await?;
    Ok(users.into_iter().map(|user| (user.username_key, user.id)).collect())
}
