//! Storing a ladder game, with what it does to both bots.

use std::time::Duration;

use kob_protocol::{LadderState, Results, UserId};
use kob_ranking::{
    glicko::rating_changes,
    ladder::{BotInGame, Meeting, rate_game},
};
use kob_rules::{GameResult, PerSeat, Seat};
use sea_orm::{ActiveValue::Set, IntoActiveModel, entity::prelude::*};

use super::{
    PlannedLadderGame,
    planning::{cancel_planned_games_of, ladder_rows_in},
    rating_columns,
};
use crate::{
    PlayedGame, Store, StoreResult, Transaction,
    entities::{ladder, ladder_fixture, ladder_record},
    games::{GameCause, insert_played_game},
};

impl Store {
    /// Stores the game and rates both bots, unless it was cancelled or is stored already.
    pub async fn finish_ladder_game(
        &self,
        planned: &PlannedLadderGame,
        game: &PlayedGame,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let deleted = ladder_fixture::Entity::delete_by_id(planned.id.0).exec(&transaction).await?;
        let was_still_planned = deleted.rows_affected > 0;
        let Some(rows) = ladder_rows_in(planned, &transaction).await? else { return Ok(()) };
        // A cancelled game counts here too. Entering a new version cancels a bot's games, so a slow
        // bot could otherwise hide its cost by doing that often.
        for seat in Seat::BOTH {
            set_cpu_time(rows[seat].id, game.cpu[seat], &transaction).await?;
        }
        if was_still_planned {
            store_and_rate(game, planned.payer, rows, &transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}

async fn set_cpu_time(ladder_id: i64, cpu: Duration, transaction: &Transaction) -> StoreResult<()> {
    let row = ladder::ActiveModel {
        id: Set(ladder_id),
        cpu_seconds: Set(cpu.as_secs_f64()),
        ..Default::default()
    };
    row.update(transaction).await?;
    Ok(())
}

async fn store_and_rate(
    game: &PlayedGame,
    payer: UserId,
    rows: PerSeat<ladder::Model>,
    transaction: &Transaction,
) -> StoreResult<()> {
    let before = PerSeat::from_fn(|seat| BotInGame {
        rating: rows[seat].bot_rating(),
        is_house: rows[seat].house.is_some(),
        failed: game.failures[seat].is_some(),
    });
    let mut after = rate_game(before, &game.record);
    for seat in Seat::BOTH {
        let (row, result) = (&rows[seat], game.result_for(seat));
        add_result_against(row.id, rows[seat.other()].id, result, transaction).await?;
        if after[seat].is_in_its_first_placement(row.results().games() + 1) {
            after[seat] =
                after[seat].refitted(row.rating, result, &meetings_of(row.id, transaction).await?);
        }
    }
    let changes = rating_changes(before.map(|bot| bot.rating.glicko), after.map(|bot| bot.glicko));
    let game_id =
        insert_played_game(game, GameCause::Ladder { payer }, Some(changes), transaction).await?;

    for seat in Seat::BOTH {
        let row = &rows[seat];
        let result = game.result_for(seat);
        let mut results = row.results();
        results.add(result, 1);
        let is_paused = after[seat].state == LadderState::Paused;
        let rated = ladder::ActiveModel {
            id: Set(row.id),
            paused_by: Set(is_paused.then_some(game_id.0)),
            ..rating_columns(after[seat], results)
        };
        rated.update(transaction).await?;
        if is_paused {
            cancel_planned_games_of(row.id, transaction).await?;
        }
    }
    Ok(())
}

async fn meetings_of(ladder_id: i64, transaction: &Transaction) -> StoreResult<Vec<Meeting>> {
    let records =
        ladder_record::Entity::find().filter(ladder_record::Column::EntryId.eq(ladder_id));
    let records = records.all(transaction).await?;
    let was_met = ladder::Column::Id.is_in(records.iter().map(|record| record.opponent_id));
    let opponents = ladder::Entity::find().filter(was_met).all(transaction).await?;
    let meeting = |record: &ladder_record::Model| {
        let opponent = opponents.iter().find(|opponent| opponent.id == record.opponent_id)?;
        Some(Meeting { opponent_rating: opponent.rating, results: record.results() })
    };
    Ok(records.iter().filter_map(meeting).collect())
}

async fn add_result_against(
    ladder_id: i64,
    opponent_id: i64,
    result: GameResult,
    transaction: &Transaction,
) -> StoreResult<()> {
    let old = ladder_record::Entity::find_by_id((ladder_id, opponent_id)).one(transaction).await?;
    let mut results = old.as_ref().map(ladder_record::Model::results).unwrap_or_default();
    results.add(result, 1);
    let Results { wins, draws, losses } = results;
    let row = ladder_record::Model { entry_id: ladder_id, opponent_id, wins, draws, losses };
    let row = row.into_active_model().reset_all();
    if old.is_some() {
        row.update(transaction).await?;
    } else {
        row.insert(transaction).await?;
    }
    Ok(())
}
