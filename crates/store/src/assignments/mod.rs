//! Assignments: making, changing and finding them.

mod marks;
mod series;
mod submissions;

use kob_protocol::{
    ASSIGNMENTS_PER_CLASS, AllowedBots, Assignment, AssignmentId, ClassId, House, Topic,
};
use kob_rules::{Budget, Seed};
use sea_orm::{
    ActiveValue::Set, FromQueryResult, IntoActiveModel, QueryOrder, QuerySelect, entity::prelude::*,
};
use time::{OffsetDateTime, UtcOffset};

pub use self::{
    marks::{StoredMark, StoredSubmission},
    series::{SeriesGame, SeriesId, SeriesToPlay, WaitingSeries},
};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{
        assignment::{ActiveModel, Column, Entity, Model},
        comment,
        enums::DbAllowedBots,
        values::{from_unix_time, timestamp},
    },
    error::require,
};

/// What is asked of the students.
pub struct AssignmentTerms {
    pub name: String,
    pub house: Vec<House>,
    pub games: i32,
    pub pass_mark: i32,
    pub allows: AllowedBots,
    pub texts: AssignmentTexts,
}

/// The long parts of an assignment, which lists leave unread.
pub struct AssignmentTexts {
    pub brief: String,
    pub starter: String,
    pub hidden_code: Option<String>,
}

pub struct NewAssignment {
    pub terms: AssignmentTerms,
    pub deadline: OffsetDateTime,
    pub admits_late: bool,
    pub budget: Budget,
    pub practice_seed: Seed,
    pub marking_seed: Seed,
}

pub struct StoredAssignment {
    pub assignment: Assignment,
    /// With the offset from UTC that staff gave it.
    pub deadline: OffsetDateTime,
    pub budget: Budget,
}

#[derive(FromQueryResult)]
struct ShortRow {
    id: i64,
    class_id: i64,
    name: String,
    deadline: i64,
    utc_offset: i32,
    admits_late: bool,
    is_released: bool,
    revision: i32,
    house: String,
    has_hidden_bot: bool,
    games: i32,
    pass_mark: i32,
    allows: DbAllowedBots,
    budget: i64,
}

impl From<ShortRow> for StoredAssignment {
    fn from(row: ShortRow) -> Self {
        let offset = UtcOffset::from_whole_seconds(row.utc_offset).unwrap_or(UtcOffset::UTC);
        let deadline = from_unix_time(row.deadline).to_offset(offset);
        let assignment = Assignment {
            id: AssignmentId(row.id),
            class: ClassId(row.class_id),
            name: row.name,
            deadline: timestamp(deadline),
            admits_late: row.admits_late,
            is_released: row.is_released,
            revision: row.revision,
            house: house_bots(&row.house),
            has_hidden_bot: row.has_hidden_bot,
            games: row.games,
            pass_mark: row.pass_mark,
            allows: row.allows.into(),
        };
        Self { assignment, deadline, budget: budget(row.budget) }
    }
}

impl Store {
    pub async fn assignment(&self, id: AssignmentId) -> StoreResult<StoredAssignment> {
        self.short_assignments(Entity::find_by_id(id.0)).await?.pop().ok_or(StoreError::NotFound)
    }

    /// Oldest first.
    pub async fn assignments_of(&self, class: ClassId) -> StoreResult<Vec<StoredAssignment>> {
        self.short_assignments(in_class(class).order_by_asc(Column::Id)).await
    }

    async fn short_assignments(
        &self,
        wanted: Select<Entity>,
    ) -> StoreResult<Vec<StoredAssignment>> {
        let rows = wanted
            .select_only()
            .columns([
                Column::Id,
                Column::ClassId,
                Column::Name,
                Column::Deadline,
                Column::UtcOffset,
                Column::AdmitsLate,
                Column::IsReleased,
                Column::Revision,
            ])
            .columns([
                Column::House,
                Column::Games,
                Column::PassMark,
                Column::Allows,
                Column::Budget,
            ])
            .column_as(Column::HiddenCode.is_not_null(), "has_hidden_bot");
        Ok(rows
            .into_model::<ShortRow>()
            .all(&self.readers)
            .await?
            .into_iter()
            .map(Into::into)
            .collect())
    }

    pub async fn assignment_texts(&self, id: AssignmentId) -> StoreResult<AssignmentTexts> {
        let Model { brief, starter, hidden_code, .. } = find(id.0, &self.readers).await?;
        Ok(AssignmentTexts { brief, starter, hidden_code })
    }

    /// It makes all of them or none. Where the class has just such an assignment already, as after a
    /// reply that was lost, it gives that one.
    pub async fn create_assignments(
        &self,
        class: ClassId,
        all: Vec<NewAssignment>,
    ) -> StoreResult<Vec<AssignmentId>> {
        let transaction = self.begin().await?;
        let mut ids = Vec::new();
        for new in all {
            ids.push(insert_once(class, new, &transaction).await?);
        }
        require(
            in_class(class).count(&transaction).await? <= ASSIGNMENTS_PER_CLASS,
            StoreError::TooManyAssignments,
        )?;
        transaction.commit().await?;
        Ok(ids)
    }

    /// Other opponents, or another number of games, make everyone's games be played again.
    pub async fn update_assignment(
        &self,
        id: AssignmentId,
        terms: AssignmentTerms,
        base_revision: Option<i32>,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        let old = find(id.0, &transaction).await?;
        require(
            base_revision.is_none_or(|base| base == old.revision),
            StoreError::StaleAssignment,
        )?;
        let new = Model { revision: old.revision + 1, ..with_terms(old.clone(), terms) };
        new.clone().into_active_model().reset_all().update(&transaction).await?;
        if (&old.house, &old.hidden_code, old.games) != (&new.house, &new.hidden_code, new.games) {
            submissions::play_everything_again(&new, &transaction).await?;
        }
        self.commit_schedule_change(transaction).await
    }

    /// What is `None` stays as it is.
    pub async fn move_deadline(
        &self,
        id: AssignmentId,
        deadline: Option<OffsetDateTime>,
        admits_late: Option<bool>,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        let old = find(id.0, &transaction).await?;
        let change = ActiveModel {
            deadline: Set(deadline.map_or(old.deadline, OffsetDateTime::unix_timestamp)),
            utc_offset: Set(deadline.map_or(old.utc_offset, |time| time.offset().whole_seconds())),
            admits_late: Set(admits_late.unwrap_or(old.admits_late)),
            ..old.into_active_model()
        };
        let row = change.update(&transaction).await?;
        submissions::choose_what_counts_for_all(&row, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    pub async fn set_released(&self, id: AssignmentId, is_released: bool) -> StoreResult<()> {
        let change = ActiveModel { is_released: Set(is_released), ..Default::default() };
        Entity::update_many().set(change).filter(Column::Id.eq(id.0)).exec(&self.writer).await?;
        Ok(())
    }

    pub async fn delete_assignment(&self, id: AssignmentId) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        let on_it = comment::Column::Topic.eq(Topic::Assignment(id).to_string());
        comment::Entity::delete_many().filter(on_it).exec(&transaction).await?;
        Entity::delete_by_id(id.0).exec(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

async fn insert_once(
    class: ClassId,
    new: NewAssignment,
    transaction: &Transaction,
) -> StoreResult<AssignmentId> {
    let AssignmentTerms { name, house, games, pass_mark, allows, texts } = new.terms;
    let row = Model {
        id: 0,
        class_id: class.0,
        name,
        deadline: new.deadline.unix_timestamp(),
        utc_offset: new.deadline.offset().whole_seconds(),
        admits_late: new.admits_late,
        is_released: false,
        revision: 0,
        house: house_names(&house),
        games,
        pass_mark,
        allows: allows.into(),
        budget: new.budget.ops() as i64,
        practice_seed: new.practice_seed.bits() as i64,
        marking_seed: new.marking_seed.bits() as i64,
        hidden_code: texts.hidden_code,
        brief: texts.brief,
        starter: texts.starter,
    };
    for old in in_class(class).filter(Column::Name.eq(&row.name)).all(transaction).await? {
        let Model { id, practice_seed, marking_seed, .. } = old;
        if old == (Model { id, practice_seed, marking_seed, ..row.clone() }) {
            return Ok(AssignmentId(id));
        }
    }
    let mut row = row.into_active_model();
    row.not_set(Column::Id);
    Ok(AssignmentId(row.insert(transaction).await?.id))
}

fn with_terms(row: Model, terms: AssignmentTerms) -> Model {
    let AssignmentTerms { name, house, games, pass_mark, allows, texts } = terms;
    let AssignmentTexts { brief, starter, hidden_code } = texts;
    Model {
        name,
        house: house_names(&house),
        games,
        pass_mark,
        allows: allows.into(),
        brief,
        starter,
        hidden_code,
        ..row
    }
}

fn in_class(class: ClassId) -> Select<Entity> {
    Entity::find().filter(Column::ClassId.eq(class.0))
}

async fn find(id: i64, database: &impl ConnectionTrait) -> StoreResult<Model> {
    Entity::find_by_id(id).one(database).await?.ok_or(StoreError::NotFound)
}

fn house_names(house: &[House]) -> String {
    house.iter().map(|house| house.name()).collect::<Vec<_>>().join(",")
}

fn house_bots(names: &str) -> Vec<House> {
    names.split(',').filter_map(|name| name.parse().ok()).collect()
}

fn budget(ops: i64) -> Budget {
    Budget::try_from(ops as u64).unwrap_or_default()
}
