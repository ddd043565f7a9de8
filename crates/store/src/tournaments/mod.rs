//! Tournaments: creating and finding them.

mod entrants;
mod games;
mod removals;
mod starting;

use kob_protocol::{
    ClassId, Format, House, Listing, Tournament, TournamentId, UNFINISHED_TOURNAMENTS_PER_USER,
    UserId,
};
use kob_rules::Seed;
use sea_orm::{
    ActiveValue::{NotSet, Set},
    Condition, QueryOrder, QuerySelect, QueryTrait,
    entity::prelude::*,
};
use time::OffsetDateTime;

pub(crate) use self::{entrants::withdraw_from_open_tournaments, removals::erase_from_tournaments};
use crate::{
    PageNumber, Store, StoreError, StoreResult, Transaction,
    entities::{
        entrant,
        enums::DbPhase,
        tournament,
        values::{from_unix_time, timestamp},
    },
    error::require,
    storage::{ROW_KIB, kib_of},
};

pub struct NewTournament {
    pub organiser: UserId,
    pub class: Option<ClassId>,
    pub name: String,
    pub key: String,
    pub deadline: OffsetDateTime,
    pub format: Format,
    pub games_per_pairing: i32,
    pub collects_code: bool,
    pub seed: Seed,
    /// Each with the seconds that its side of a game takes.
    pub house: Vec<(House, f64)>,
}

/// A tournament with its key, and what else only the server may know.
pub struct StoredTournament {
    pub tournament: Tournament,
    pub deadline: OffsetDateTime,
    pub seed: Seed,
    /// How many entrants have been removed. A change means that what was cached of it is wrong.
    pub removals: i32,
}

impl From<tournament::Model> for StoredTournament {
    fn from(row: tournament::Model) -> Self {
        let deadline = from_unix_time(row.deadline);
        let tournament = Tournament {
            id: TournamentId(row.id),
            organiser: UserId(row.organiser_id),
            deadline: timestamp(deadline),
            format: row.format.into(),
            games_per_pairing: row.games_per_pairing,
            collects_code: row.collects_code,
            phase: row.phase.into(),
            class: row.class_id.map(ClassId),
            name: row.name,
            key: Some(row.entry_key),
        };
        Self {
            tournament,
            deadline,
            seed: Seed::from_bits(row.seed as u64),
            removals: row.removals,
        }
    }
}

impl Store {
    pub async fn create_tournament(&self, new: NewTournament) -> StoreResult<Tournament> {
        let transaction = self.begin().await?;
        let own = unfinished().filter(tournament::Column::OrganiserId.eq(new.organiser.0));
        let has_room = own.count(&transaction).await? < UNFINISHED_TOURNAMENTS_PER_USER;
        require(has_room, StoreError::TooManyTournaments)?;
        let row = tournament::ActiveModel {
            id: NotSet,
            organiser_id: Set(new.organiser.0),
            name: Set(new.name),
            entry_key: Set(new.key),
            deadline: Set(new.deadline.unix_timestamp()),
            format: Set(new.format.into()),
            games_per_pairing: Set(new.games_per_pairing),
            collects_code: Set(new.collects_code),
            seed: Set(new.seed.bits() as i64),
            phase: Set(DbPhase::Open),
            games_left: Set(0),
            removals: Set(0),
            stored_kib: Set(ROW_KIB),
            class_id: Set(new.class.map(|class| class.0)),
        };
        let row = row.insert(&transaction).await?;
        for (house, game_seconds) in new.house {
            let house_bot = entrant::ActiveModel {
                tournament_id: Set(row.id),
                house: Set(Some(house.into())),
                title: Set(house.name().to_owned()),
                version: Set(1),
                game_seconds: Set(game_seconds),
                is_removed: Set(false),
                ..Default::default()
            };
            house_bot.insert(&transaction).await?;
        }
        self.commit_schedule_change(transaction).await?;
        Ok(StoredTournament::from(row).tournament)
    }

    /// Its games stay, as replays.
    pub async fn delete_tournament(&self, id: TournamentId) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        tournament::Entity::delete_by_id(id.0).exec(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    pub async fn tournament(&self, id: TournamentId) -> StoreResult<StoredTournament> {
        Ok(find(id, &self.readers).await?.into())
    }

    /// Those that a user organises or has entered, newest first.
    pub async fn tournaments_of(
        &self,
        user: UserId,
        page: PageNumber,
    ) -> StoreResult<Listing<Tournament>> {
        let entered = entrant::Entity::find()
            .select_only()
            .column(entrant::Column::TournamentId)
            .filter(entrant::Column::UserId.eq(user.0));
        let theirs = Condition::any()
            .add(tournament::Column::OrganiserId.eq(user.0))
            .add(tournament::Column::Id.in_subquery(entered.into_query()));
        let rows = tournament::Entity::find().filter(theirs).order_by_desc(tournament::Column::Id);
        let (rows, total) = page.fetch(rows, &self.readers).await?;
        let listed = rows.into_iter().map(|row| StoredTournament::from(row).tournament);
        Ok(page.with_items(listed.collect(), total))
    }

    /// Newest first.
    pub async fn tournaments_of_class(&self, class: ClassId) -> StoreResult<Vec<Tournament>> {
        let rows = tournament::Entity::find().filter(tournament::Column::ClassId.eq(class.0));
        let rows = rows.order_by_desc(tournament::Column::Id).all(&self.readers).await?;
        Ok(rows.into_iter().map(|row| StoredTournament::from(row).tournament).collect())
    }

    /// Those that are running, oldest first, and then the next one to start.
    pub async fn tournaments_to_play(&self) -> StoreResult<Vec<StoredTournament>> {
        let earliest_first = |phase| in_phase(phase).order_by_asc(tournament::Column::Deadline);
        let running = earliest_first(DbPhase::Running).all(&self.readers).await?;
        let next = earliest_first(DbPhase::Open).one(&self.readers).await?;
        Ok(running.into_iter().chain(next).map(Into::into).collect())
    }
}

fn in_phase(phase: DbPhase) -> Select<tournament::Entity> {
    tournament::Entity::find().filter(tournament::Column::Phase.eq(phase))
}

fn unfinished() -> Select<tournament::Entity> {
    tournament::Entity::find().filter(tournament::Column::Phase.ne(DbPhase::Finished))
}

async fn find(id: TournamentId, database: &impl ConnectionTrait) -> StoreResult<tournament::Model> {
    tournament::Entity::find_by_id(id.0).one(database).await?.ok_or(StoreError::NotFound)
}

/// For when entrants' code has been copied or erased. Only code that is collected is kept for long.
async fn recount_stored_kib(row: &tournament::Model, transaction: &Transaction) -> StoreResult<()> {
    if row.collects_code {
        let entrants = entrant::Entity::find().filter(entrant::Column::TournamentId.eq(row.id));
        let codes = entrants.all(transaction).await?.into_iter().filter_map(|entrant| entrant.code);
        let stored_kib = Set(ROW_KIB + codes.map(|code| kib_of(code.len())).sum::<i64>());
        let counted = tournament::ActiveModel { id: Set(row.id), stored_kib, ..Default::default() };
        counted.update(transaction).await?;
    }
    Ok(())
}
