//! The people of a class.

use std::collections::{HashMap, HashSet};

use kob_protocol::{ClassId, ClassRole, Member, ROSTER_ROWS, UserId};
use sea_orm::{
    ActiveValue::Set, IntoActiveModel, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*,
    sea_query::SelectStatement,
};

use super::{class_ids, member_row, members_of, user_ids, with_role};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    accounts::erase_user,
    bots::owned_by,
    entities::{
        assignment,
        class_member::{ActiveModel, Column, Entity},
        enums::DbClassRole,
        game_player, lesson_progress, mark, user,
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

    /// Adds someone, or changes their role. An empty `real_name` keeps the one that the class has.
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
        if !real_name.is_empty() {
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

    pub async fn set_real_name(
        &self,
        class: ClassId,
        user: UserId,
        real_name: &str,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let member = Entity::update_many()
            .filter(Column::ClassId.eq(class.0))
            .filter(Column::UserId.eq(user.0));
        member.col_expr(Column::RealName, Expr::value(real_name)).exec(&transaction).await?;
        let assignments =
            assignment::Entity::find().filter(assignment::Column::ClassId.eq(class.0));
        let assignments = assignments.select_only().column(assignment::Column::Id).into_query();
        let marks = mark::Entity::update_many()
            .filter(mark::Column::UserId.eq(user.0))
            .filter(mark::Column::AssignmentId.in_subquery(assignments));
        marks.col_expr(mark::Column::RealName, Expr::value(real_name)).exec(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// An account that the class made becomes an ordinary one. If nobody has used it, it is deleted
    /// instead, so that its username can be imported again.
    pub async fn remove_member(&self, class: ClassId, user: UserId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        if accounts_of_only(class, &transaction).await?.contains(&user)
            && is_unused(user, &transaction).await?
        {
            erase_user(user, &transaction).await?;
        }
        Entity::delete_by_id((class.0, user.0)).exec(&transaction).await?;
        Ok(transaction.commit().await?)
    }
}

async fn is_unused(user: UserId, transaction: &Transaction) -> Result<bool, DbErr> {
    let has_its_slip =
        user::Entity::find_by_id(user.0).filter(user::Column::MustChoosePassword.eq(true));
    let lessons =
        lesson_progress::Entity::find().filter(lesson_progress::Column::UserId.eq(user.0));
    let games = game_player::Entity::find().filter(game_player::Column::UserId.eq(user.0));
    Ok(has_its_slip.exists(transaction).await?
        && !owned_by(user).exists(transaction).await?
        && !lessons.exists(transaction).await?
        && !games.exists(transaction).await?)
}

/// For a class that is being deleted. Each account that it made, and that is on the roster of another
/// class of the same teacher, belongs to the newest such class from now on.
pub(super) async fn pass_accounts_on(class: ClassId, transaction: &Transaction) -> StoreResult<()> {
    let teacher = user_ids(members_of(class).filter(Column::Role.eq(DbClassRole::Teacher)));
    let their_classes =
        class_ids(with_role(ClassRole::Teacher).filter(Column::UserId.in_subquery(teacher)));
    let made = user_ids(members_of(class).filter(Column::IsMadeHere.eq(true)));
    let places = Entity::find()
        .filter(Column::UserId.in_subquery(made))
        .filter(Column::ClassId.in_subquery(their_classes))
        .filter(Column::ClassId.ne(class.0))
        .filter(Column::Role.is_in([DbClassRole::Student, DbClassRole::Invited]));
    let mut passed_on = HashSet::new();
    for place in places.order_by_desc(Column::ClassId).all(transaction).await? {
        if passed_on.insert(place.user_id) {
            let owned = ActiveModel {
                is_made_here: Set(true),
                role: Set(DbClassRole::Student),
                ..place.into_active_model()
            };
            owned.update(transaction).await?;
        }
    }
    Ok(())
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
