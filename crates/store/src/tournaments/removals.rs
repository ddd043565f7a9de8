//! Taking an entrant out of a tournament that may have started.

use kob_protocol::{EntrantId, Phase, TournamentId, UserId};
use sea_orm::{ActiveValue::Set, DatabaseTransaction, entity::prelude::*};

use super::{entrants::field_of, find, games::count_games_left};
use crate::{
    Store, StoreError, StoreResult,
    entities::{entrant, tournament, tournament_game},
};

impl Store {
    /// Its games no longer count, for either side. The row stays, to bar its user from entering again.
    pub async fn remove_entrant(&self, id: TournamentId, entrant: EntrantId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let row = find(id, &transaction).await?;
        let entry =
            field_of(id.0).filter(entrant::Column::Id.eq(entrant.0)).one(&transaction).await?;
        remove(&row, entry.ok_or(StoreError::NotFound)?.id, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

/// For a user who is being deleted. In final standings they keep their place, without a name.
pub async fn forget_entries(user: UserId, transaction: &DatabaseTransaction) -> StoreResult<()> {
    let entries = entrant::Entity::find().filter(entrant::Column::UserId.eq(user.0));
    for entry in entries.filter(entrant::Column::IsRemoved.eq(false)).all(transaction).await? {
        let row = find(TournamentId(entry.tournament_id), transaction).await?;
        if row.phase() != Phase::Finished {
            remove(&row, entry.id, transaction).await?;
            continue;
        }
        let nobody = entrant::ActiveModel {
            id: Set(entry.id),
            user_id: Set(None),
            bot_id: Set(None),
            title: Set(String::new()),
            code: Set(None),
            ..Default::default()
        };
        nobody.update(transaction).await?;
    }
    Ok(())
}

async fn remove(
    row: &tournament::Model,
    entrant: i64,
    transaction: &DatabaseTransaction,
) -> StoreResult<()> {
    use tournament_game::Column::{FirstId, SecondId};
    let (id, is_removed, code) = (Set(entrant), Set(true), Set(None));
    entrant::ActiveModel { id, is_removed, code, ..Default::default() }.update(transaction).await?;
    for side in [FirstId, SecondId] {
        tournament_game::Entity::delete_many().filter(side.eq(entrant)).exec(transaction).await?;
    }
    let (id, removals) = (Set(row.id), Set(row.removals + 1));
    tournament::ActiveModel { id, removals, ..Default::default() }.update(transaction).await?;
    if row.phase() == Phase::Running {
        count_games_left(row, transaction).await?;
    }
    Ok(())
}
