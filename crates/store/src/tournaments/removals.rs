//! Taking an entrant out of a tournament that may have started.

use kob_protocol::{EntrantId, TournamentId, UserId};
use sea_orm::{ActiveValue::Set, entity::prelude::*};

use super::{entrants::entrants_in, find, games::recount_games_left, recount_stored_kib};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{entrant, enums::DbPhase, tournament, tournament_game},
};

impl Store {
    /// Its games no longer count, for either side. The row stays, to bar its user from entering again.
    pub async fn remove_entrant(&self, id: TournamentId, entrant: EntrantId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let row = find(id, &transaction).await?;
        let entrant = entrants_in(id).filter(entrant::Column::Id.eq(entrant.0));
        let entrant = entrant.one(&transaction).await?.ok_or(StoreError::NotFound)?;
        remove(&row, entrant.id, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

/// For a user who is being deleted. In final standings they keep their place, without a name.
pub async fn erase_from_tournaments(user: UserId, transaction: &Transaction) -> StoreResult<()> {
    let entrants = entrant::Entity::find().filter(entrant::Column::UserId.eq(user.0));
    for entrant in entrants.filter(entrant::Column::IsRemoved.eq(false)).all(transaction).await? {
        let row = find(TournamentId(entrant.tournament_id), transaction).await?;
        if row.phase != DbPhase::Finished {
            remove(&row, entrant.id, transaction).await?;
            continue;
        }
        let anonymous = entrant::ActiveModel {
            id: Set(entrant.id),
            user_id: Set(None),
            bot_id: Set(None),
            title: Set(String::new()),
            code: Set(None),
            ..Default::default()
        };
        anonymous.update(transaction).await?;
        recount_stored_kib(&row, transaction).await?;
    }
    Ok(())
}

async fn remove(
    row: &tournament::Model,
    entrant_id: i64,
    transaction: &Transaction,
) -> StoreResult<()> {
    use tournament_game::Column::{FirstId, SecondId};
    let removed = entrant::ActiveModel {
        id: Set(entrant_id),
        is_removed: Set(true),
        code: Set(None),
        ..Default::default()
    };
    removed.update(transaction).await?;
    recount_stored_kib(row, transaction).await?;
    for side in [FirstId, SecondId] {
        tournament_game::Entity::delete_many()
            .filter(side.eq(entrant_id))
            .exec(transaction)
            .await?;
    }
    let counted = tournament::ActiveModel {
        id: Set(row.id),
        removals: Set(row.removals + 1),
        ..Default::default()
    };
    counted.update(transaction).await?;
    if row.phase == DbPhase::Running {
        recount_games_left(row, transaction).await?;
    }
    Ok(())
}
