//! Starting a tournament, which fixes its entrants and their code, and undoing that.

use kob_protocol::{BotId, TournamentId, UserId};
use kob_rules::Seed;
use sea_orm::{
    ActiveValue::Set, Condition, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*,
};
use time::OffsetDateTime;

use super::{
    entrants::{self, entrants_in, field_of},
    entries::withdrawn,
    find,
    games::is_game_in,
    matches::plan_ahead,
    recount_stored_kib, require_room_for_another,
};
use crate::{
    Store, StoreResult, Transaction,
    entities::{
        bot, bot_version, entrant,
        enums::{DbAbsence, DbPhase, DbShowStage},
        tournament_game, tournament_match,
        values::now,
    },
};

impl Store {
    /// One that has started already is left as it is.
    pub async fn start_tournament(&self, id: TournamentId) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        let mut row = find(id, &transaction).await?;
        if row.phase != DbPhase::Open {
            return Ok(());
        }
        let places = row.top.map_or(usize::MAX, |top| top as usize);
        let mut playing = Vec::new();
        for entrant in field_of(&row, &transaction).await? {
            if playing.len() < places && freeze(entrant.id.0, &transaction).await? {
                playing.push(entrant.id.0);
            }
        }
        let left_out = entrant::ActiveModel {
            absence: Set(Some(DbAbsence::LeftOut)),
            code: Set(None),
            ..Default::default()
        };
        let others = entrant::Column::Id.is_not_in(playing);
        update_entries(id, left_out)
            .filter(entrant::Column::Absence.is_null())
            .filter(others)
            .exec(&transaction)
            .await?;

        // From now on the deadline says when it started, which the organiser can bring forward.
        row.deadline = row.deadline.min(now().unix_timestamp());
        plan_ahead(&mut row, &transaction).await?;
        row.store(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    /// Throws its results away, and takes entries until `deadline`. `seed` gives it new maps.
    pub async fn reopen_tournament(
        &self,
        id: TournamentId,
        deadline: OffsetDateTime,
        seed: Seed,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        let mut row = find(id, &transaction).await?;
        if row.phase == DbPhase::Finished {
            require_room_for_another(UserId(row.organiser_id), &transaction).await?;
        }
        if row.phase != DbPhase::Open {
            tournament_game::Entity::delete_many()
                .filter(is_game_in(id))
                .exec(&transaction)
                .await?;
            let its_matches = tournament_match::Column::TournamentId.eq(id.0);
            tournament_match::Entity::delete_many().filter(its_matches).exec(&transaction).await?;
            restore_entries(id, &transaction).await?;
        }
        row.phase = DbPhase::Open;
        row.deadline = deadline.unix_timestamp();
        row.seed = seed.bits() as i64;
        row.games_left = 0;
        row.plan_version += 1;
        row.held_from = row.begins_held.then_some(0);
        row.show_step += 1;
        row.show_match = 0;
        row.show_stage = DbShowStage::Overview;
        recount_stored_kib(&mut row, &transaction).await?;
        row.store(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

fn update_entries(
    tournament: TournamentId,
    change: entrant::ActiveModel,
) -> sea_orm::UpdateMany<entrant::Entity> {
    entrant::Entity::update_many()
        .set(change)
        .filter(entrant::Column::TournamentId.eq(tournament.0))
}

/// Copies the latest version that compiles, so that a slip just before the deadline costs nothing.
/// False if the entrant has nothing to play with.
async fn freeze(id: i64, transaction: &Transaction) -> StoreResult<bool> {
    let Some(entrant) = entrant::Entity::find_by_id(id).one(transaction).await? else {
        return Ok(false);
    };
    if entrant.house.is_some() || entrant.code.is_some() {
        return Ok(true);
    }
    let bot = BotId(entrant.bot_id.unwrap_or_default());
    let Some((title, latest)) = latest_that_compiles(bot, transaction).await? else {
        return Ok(false);
    };
    let with_code = entrant::ActiveModel {
        id: Set(id),
        title: Set(title),
        version: Set(latest.version),
        code: Set(Some(latest.code)),
        ..Default::default()
    };
    with_code.update(transaction).await?;
    Ok(true)
}

/// With the bot's title.
pub(super) async fn latest_that_compiles(
    id: BotId,
    transaction: &Transaction,
) -> StoreResult<Option<(String, bot_version::Model)>> {
    let bot = bot::Entity::find_by_id(id.0).one(transaction).await?;
    let latest = bot_version::Entity::find()
        .filter(bot_version::Column::BotId.eq(id.0))
        .filter(bot_version::Column::CompileError.is_null())
        .order_by_desc(bot_version::Column::Version)
        .one(transaction)
        .await?;
    Ok(bot.map(|bot| bot.title).zip(latest))
}

/// Matches an entry that its user has not withdrawn.
fn had_entered() -> Condition {
    Condition::any()
        .add(entrant::Column::Absence.is_null())
        .add(entrant::Column::Absence.eq(DbAbsence::LeftOut))
}

/// Everyone who had entered is in again, with their bot as it now is. The entries that a seeding made
/// go, since the versions that it fixed may have been erased.
async fn restore_entries(id: TournamentId, transaction: &Transaction) -> StoreResult<()> {
    use entrant::Column;
    let by_a_seeding = Condition::all()
        .add(Column::WasEnteredBySeeding.eq(true))
        .add(Column::IsRemoved.eq(false))
        .add(had_entered());
    let of_a_deleted_user =
        Condition::all().add(Column::UserId.is_null()).add(Column::House.is_null());
    entrant::Entity::delete_many()
        .filter(Column::TournamentId.eq(id.0))
        .filter(Condition::any().add(by_a_seeding).add(of_a_deleted_user))
        .exec(transaction)
        .await?;

    let with_absence = |absence| entrant::ActiveModel {
        absence: Set(absence),
        code: Set(None),
        ..Default::default()
    };
    update_entries(id, with_absence(None)).filter(had_entered()).exec(transaction).await?;
    let bots = bot::Entity::find().select_only().column(bot::Column::Id).into_query();
    let has_lost_its_bot =
        Condition::all().add(Column::House.is_null()).add(Column::BotId.not_in_subquery(bots));
    update_entries(id, withdrawn()).filter(has_lost_its_bot).exec(transaction).await?;
    update_entries(id, with_absence(Some(DbAbsence::LeftOut)))
        .filter(Column::IsRemoved.eq(true))
        .exec(transaction)
        .await?;

    for entrant in entrants::load(entrants_in(id), transaction).await? {
        let Some(bot) = entrant.player.bot else { continue };
        if let Some((title, latest)) = latest_that_compiles(bot.id, transaction).await? {
            let current = entrant::ActiveModel {
                id: Set(entrant.id.0),
                title: Set(title),
                version: Set(latest.version),
                ..Default::default()
            };
            current.update(transaction).await?;
        }
    }
    Ok(())
}
