//! Classes. Deleting a user only takes them out of theirs, so a class outlives its teacher.

mod comments;
mod members;
mod ranking;
mod roster;

use kob_protocol::{CLASSES_PER_TEACHER, ClassId, ClassRole, UserId};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    ExprTrait, IntoActiveModel, QueryOrder, QuerySelect, QueryTrait,
    entity::prelude::*,
};

pub(crate) use self::members::{is_a_student, student_ids};
pub use self::{
    comments::NewComment,
    roster::{NewAccount, RosterEntry},
};
use crate::{
    Store, StoreError, StoreResult,
    accounts::erase_user,
    entities::{class, class_member, enums::DbClassRole, tournament},
    error::require,
};

pub struct StoredClass {
    pub id: ClassId,
    pub name: String,
    pub join_key: String,
    pub is_archived: bool,
    /// These two are of the user that it was looked up for.
    pub role: Option<ClassRole>,
    pub made_their_account: bool,
    pub has_teacher: bool,
}

impl Store {
    pub async fn create_class(
        &self,
        teacher: UserId,
        name: &str,
        join_key: String,
    ) -> StoreResult<ClassId> {
        let transaction = self.begin().await?;
        let taught =
            with_role(ClassRole::Teacher).filter(class_member::Column::UserId.eq(teacher.0));
        require(
            taught.count(&transaction).await? < CLASSES_PER_TEACHER,
            StoreError::TooManyClasses,
        )?;
        let row = class::ActiveModel {
            id: NotSet,
            name: Set(name.to_owned()),
            join_key: Set(join_key),
            is_archived: Set(false),
        };
        let id = ClassId(row.insert(&transaction).await?.id);
        member_row(id, teacher, ClassRole::Teacher)
            .into_active_model()
            .insert(&transaction)
            .await?;
        transaction.commit().await?;
        Ok(id)
    }

    pub async fn class(&self, id: ClassId, viewer: UserId) -> StoreResult<Option<StoredClass>> {
        Ok(self.classes(class::Entity::find_by_id(id.0), viewer).await?.pop())
    }

    /// Newest first.
    pub async fn classes_of(&self, user: UserId) -> StoreResult<Vec<StoredClass>> {
        let own = class_member::Entity::find().filter(class_member::Column::UserId.eq(user.0));
        self.classes(
            class::Entity::find().filter(class::Column::Id.in_subquery(class_ids(own))),
            user,
        )
        .await
    }

    pub async fn classes_with_no_teacher(&self, viewer: UserId) -> StoreResult<Vec<StoredClass>> {
        let taught = class_ids(with_role(ClassRole::Teacher));
        self.classes(
            class::Entity::find().filter(class::Column::Id.not_in_subquery(taught)),
            viewer,
        )
        .await
    }

    async fn classes(
        &self,
        wanted: Select<class::Entity>,
        viewer: UserId,
    ) -> StoreResult<Vec<StoredClass>> {
        let rows = wanted.order_by_desc(class::Column::Id).all(&self.readers).await?;
        let is_wanted = class_member::Column::UserId
            .eq(viewer.0)
            .or(class_member::Column::Role.eq(DbClassRole::Teacher));
        let people = class_member::Entity::find()
            .filter(class_member::Column::ClassId.is_in(rows.iter().map(|row| row.id)))
            .filter(is_wanted);
        let people = people.all(&self.readers).await?;
        let classes = rows.into_iter().map(|row| {
            let of_class = || people.iter().filter(|person| person.class_id == row.id);
            let own = of_class().find(|person| person.user_id == viewer.0);
            StoredClass {
                id: ClassId(row.id),
                role: own.map(|own| own.role.into()),
                made_their_account: own.is_some_and(|own| own.is_made_here),
                has_teacher: of_class().any(|person| person.role == DbClassRole::Teacher),
                name: row.name,
                join_key: row.join_key,
                is_archived: row.is_archived,
            }
        });
        Ok(classes.collect())
    }

    pub async fn rename_class(&self, id: ClassId, name: &str) -> StoreResult<()> {
        let change = class::Entity::update_many().col_expr(class::Column::Name, Expr::value(name));
        change.filter(class::Column::Id.eq(id.0)).exec(&self.writer).await?;
        Ok(())
    }

    pub async fn set_join_key(&self, id: ClassId, key: String) -> StoreResult<()> {
        let change =
            class::Entity::update_many().col_expr(class::Column::JoinKey, Expr::value(key));
        change.filter(class::Column::Id.eq(id.0)).exec(&self.writer).await?;
        Ok(())
    }

    pub async fn set_archived(&self, id: ClassId, is_archived: bool) -> StoreResult<()> {
        let change = class::Entity::update_many()
            .col_expr(class::Column::IsArchived, Expr::value(is_archived));
        change.filter(class::Column::Id.eq(id.0)).exec(&self.writer).await?;
        Ok(())
    }

    /// It deletes its tournaments and the accounts that it made, and gives their ids. One that has since joined
    /// another class, or been given a role on the site, stays.
    pub async fn delete_class(&self, id: ClassId) -> StoreResult<Vec<UserId>> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        members::pass_accounts_on(id, &transaction).await?;
        let deleted = members::accounts_of_only(id, &transaction).await?;
        for &user in &deleted {
            erase_user(user, &transaction).await?;
        }
        tournament::Entity::delete_many()
            .filter(tournament::Column::ClassId.eq(id.0))
            .exec(&transaction)
            .await?;
        class::Entity::delete_by_id(id.0).exec(&transaction).await?;
        self.commit_schedule_change(transaction).await?;
        Ok(deleted)
    }
}

fn with_role(role: ClassRole) -> Select<class_member::Entity> {
    class_member::Entity::find().filter(class_member::Column::Role.eq(DbClassRole::from(role)))
}

fn members_of(class: ClassId) -> Select<class_member::Entity> {
    class_member::Entity::find().filter(class_member::Column::ClassId.eq(class.0))
}

fn class_ids(members: Select<class_member::Entity>) -> sea_orm::sea_query::SelectStatement {
    members.select_only().column(class_member::Column::ClassId).into_query()
}

fn user_ids(members: Select<class_member::Entity>) -> sea_orm::sea_query::SelectStatement {
    members.select_only().column(class_member::Column::UserId).into_query()
}

fn member_row(class: ClassId, user: UserId, role: ClassRole) -> class_member::Model {
    class_member::Model {
        class_id: class.0,
        user_id: user.0,
        role: role.into(),
        real_name: String::new(),
        is_made_here: false,
    }
}
