//! Taking an entrant out of a tournament that may have started.

use kob_protocol::{EntrantId, TournamentId, UserId};
use kob_ranking::tournament::Match;
use sea_orm::{ActiveValue::Set, entity::prelude::*};

use super::{
    entrants::entrants_in,
    find,
    matches::{self, has_entrant, plan_ahead, row_from},
    recount_stored_kib,
    unlisted::erase_failures_of,
};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{
        entrant,
        enums::{DbAbsence, DbPhase, DbShowStage},
        tournament, tournament_game, tournament_match,
    },
};

impl Store {
    pub async fn remove_entrant(&self, id: TournamentId, entrant: EntrantId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let mut row = find(id, &transaction).await?;
        let entrant = entrants_in(id).filter(entrant::Column::Id.eq(entrant.0));
        let entrant = entrant.one(&transaction).await?.ok_or(StoreError::NotFound)?;
        remove(&mut row, entrant.id, &transaction).await?;
        row.store(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

/// For a user who is being deleted. In final standings and in a bracket they keep their place,
/// without a name.
pub async fn erase_from_tournaments(user: UserId, transaction: &Transaction) -> StoreResult<()> {
    let entries = entrant::Entity::find().filter(entrant::Column::UserId.eq(user.0));
    for entry in entries.filter(entrant::Column::Absence.is_null()).all(transaction).await? {
        let mut row = find(TournamentId(entry.tournament_id), transaction).await?;
        let anonymous = entrant::ActiveModel {
            id: Set(entry.id),
            user_id: Set(None),
            bot_id: Set(None),
            title: Set(String::new()),
            code: Set(None),
            ..Default::default()
        };
        anonymous.update(transaction).await?;
        erase_failures_of(entry.id, transaction).await?;
        if row.phase == DbPhase::Finished {
            recount_stored_kib(&mut row, transaction).await?;
        } else {
            remove(&mut row, entry.id, transaction).await?;
        }
        row.store(transaction).await?;
    }
    Ok(())
}

/// Later rounds were drawn from its results. So with rounds its matches stand, and it forfeits the
/// rest. Otherwise its games no longer count, for either side. The caller stores `row`.
async fn remove(
    row: &mut tournament::Model,
    entrant_id: i64,
    transaction: &Transaction,
) -> StoreResult<()> {
    let stays_in_the_field = row.plan().format.has_rounds() && row.phase != DbPhase::Open;
    let removed = entrant::ActiveModel {
        id: Set(entrant_id),
        is_removed: Set(true),
        absence: Set((!stays_in_the_field).then_some(DbAbsence::LeftOut)),
        code: Set(None),
        ..Default::default()
    };
    removed.update(transaction).await?;

    if stays_in_the_field {
        for its_match in
            matches::rows_of(row.id).filter(has_entrant(entrant_id)).all(transaction).await?
        {
            let mut its_match = Match::from(its_match);
            its_match.forfeit(EntrantId(entrant_id));
            row_from(row.id, &its_match).update(transaction).await?;
        }
    } else {
        // Or a show whose match has just gone would be at the score of the next one.
        if row.show_stage != DbShowStage::Podium {
            row.show_stage = DbShowStage::Overview;
            row.show_step += 1;
        }
        tournament_match::Entity::delete_many()
            .filter(tournament_match::Column::TournamentId.eq(row.id))
            .filter(has_entrant(entrant_id))
            .exec(transaction)
            .await?;
        for side in [tournament_game::Column::FirstId, tournament_game::Column::SecondId] {
            tournament_game::Entity::delete_many()
                .filter(side.eq(entrant_id))
                .exec(transaction)
                .await?;
        }
    }

    if row.phase == DbPhase::Running {
        return plan_ahead(row, transaction).await;
    }
    row.plan_version += 1;
    recount_stored_kib(row, transaction).await
}
