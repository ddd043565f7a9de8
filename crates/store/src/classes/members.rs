//! The people of a class.

use std::collections::HashMap;

use kob_protocol::{ClassId, ClassRole, Member, ROSTER_ROWS, UserId};
use sea_orm::{
    ActiveValue::Set, IntoActiveModel, QueryOrder, entity::prelude::*, sea_query::SelectStatement,
};

use super::{member_row, members_of, user_ids, with_role};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{
        class_member::{ActiveModel, Column, Entity},
        enums::DbClassRole,
        user,
    },
    error::require,
};

impl Store {
    /// In the order of their usernames.
    pub async fn members(&self, class: ClassId) -> StoreResult<Vec<Member>> {
        self.load_members(members_of(class)).await
    }

    pub async fn member(&self, class: ClassId, user: UserId) -> StoreResult<Option<Member>> {
        Ok(self.load_members(members_of(class).filter(Column::UserId.eq(user.0))).await?.pop())
    }

    async fn load_members(&self, wanted: Select<Entity>) -> StoreResult<Vec<Member>> {
        let rows = wanted.clone().all(&self.readers).await?;
        let mut rows: HashMap<_, _> = rows.into_iter().map(|row| (row.user_id, row)).collect();
        let users = user::Entity::find().filter(user::Column::Id.in_subquery(user_ids(wanted)));
        let users = users.order_by_asc(user::Column::UsernameKey).all(&self.readers).await?;
        let members = users.into_iter().filter_map(|user| {
            let row = rows.remove(&user.id)?;
            Some(Member {
                id: UserId(user.id),
                username: user.username,
                role: row.role.into(),
                made_here: row.is_made_here,
                real_name: row.real_name,
            })
        });
        Ok(members.collect())
    }

    /// The teacher until now becomes an assistant.
    pub async fn hand_over_class(&self, class: ClassId, teacher: UserId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let assistant = ActiveModel { role: Set(DbClassRole::Assistant), ..Default::default() };
        let old = Entity::update_many()
            .filter(Column::ClassId.eq(class.0))
            .filter(Column::Role.eq(DbClassRole::Teacher));
        old.set(assistant).exec(&transaction).await?;
        Entity::delete_by_id((class.0, teacher.0)).exec(&transaction).await?;
        member_row(class, teacher, ClassRole::Teacher)
            .into_active_model()
            .insert(&transaction)
            .await?;
        Ok(transaction.commit().await?)
    }

    pub async fn is_made_by_a_class(&self, user: UserId) -> StoreResult<bool> {
        let made =
            Entity::find().filter(Column::UserId.eq(user.0)).filter(Column::IsMadeHere.eq(true));
        Ok(made.exists(&self.readers).await?)
    }

    /// Adds someone, or changes their role. `real_name` is used only if the class has none for them.
    pub async fn set_member(
        &self,
        class: ClassId,
        user: UserId,
        role: ClassRole,
        real_name: &str,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let old = Entity::find_by_id((class.0, user.0)).one(&transaction).await?;
        let mut row = old.clone().unwrap_or_else(|| member_row(class, user, role));
        row.role = role.into();
        if row.real_name.is_empty() {
            real_name.clone_into(&mut row.real_name);
        }
        let row = row.into_active_model().reset_all();
        if old.is_some() {
            row.update(&transaction).await?;
        } else {
            row.insert(&transaction).await?;
            require_not_overfull(class, &transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// An account that the class made stays, and becomes an ordinary one.
    pub async fn remove_member(&self, class: ClassId, user: UserId) -> StoreResult<()> {
        Entity::delete_by_id((class.0, user.0)).exec(&self.writer).await?;
        Ok(())
    }
}

pub(super) async fn require_not_overfull(
    class: ClassId,
    transaction: &Transaction,
) -> StoreResult<()> {
    let students =
        members_of(class).filter(Column::Role.is_in([DbClassRole::Student, DbClassRole::Invited]));
    require(students.count(transaction).await? <= ROSTER_ROWS as u64, StoreError::ClassFull)
}

/// The accounts that this class made, and that nothing else has a claim on.
pub(super) async fn accounts_of_only(
    class: ClassId,
    transaction: &Transaction,
) -> StoreResult<Vec<UserId>> {
    let made = members_of(class).filter(Column::IsMadeHere.eq(true));
    let elsewhere = Entity::find()
        .filter(Column::ClassId.ne(class.0))
        .filter(Column::Role.ne(DbClassRole::Invited));
    let users = user::Entity::find()
        .filter(user::Column::Id.in_subquery(user_ids(made)))
        .filter(user::Column::Id.not_in_subquery(user_ids(elsewhere)))
        .filter(user::Column::IsAdmin.eq(false))
        .filter(user::Column::IsTeacher.eq(false));
    Ok(users.all(transaction).await?.into_iter().map(|user| UserId(user.id)).collect())
}

pub fn student_ids(class: ClassId) -> SelectStatement {
    user_ids(members_of(class).filter(Column::Role.eq(DbClassRole::Student)))
}

/// In any class.
pub async fn is_a_student(user: UserId, transaction: &Transaction) -> Result<bool, DbErr> {
    with_role(ClassRole::Student).filter(Column::UserId.eq(user.0)).exists(transaction).await
}
