//! Lists of finished games, newest first.

use kob_protocol::{
    EntrantId, GameFilter, GameKind, GameSummary, Listing, Opponent, PAGE_SIZE, StoredGame,
};
use kob_rules::Reason;
use sea_orm::{QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use super::seats_of_bot;
use crate::{
    PageNumber, Store, StoreResult,
    entities::{
        enums::{DbGameKind, DbGameResult, DbReason},
        game, game_player, tournament_game,
    },
    lists::totals::{SlotOffset, Totals},
};

/// The triggers of `m0005_totals` have the same number, which a test below checks.
const IDS_PER_SLOT: i64 = 4096;

/// A page's rows, and how many there are on all pages.
type GameRows = (Vec<game::Model>, u64);

impl Store {
    pub async fn games(
        &self,
        filter: &GameFilter,
        page: PageNumber,
    ) -> StoreResult<Listing<GameSummary>> {
        let (rows, total) = self.page_of_games(filter, page).await?;
        let games = self.with_players(rows).await?;
        Ok(page.with_items(games.into_iter().map(summary).collect(), total))
    }

    async fn page_of_games(&self, filter: &GameFilter, page: PageNumber) -> StoreResult<GameRows> {
        match (&game_ids_for(filter)[..], filter.pairing) {
            ([], None) => self.page_of_all_games(filter.kind, page).await,
            ([ids], None) => {
                // Only a house bot has too many games to count.
                let total = match filter.bot {
                    Some(Opponent::House(house)) => {
                        Totals::of_house_games(house, filter.lost, filter.kind).sum(self).await?
                    }
                    _ => ids.clone().distinct().count(&self.readers).await?,
                };
                Ok((self.page_of_ids(ids.clone(), total, page).await?, total))
            }
            (id_lists, pairing) => {
                let mut matching = finished_games(filter.kind);
                for ids in id_lists {
                    matching =
                        matching.filter(game::Column::Id.in_subquery(ids.clone().into_query()));
                }
                if let Some(pairing) = pairing {
                    matching = matching.filter(between_entrants(pairing));
                }
                page.fetch(matching, &self.readers).await
            }
        }
    }

    async fn page_of_all_games(
        &self,
        kind: Option<GameKind>,
        page: PageNumber,
    ) -> StoreResult<GameRows> {
        let totals = Totals::of_games(kind);
        let total = totals.sum(self).await?;
        let Some(SlotOffset { slot, offset }) = totals.locate(self, page.offset()).await? else {
            return Ok((Vec::new(), total));
        };
        let from_slot = finished_games(kind).filter(game::Column::Id.lt((slot + 1) * IDS_PER_SLOT));
        let rows = from_slot.offset(offset).limit(PAGE_SIZE).all(&self.readers).await?;
        Ok((rows, total))
    }

    /// It skips through the index of seats, and reads only this page's rows of `games`.
    async fn page_of_ids(
        &self,
        ids: Select<game_player::Entity>,
        total: u64,
        page: PageNumber,
    ) -> StoreResult<Vec<game::Model>> {
        let on_this_page = total.saturating_sub(page.offset()).min(PAGE_SIZE);
        let ids = ids
            .distinct()
            .order_by_desc(game_player::Column::GameId)
            .offset(page.offset().min(total))
            .limit(on_this_page);
        let games = game::Entity::find().filter(game::Column::Id.in_subquery(ids.into_query()));
        Ok(games.order_by_desc(game::Column::Id).all(&self.readers).await?)
    }
}

fn summary(game: StoredGame) -> GameSummary {
    GameSummary {
        id: game.id,
        kind: game.kind,
        players: game.players,
        loser: game.record.loser,
        reason: game.record.reason.unwrap_or(Reason::Aborted),
        turns: game.record.steps.len() as u32,
        ratings: game.ratings,
        played_at: game.played_at,
    }
}

fn finished_games(kind: Option<GameKind>) -> Select<game::Entity> {
    game::Entity::find()
        // A comparison with null is never true, so this also leaves out the games in progress.
        .filter(game::Column::Reason.ne(DbReason::Aborted))
        .apply_if(kind, |games, kind| games.filter(game::Column::Kind.eq(DbGameKind::from(kind))))
        .order_by_desc(game::Column::Id)
}

/// A query for the filter's player and one for its bot, where it has them. Each gives the ids of
/// their games that match the rest of the filter. An id comes twice if they had both seats.
fn game_ids_for(filter: &GameFilter) -> Vec<Select<game_player::Entity>> {
    use game_player::Column;
    let mut ids = game_player::Entity::find().select_only().column(Column::GameId);
    if filter.lost {
        ids = ids.filter(Column::Result.eq(DbGameResult::Loss));
    } else {
        ids = ids.filter(Column::Result.is_not_null());
    }
    if let Some(kind) = filter.kind {
        ids = ids.filter(Column::Kind.eq(DbGameKind::from(kind)));
    }
    let of_player = (!filter.players.is_empty())
        .then(|| Column::UserId.is_in(filter.players.iter().map(|user| user.0)));
    let of_bot = filter.bot.map(seats_of_bot);
    [of_player, of_bot].into_iter().flatten().map(|whose| ids.clone().filter(whose)).collect()
}

fn between_entrants((one, other): (EntrantId, EntrantId)) -> Expr {
    let games = tournament_game::Entity::find()
        .select_only()
        .column(tournament_game::Column::GameId)
        .filter(tournament_game::Column::FirstId.is_in([one.0, other.0]))
        .filter(tournament_game::Column::SecondId.is_in([one.0, other.0]));
    game::Column::Id.in_subquery(games.into_query())
}

#[cfg(test)]
mod tests {
    use kob_protocol::{House, Player};
    use kob_rules::{Budget, Loser, Map, Outcome, PerSeat, Record, Seed, WallCount};

    use super::*;
    use crate::{
        database::test_database::{TestDatabase, add_bot},
        entities::total,
    };

    #[tokio::test]
    async fn the_triggers_count_each_game_in_the_slot_where_this_code_looks_for_it() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        for id in [IDS_PER_SLOT - 1, IDS_PER_SLOT] {
            let game = format!(
                "INSERT INTO games (id, map, a_steps, b_steps, loser, reason, seed, budget, rated, started_at)
                 VALUES ({id}, '', '', '', 'A', 'crash', 0, 0, false, '2026-12-01T08:00:00Z')"
            );
            store.writer.execute_unprepared(&game).await.unwrap();
        }
        let totals = total::Entity::find().order_by_asc(total::Column::Slot);
        let totals = totals.all(&store.readers).await.unwrap();
        let counts: Vec<_> = totals.iter().map(|row| (row.slot, row.amount)).collect();
        assert_eq!(counts, [(0, 1), (1, 1)]);
    }

    /// A live game, which is left unfinished if there is no loser.
    async fn play(store: &Store, a: &Player, b: &Player, loser: Option<Loser>) {
        let map = Map::generate(Seed::default(), WallCount::NONE);
        let players = PerSeat::new(a, b);
        let id =
            store.start_game(&map, Seed::default(), Budget::default(), false, players, None).await;
        let id = id.unwrap();
        if let Some(loser) = loser {
            let mut record = Record::new(map);
            record.finish(Outcome::new(loser, Reason::Resign));
            store.finish_game(id, &record, &PerSeat::default()).await.unwrap();
        }
    }

    #[tokio::test]
    async fn each_finished_game_counts_once_for_a_user_a_bot_and_a_house_bot() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        let bot = add_bot(&store, "ada").await;
        let ada = Player { user: Some(bot.owner), bot: Some(bot.fielded()), ..Player::default() };
        let flood = Player::house(House::Flood);
        play(&store, &ada, &flood, Some(Loser::A)).await;
        play(&store, &ada, &flood, Some(Loser::B)).await;
        play(&store, &ada, &ada, Some(Loser::B)).await;
        play(&store, &ada, &flood, None).await;

        let of_user = GameFilter { players: Vec::from_iter(ada.user), ..Default::default() };
        let of_bot = GameFilter { bot: ada.as_opponent(), ..Default::default() };
        let of_house = GameFilter { bot: flood.as_opponent(), ..Default::default() };
        let of_both = GameFilter { players: Vec::from_iter(ada.user), ..of_house.clone() };
        for (filter, expected) in [
            (GameFilter { lost: true, ..of_user.clone() }, vec![3, 1]),
            (GameFilter { lost: true, ..of_bot.clone() }, vec![3, 1]),
            (GameFilter { lost: true, ..of_house.clone() }, vec![2]),
            (GameFilter { kind: Some(GameKind::Ladder), ..of_user.clone() }, vec![]),
            (GameFilter { kind: Some(GameKind::Ladder), ..of_house.clone() }, vec![]),
            (of_user, vec![3, 2, 1]),
            (of_bot, vec![3, 2, 1]),
            (of_house, vec![2, 1]),
            (of_both, vec![2, 1]),
        ] {
            let listed = store.games(&filter, PageNumber::FIRST).await.unwrap();
            let ids: Vec<_> = listed.items.iter().map(|game| game.id.0).collect();
            assert_eq!(ids, expected, "{filter:?}");
            assert_eq!(listed.total, expected.len() as u64, "{filter:?}");
        }
    }
}
