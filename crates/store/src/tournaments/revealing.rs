//! Revealing results that were held back, by hand or as the show reaches them.

use kob_protocol::{ShowMove, TournamentId};
use kob_ranking::tournament::Match;

use super::{find, matches::matches_of, recount_stored_kib};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{
        enums::DbPhase,
        tournament,
        values::{now, unix_ms},
    },
    error::require,
};

impl Store {
    /// Reveals the match with this number and those before it. With `None`, nothing is held any more.
    pub async fn reveal_results(&self, id: TournamentId, through: Option<i32>) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let mut row = find(id, &transaction).await?;
        let matches = matches_of(id.0, &transaction).await?;
        if let Some(last) = through {
            let is_drawn = matches.iter().any(|each| each.number == last);
            let is_played = matches.iter().all(|each| each.number > last || each.is_over());
            require(is_drawn && is_played, StoreError::MatchNotPlayed)?;
        }
        let first_held = through.map_or(i32::MAX, |last| last + 1);
        reveal_before(first_held, &mut row, &matches, &transaction).await?;
        row.store(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    /// It does nothing unless the show is still at `step`.
    pub async fn move_show(&self, id: TournamentId, step: i32, how: ShowMove) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let mut row = find(id, &transaction).await?;
        if row.show_step != step {
            return Ok(());
        }
        let matches = matches_of(id.0, &transaction).await?;
        let position = row.show().moved(how, &matches).ok_or(StoreError::MatchNotPlayed)?;
        if position == row.show() {
            return Ok(());
        }
        row.show_step += 1;
        row.show_match = position.number;
        row.show_stage = position.stage.into();
        row.show_moved_at = unix_ms(now());
        reveal_before(position.first_unseen(), &mut row, &matches, &transaction).await?;
        row.store(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

/// What has been revealed is never hidden again.
async fn reveal_before(
    number: i32,
    row: &mut tournament::Model,
    matches: &[Match],
    transaction: &Transaction,
) -> StoreResult<()> {
    if row.held_from.is_none_or(|first_held| number <= first_held) {
        return Ok(());
    }
    let has_later_match = matches.iter().any(|each| each.number >= number && !each.is_bye());
    let holds_more = number < i32::MAX && (has_later_match || row.phase != DbPhase::Finished);
    row.held_from = holds_more.then_some(number);
    row.has_games_to_list = true;
    recount_stored_kib(row, transaction).await
}
