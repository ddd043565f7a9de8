//! The schedule is the games of the ladder, tournaments and assignments that are still to be played. The scheduler sleeps
//! while it has nothing to start, so each operation that changes the schedule must wake it.

use kob_protocol::Backlog;
use sea_orm::{EntityTrait, PaginatorTrait};

use crate::{
    Store, StoreResult, Transaction, entities::ladder_fixture, ladder::unsettled_ladder_rows,
};

impl Store {
    /// Waits until the schedule has changed. Changes that come while nobody waits count as one. Each
    /// wakes one task, so only one should wait.
    pub async fn schedule_changed(&self) {
        self.schedule_changes.notified().await;
    }

    /// Passes on the news that another process has changed the schedule.
    pub fn note_schedule_change(&self) {
        self.schedule_changes.notify_one();
    }

    /// Commits, and wakes the scheduler. Planning a game or storing its result needs no such call,
    /// since the scheduler does those itself.
    pub(crate) async fn commit_schedule_change(&self, transaction: Transaction) -> StoreResult<()> {
        transaction.commit().await?;
        self.note_schedule_change();
        Ok(())
    }

    pub async fn backlog(&self) -> StoreResult<Backlog> {
        Ok(Backlog {
            unsettled_bots: unsettled_ladder_rows().count(&self.readers).await?,
            ladder_games: ladder_fixture::Entity::find().count(&self.readers).await?,
            tournament_games: self.tournament_games_left().await?,
        })
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;
    use crate::database::test_database::{TestDatabase, add_bot, add_tournament};

    /// Whether the scheduler has been woken since the last call.
    fn was_woken(store: &Store) -> bool {
        store.schedule_changed().now_or_never().is_some()
    }

    #[tokio::test]
    async fn each_change_to_the_ladder_wakes_the_scheduler() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        let bot = add_bot(&store, "ada").await;
        assert!(!was_woken(&store), "saving a bot changes no schedule");

        store.enter_ladder(&bot).await.unwrap();
        assert!(was_woken(&store));
        store.leave_ladder(bot.id).await.unwrap();
        assert!(was_woken(&store));
        store.set_paused(bot.id, true).await.unwrap();
        assert!(was_woken(&store));
        store.enter_ladder(&bot).await.unwrap_err();
        assert!(!was_woken(&store), "a refusal changes no schedule");
        store.set_banned(bot.owner, true).await.unwrap();
        assert!(was_woken(&store));
        store.delete_bot(bot.id).await.unwrap();
        assert!(was_woken(&store));
        store.delete_account(bot.owner).await.unwrap();
        assert!(was_woken(&store));
    }

    #[tokio::test]
    async fn each_change_to_a_tournaments_games_wakes_the_scheduler() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        let bot = add_bot(&store, "ada").await;

        let id = add_tournament(&store, bot.owner).await;
        assert!(was_woken(&store));
        store.enter_tournament(id, &bot, 1.0).await.unwrap();
        assert!(!was_woken(&store), "there are no games before the start");
        store.start_tournament(id).await.unwrap();
        assert!(was_woken(&store));
        assert_eq!(store.backlog().await.unwrap().tournament_games, 6);

        let entrants = store.entrants(id).await.unwrap();
        store.remove_entrant(id, entrants[0].id).await.unwrap();
        assert!(was_woken(&store));
        assert_eq!(store.backlog().await.unwrap().tournament_games, 2);
        store.delete_tournament(id).await.unwrap();
        assert!(was_woken(&store));
    }
}
