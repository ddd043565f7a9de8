//! Tournaments: creating and finding them.

mod changing;
mod entrants;
mod entries;
mod games;
mod matches;
mod organisers;
mod removals;
mod revealing;
mod seeding;
mod starting;
mod unlisted;

use kob_protocol::{
    AllowedBots, ClassId, Format, House, Listing, Tournament, TournamentId,
    UNFINISHED_TOURNAMENTS_PER_USER, UserId,
};
use kob_ranking::tournament::{Plan, show::ShowPosition};
use kob_rules::{Seed, WallCount};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    Condition, QueryOrder, QuerySelect, QueryTrait,
    entity::prelude::*,
};
use time::OffsetDateTime;

pub use self::{
    changing::TournamentChange,
    games::TournamentGame,
    seeding::{SeededCode, SeededEntry},
};
pub(crate) use self::{entries::withdraw_from_open_tournaments, removals::erase_from_tournaments};
use crate::{
    PageNumber, Store, StoreError, StoreResult, Transaction,
    entities::{
        class_member, co_organiser, entrant,
        enums::{DbClassRole, DbPhase},
        tournament, tournament_match,
        values::{from_unix_time, timestamp},
    },
    error::require,
    storage::{GAME_KIB, ROW_KIB, kib_of},
};

pub struct NewTournament {
    pub organiser: UserId,
    pub class: Option<ClassId>,
    pub name: String,
    pub description: String,
    pub key: String,
    pub deadline: OffsetDateTime,
    pub format: Format,
    pub games_per_pairing: i32,
    pub swiss_rounds: Option<i32>,
    pub walls: WallCount,
    pub collects_code: bool,
    pub allows: AllowedBots,
    pub is_private: bool,
    pub holds_results: bool,
    pub seed: Seed,
    /// Each with the seconds that its side of a game takes.
    pub house: Vec<(House, f64)>,
}

/// A tournament with its key, and what else only the server may know.
pub struct StoredTournament {
    pub tournament: Tournament,
    pub deadline: OffsetDateTime,
    pub seed: Seed,
    /// A change means that what was cached of its matches is wrong.
    pub plan_version: i32,
    pub games_left: i32,
    /// The number of the first match whose result is held back, if any is.
    pub held_from: Option<i32>,
    pub show: ShowPosition,
    pub show_step: i32,
    /// Unix time in milliseconds.
    pub show_moved_at: i64,
}

impl From<tournament::Model> for StoredTournament {
    fn from(row: tournament::Model) -> Self {
        let deadline = from_unix_time(row.deadline);
        let show = row.show();
        let tournament = Tournament {
            id: TournamentId(row.id),
            organiser: UserId(row.organiser_id),
            deadline: timestamp(deadline),
            format: row.format.into(),
            games_per_pairing: row.games_per_pairing,
            collects_code: row.collects_code,
            allows: row.allows.into(),
            phase: row.phase.into(),
            class: row.class_id.map(ClassId),
            name: row.name,
            key: Some(row.entry_key),
            description: row.description,
            walls: WallCount::try_from(row.walls as u8).unwrap_or_default(),
            private: row.is_private,
            holds_results: row.held_from.is_some(),
            swiss_rounds: row.swiss_rounds,
            top: row.top,
            could_not_be_played: row.phase == DbPhase::Finished && !row.has_matches,
        };
        Self {
            tournament,
            deadline,
            seed: Seed::from_bits(row.seed as u64),
            plan_version: row.plan_version,
            games_left: row.games_left,
            held_from: row.held_from,
            show,
            show_step: row.show_step,
            show_moved_at: row.show_moved_at,
        }
    }
}

impl tournament::Model {
    fn plan(&self) -> Plan {
        Plan {
            format: self.format.into(),
            games_per_pairing: self.games_per_pairing,
            swiss_rounds: self.swiss_rounds,
        }
    }

    fn show(&self) -> ShowPosition {
        ShowPosition { number: self.show_match, stage: self.show_stage.into() }
    }

    /// Whether the games of a match are kept out of the site's list of games.
    fn hides_games_of(&self, match_number: i32) -> bool {
        self.is_private || self.held_from.is_some_and(|first_held| match_number >= first_held)
    }

    /// Stores every column, which is safe since a transaction holds the write lock.
    async fn store(self, transaction: &Transaction) -> StoreResult<()> {
        tournament::ActiveModel::from(self).reset_all().update(transaction).await?;
        Ok(())
    }
}

impl Store {
    pub async fn create_tournament(&self, new: NewTournament) -> StoreResult<Tournament> {
        let transaction = self.begin().await?;
        require_room_for_another(new.organiser, &transaction).await?;
        let row = tournament::ActiveModel {
            organiser_id: Set(new.organiser.0),
            name: Set(new.name),
            entry_key: Set(new.key),
            deadline: Set(new.deadline.unix_timestamp()),
            format: Set(new.format.into()),
            games_per_pairing: Set(new.games_per_pairing),
            collects_code: Set(new.collects_code),
            allows: Set(new.allows.into()),
            seed: Set(new.seed.bits() as i64),
            phase: Set(DbPhase::Open),
            games_left: Set(0),
            plan_version: Set(0),
            stored_kib: Set(ROW_KIB),
            class_id: Set(new.class.map(|class| class.0)),
            description: Set(new.description),
            walls: Set(new.walls.get().into()),
            is_private: Set(new.is_private),
            swiss_rounds: Set(new.swiss_rounds),
            begins_held: Set(new.holds_results),
            held_from: Set(new.holds_results.then_some(0)),
            ..Default::default()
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
                seed: if new.format.has_rounds() {
                    Set(seeding::UNSEEDED_HOUSE_BOT)
                } else {
                    NotSet
                },
                ..Default::default()
            };
            house_bot.insert(&transaction).await?;
        }
        self.commit_schedule_change(transaction).await?;
        Ok(StoredTournament::from(row).tournament)
    }

    /// Those of its games that are in the site's list stay, as replays.
    pub async fn delete_tournament(&self, id: TournamentId) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        tournament::Entity::delete_by_id(id.0).exec(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    pub async fn tournament(&self, id: TournamentId) -> StoreResult<StoredTournament> {
        Ok(find(id, &self.readers).await?.into())
    }

    /// Those that a user organises or has entered, and those of their classes. Newest first.
    pub async fn tournaments_of(
        &self,
        user: UserId,
        page: PageNumber,
    ) -> StoreResult<Listing<Tournament>> {
        let entered = entrant::Entity::find()
            .select_only()
            .column(entrant::Column::TournamentId)
            .filter(entrant::Column::UserId.eq(user.0));
        let co_organised = co_organiser::Entity::find()
            .select_only()
            .column(co_organiser::Column::TournamentId)
            .filter(co_organiser::Column::UserId.eq(user.0));
        let classes = class_member::Entity::find()
            .select_only()
            .column(class_member::Column::ClassId)
            .filter(class_member::Column::UserId.eq(user.0))
            .filter(class_member::Column::Role.ne(DbClassRole::Invited));
        let theirs = Condition::any()
            .add(tournament::Column::OrganiserId.eq(user.0))
            .add(tournament::Column::Id.in_subquery(entered.into_query()))
            .add(tournament::Column::Id.in_subquery(co_organised.into_query()))
            .add(tournament::Column::ClassId.in_subquery(classes.into_query()));
        let rows = tournament::Entity::find().filter(theirs).order_by_desc(tournament::Column::Id);
        let (rows, total) = page.fetch(rows, &self.readers).await?;
        Ok(page.with_items(tournaments_from(rows), total))
    }

    /// Newest first.
    pub async fn tournaments_of_class(&self, class: ClassId) -> StoreResult<Vec<Tournament>> {
        let rows = tournament::Entity::find().filter(tournament::Column::ClassId.eq(class.0));
        Ok(tournaments_from(rows.order_by_desc(tournament::Column::Id).all(&self.readers).await?))
    }

    /// Those that are running, oldest first, and then the next one to start.
    pub async fn tournaments_to_play(&self) -> StoreResult<Vec<StoredTournament>> {
        let earliest_first = |phase| in_phase(phase).order_by_asc(tournament::Column::Deadline);
        let running = earliest_first(DbPhase::Running).all(&self.readers).await?;
        let next = earliest_first(DbPhase::Open).one(&self.readers).await?;
        Ok(running.into_iter().chain(next).map(Into::into).collect())
    }
}

fn tournaments_from(rows: Vec<tournament::Model>) -> Vec<Tournament> {
    rows.into_iter().map(|row| StoredTournament::from(row).tournament).collect()
}

fn in_phase(phase: DbPhase) -> Select<tournament::Entity> {
    tournament::Entity::find().filter(tournament::Column::Phase.eq(phase))
}

async fn require_room_for_another(organiser: UserId, transaction: &Transaction) -> StoreResult<()> {
    let unfinished = tournament::Entity::find()
        .filter(tournament::Column::OrganiserId.eq(organiser.0))
        .filter(tournament::Column::Phase.ne(DbPhase::Finished));
    require(
        unfinished.count(transaction).await? < UNFINISHED_TOURNAMENTS_PER_USER,
        StoreError::TooManyTournaments,
    )
}

async fn find(id: TournamentId, database: &impl ConnectionTrait) -> StoreResult<tournament::Model> {
    tournament::Entity::find_by_id(id.0).one(database).await?.ok_or(StoreError::NotFound)
}

/// Code counts if it is kept for long: when it is collected, or a seeding has copied it. Unlisted
/// games count as planned, since the number that ties really took would give results away.
async fn recount_stored_kib(
    row: &mut tournament::Model,
    transaction: &Transaction,
) -> StoreResult<()> {
    let mut with_code =
        entrants::rows_of(TournamentId(row.id)).filter(entrant::Column::Code.is_not_null());
    if !row.collects_code {
        with_code = with_code.filter(entrant::Column::WasEnteredBySeeding.eq(true));
    }
    let length = match transaction.get_database_backend() {
        sea_orm::DbBackend::Postgres => "CAST(octet_length(code) AS bigint)",
        _ => "length(CAST(code AS blob))",
    };
    let lengths: Vec<i64> =
        with_code.select_only().expr(Expr::cust(length)).into_tuple().all(transaction).await?;
    row.stored_kib = ROW_KIB + lengths.into_iter().map(|bytes| kib_of(bytes as usize)).sum::<i64>();

    if row.is_private || row.held_from.is_some() {
        let drawn =
            matches::rows_of(row.id).filter(tournament_match::Column::SecondId.is_not_null());
        let games = drawn.count(transaction).await? * row.games_per_pairing as u64;
        row.stored_kib += (games * GAME_KIB) as i64;
    }
    Ok(())
}
