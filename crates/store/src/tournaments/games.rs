//! A tournament's games. Which ones it needs follows from its entrants, so only those that are
//! played have rows, and their key keeps any from being counted twice.

use std::{collections::HashSet, time::Duration};

use kob_protocol::{EntrantId, TournamentId, UserId};
use kob_ranking::tournament::{PairingGame, Scoresheet, corrected_game_seconds, count_games};
use kob_rules::Seat;
use sea_orm::{ActiveValue::Set, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use super::{entrants::entrants_in, find, in_phase};
use crate::{
    PlayedGame, Store, StoreError, StoreResult, Transaction,
    entities::{
        entrant,
        enums::{DbGameResult, DbHouse, DbPhase},
        tournament, tournament_game,
    },
    games::{GameCause, insert_played_game},
};

fn games_in(id: TournamentId) -> Select<tournament_game::Entity> {
    let mut entrant_ids = entrants_in(id).select_only().column(entrant::Column::Id).into_query();
    entrant_ids.clear_order_by();
    tournament_game::Entity::find()
        .filter(tournament_game::Column::FirstId.in_subquery(entrant_ids))
}

impl Store {
    pub async fn played_tournament_games(
        &self,
        id: TournamentId,
    ) -> StoreResult<HashSet<PairingGame>> {
        let game = |row: tournament_game::Model| PairingGame {
            first: EntrantId(row.first_id),
            second: EntrantId(row.second_id),
            number: row.number,
        };
        Ok(games_in(id).all(&self.readers).await?.into_iter().map(game).collect())
    }

    pub async fn scoresheet(&self, id: TournamentId) -> StoreResult<Scoresheet> {
        use tournament_game::Column;
        let counts: Vec<(i64, i64, DbGameResult, i64)> = games_in(id)
            .select_only()
            .columns([Column::FirstId, Column::SecondId, Column::Result])
            .column_as(Column::Number.count(), "games")
            .group_by(Column::FirstId)
            .group_by(Column::SecondId)
            .group_by(Column::Result)
            .order_by_asc(Column::FirstId)
            .into_tuple()
            .all(&self.readers)
            .await?;
        let mut sheet = Scoresheet::default();
        for (first, second, result, games) in counts {
            sheet.add(EntrantId(first), EntrantId(second), result.into(), games as i32);
        }
        Ok(sheet)
    }

    /// A game that is stored already, or whose entrant has been removed, changes nothing.
    pub async fn finish_tournament_game(
        &self,
        id: TournamentId,
        which: PairingGame,
        seat_of_first: Seat,
        game: &PlayedGame,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        if !is_still_needed(id, which, &transaction).await? {
            return Ok(());
        }
        let tournament = find(id, &transaction).await?;
        let cause = GameCause::Tournament { id, organiser: UserId(tournament.organiser_id) };
        let game_id = insert_played_game(game, cause, None, &transaction).await?;
        let row = tournament_game::ActiveModel {
            first_id: Set(which.first.0),
            second_id: Set(which.second.0),
            number: Set(which.number),
            game_id: Set(game_id.0),
            result: Set(game.result_for(seat_of_first).into()),
        };
        row.insert(&transaction).await?;
        correct_estimate(which.first, game.cpu[seat_of_first], &transaction).await?;
        correct_estimate(which.second, game.cpu[seat_of_first.other()], &transaction).await?;
        set_games_left(&tournament, tournament.games_left - 1, &transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// In all the tournaments that are running.
    pub(crate) async fn tournament_games_left(&self) -> StoreResult<u64> {
        let sum: Option<Option<i64>> = in_phase(DbPhase::Running)
            .select_only()
            .column_as(tournament::Column::GamesLeft.sum(), "games")
            .into_tuple()
            .one(&self.readers)
            .await?;
        Ok(sum.flatten().unwrap_or_default() as u64)
    }
}

async fn is_still_needed(
    id: TournamentId,
    game: PairingGame,
    transaction: &Transaction,
) -> StoreResult<bool> {
    let both = entrants_in(id).filter(entrant::Column::Id.is_in([game.first.0, game.second.0]));
    if both.count(transaction).await? < 2 {
        return Ok(false);
    }
    let stored = tournament_game::Entity::find_by_id((game.first.0, game.second.0, game.number));
    Ok(stored.one(transaction).await?.is_none())
}

async fn correct_estimate(
    id: EntrantId,
    cpu: Duration,
    transaction: &Transaction,
) -> StoreResult<()> {
    let estimate: Option<f64> = entrant::Entity::find_by_id(id.0)
        .select_only()
        .column(entrant::Column::GameSeconds)
        .into_tuple()
        .one(transaction)
        .await?;
    let corrected = corrected_game_seconds(estimate.ok_or(StoreError::NotFound)?, cpu);
    let change = entrant::ActiveModel { game_seconds: Set(corrected), ..Default::default() };
    let this_one = entrant::Entity::update_many().filter(entrant::Column::Id.eq(id.0));
    this_one.set(change).exec(transaction).await?;
    Ok(())
}

/// For when a tournament starts, or loses an entrant.
pub(super) async fn recount_games_left(
    row: &tournament::Model,
    transaction: &Transaction,
) -> StoreResult<()> {
    let id = TournamentId(row.id);
    let houses = entrants_in(id).select_only().column(entrant::Column::House).into_tuple();
    let houses: Vec<Option<DbHouse>> = houses.all(transaction).await?;
    let is_house: Vec<_> = houses.iter().map(Option::is_some).collect();
    let planned = count_games(row.format.into(), row.games_per_pairing, &is_house);
    let played = games_in(id).count(transaction).await? as i32;
    set_games_left(row, planned - played, transaction).await
}

/// With none left the tournament is finished, and keeps the entrants' code only if it collects it.
async fn set_games_left(
    row: &tournament::Model,
    games_left: i32,
    transaction: &Transaction,
) -> StoreResult<()> {
    let phase = if games_left > 0 { DbPhase::Running } else { DbPhase::Finished };
    let progress = tournament::ActiveModel {
        id: Set(row.id),
        games_left: Set(games_left),
        phase: Set(phase),
        ..Default::default()
    };
    progress.update(transaction).await?;
    if phase == DbPhase::Finished && !row.collects_code {
        let without_code = entrant::ActiveModel { code: Set(None), ..Default::default() };
        let all = entrant::Entity::update_many().filter(entrant::Column::TournamentId.eq(row.id));
        all.set(without_code).exec(transaction).await?;
    }
    Ok(())
}
