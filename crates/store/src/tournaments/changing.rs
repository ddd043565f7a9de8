//! Changing a tournament's settings.

use kob_protocol::TournamentId;
use kob_rules::WallCount;
use time::OffsetDateTime;

use super::{find, recount_stored_kib};
use crate::{Store, StoreError, StoreResult, entities::enums::DbPhase, error::require};

/// What is `None` stays as it is.
pub struct TournamentChange {
    pub name: Option<String>,
    pub description: Option<String>,
    pub deadline: Option<OffsetDateTime>,
    pub walls: Option<WallCount>,
    pub is_private: Option<bool>,
    pub holds_results: Option<bool>,
}

impl Store {
    /// Once it has started, its games are fixed and what has been seen of them cannot be hidden again.
    pub async fn change_tournament(
        &self,
        id: TournamentId,
        change: TournamentChange,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let old = find(id, &transaction).await?;
        let mut row = old.clone();
        row.name = change.name.unwrap_or(row.name);
        row.description = change.description.unwrap_or(row.description);
        row.deadline = change.deadline.map_or(row.deadline, OffsetDateTime::unix_timestamp);
        row.walls = change.walls.map_or(row.walls, |walls| walls.get().into());
        row.is_private = change.is_private.unwrap_or(row.is_private);
        if let Some(holds_results) = change.holds_results {
            row.begins_held = holds_results;
            row.held_from = holds_results.then(|| row.held_from.unwrap_or(0));
        }

        let changes_the_games = row.deadline != old.deadline || row.walls != old.walls;
        let hides_more = (row.is_private && !old.is_private)
            || (row.held_from.is_some() && old.held_from.is_none());
        require(
            row.phase == DbPhase::Open || !(changes_the_games || hides_more),
            StoreError::AlreadyStarted,
        )?;
        row.has_games_to_list |= row.is_private != old.is_private || row.held_from != old.held_from;
        recount_stored_kib(&mut row, &transaction).await?;
        row.store(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}
