//! Staff's comments on lines of a student's code.

use kob_protocol::{COMMENTS_PER_STUDENT, ClassId, Comment, CommentId, Topic, UserId};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    QueryOrder,
    entity::prelude::*,
};

use crate::{
    Store, StoreError, StoreResult,
    entities::{
        comment::{ActiveModel, Column, Entity},
        values::{now, timestamp},
    },
    error::require,
};

pub struct NewComment {
    pub student: UserId,
    pub author: UserId,
    pub topic: Topic,
    pub line: u32,
    pub quote: String,
    pub text: String,
}

fn comments_to(class: ClassId, student: UserId) -> Select<Entity> {
    Entity::find().filter(Column::StudentId.eq(student.0)).filter(Column::ClassId.eq(class.0))
}

impl Store {
    /// Oldest first.
    pub async fn comments(&self, class: ClassId, student: UserId) -> StoreResult<Vec<Comment>> {
        let rows = comments_to(class, student).order_by_asc(Column::Id).all(&self.readers).await?;
        let nicknames =
            self.nicknames(rows.iter().filter_map(|row| row.author_id).collect()).await?;
        let comments = rows.into_iter().filter_map(|row| {
            Some(Comment {
                id: CommentId(row.id),
                topic: row.topic.parse().ok()?,
                author: row.author_id.and_then(|id| nicknames.get(&id).cloned()),
                line: row.line.unsigned_abs(),
                quote: row.quote,
                text: row.text,
                written_at: timestamp(row.written_at),
            })
        });
        Ok(comments.collect())
    }

    /// The same comment a second time changes nothing, since its reply may have been lost.
    pub async fn add_comment(&self, class: ClassId, new: NewComment) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let line = new.line as i32;
        let same = comments_to(class, new.student)
            .filter(Column::Topic.eq(new.topic.to_string()))
            .filter(Column::Line.eq(line))
            .filter(Column::Quote.eq(&new.quote))
            .filter(Column::Text.eq(&new.text));
        if same.exists(&transaction).await? {
            return Ok(());
        }
        let has_room =
            comments_to(class, new.student).count(&transaction).await? < COMMENTS_PER_STUDENT;
        require(has_room, StoreError::TooManyComments)?;
        let row = ActiveModel {
            id: NotSet,
            class_id: Set(class.0),
            student_id: Set(new.student.0),
            author_id: Set(Some(new.author.0)),
            topic: Set(new.topic.to_string()),
            line: Set(line),
            quote: Set(new.quote),
            text: Set(new.text),
            written_at: Set(now()),
        };
        row.insert(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn delete_comment(&self, class: ClassId, id: CommentId) -> StoreResult<()> {
        Entity::delete_by_id(id.0).filter(Column::ClassId.eq(class.0)).exec(&self.writer).await?;
        Ok(())
    }
}
