//! A tournament's games. Which ones it needs follows from its entrants, so only those that are
//! played have rows, and their key keeps any from being counted twice.

use std::{collections::HashSet, time::Duration};

use kob_protocol::{EntrantId, GameKind, Phase, TournamentId};
use kob_ranking::tournament::{Scoresheet, pairings};
use kob_rules::{GameResult, Seat};
use sea_orm::{
    ActiveValue::Set, DatabaseTransaction, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*,
};

use super::entrants::field_of;
use crate::{
    Store, StoreResult,
    entities::{entrant, tournament, tournament_game},
    game_rows::{PlayedGame, insert_game},
    name_of,
};

/// One game of one pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bout {
    pub first: EntrantId,
    pub second: EntrantId,
    pub number: i32,
}

fn games_of(id: i64) -> Select<tournament_game::Entity> {
    let mut field = field_of(id).select_only().column(entrant::Column::Id).into_query();
    field.clear_order_by();
    tournament_game::Entity::find().filter(tournament_game::Column::FirstId.in_subquery(field))
}

impl Store {
    pub async fn bouts_played(&self, id: TournamentId) -> StoreResult<HashSet<Bout>> {
        let bout = |row: tournament_game::Model| Bout {
            first: EntrantId(row.first_id),
            second: EntrantId(row.second_id),
            number: row.number,
        };
        Ok(games_of(id.0).all(&self.readers).await?.into_iter().map(bout).collect())
    }

    pub async fn scoresheet(&self, id: TournamentId) -> StoreResult<Scoresheet> {
        use tournament_game::Column::{FirstId, Number, Result, SecondId};
        let counted = games_of(id.0)
            .select_only()
            .columns([FirstId, SecondId, Result])
            .column_as(Number.count(), "games");
        let counted =
            counted.group_by(FirstId).group_by(SecondId).group_by(Result).order_by_asc(FirstId);
        let mut sheet = Scoresheet::default();
        for (first, second, result, games) in
            counted.into_tuple::<(i64, i64, i32, i64)>().all(&self.readers).await?
        {
            let result = match result {
                1.. => GameResult::Win,
                0 => GameResult::Draw,
                _ => GameResult::Loss,
            };
            sheet.add(EntrantId(first), EntrantId(second), result, games as i32);
        }
        Ok(sheet)
    }

    /// `seat` is the first entrant's. A game that is stored already, or no longer counts, changes
    /// nothing.
    pub async fn finish_bout(
        &self,
        id: TournamentId,
        bout: Bout,
        seat: Seat,
        game: &PlayedGame,
    ) -> StoreResult<()> {
        let (transaction, key) = (self.begin().await?, (bout.first.0, bout.second.0, bout.number));
        let both = field_of(id.0).filter(entrant::Column::Id.is_in([key.0, key.1]));
        let counts = both.count(&transaction).await? == 2
            && tournament_game::Entity::find_by_id(key).one(&transaction).await?.is_none();
        if !counts {
            return Ok(());
        }
        let row = tournament_game::ActiveModel {
            first_id: Set(key.0),
            second_id: Set(key.1),
            number: Set(key.2),
            game_id: Set(insert_game(game, GameKind::Tournament, None, &transaction).await?.0),
            result: Set(game.result_for(seat).sign().into()),
        };
        row.insert(&transaction).await?;
        for (entrant, seat) in [(key.0, seat), (key.1, seat.other())] {
            correct_estimate(entrant, game.cpu[seat], &transaction).await?;
        }
        let tournament = super::find(id, &transaction).await?;
        set_games_left(&tournament, tournament.games_left - 1, &transaction).await?;
        Ok(transaction.commit().await?)
    }
}

async fn correct_estimate(
    entrant: i64,
    took: Duration,
    transaction: &DatabaseTransaction,
) -> StoreResult<()> {
    use sea_orm::ExprTrait;
    let blended = entrant::Column::GameSeconds.into_expr().mul(0.8).add(0.2 * took.as_secs_f64());
    let change = entrant::Entity::update_many().col_expr(entrant::Column::GameSeconds, blended);
    change.filter(entrant::Column::Id.eq(entrant)).exec(transaction).await?;
    Ok(())
}

pub(super) async fn count_games_left(
    row: &tournament::Model,
    transaction: &DatabaseTransaction,
) -> StoreResult<()> {
    let houses = field_of(row.id).select_only().column(entrant::Column::House).into_tuple();
    let houses: Vec<Option<String>> = houses.all(transaction).await?;
    let planned =
        pairings(row.format(), &houses, Option::is_some).len() as i32 * row.games_per_pairing;
    let played = games_of(row.id).count(transaction).await? as i32;
    set_games_left(row, planned - played, transaction).await
}

async fn set_games_left(
    row: &tournament::Model,
    left: i32,
    transaction: &DatabaseTransaction,
) -> StoreResult<()> {
    let phase = if left > 0 { Phase::Running } else { Phase::Finished };
    let (id, games_left) = (Set(row.id), Set(left));
    let progress = tournament::ActiveModel {
        id,
        games_left,
        phase: Set(name_of(phase)),
        ..Default::default()
    };
    progress.update(transaction).await?;
    if phase == Phase::Finished && !row.collects_code {
        let forgotten = entrant::ActiveModel { code: Set(None), ..Default::default() };
        let all = entrant::Entity::update_many().set(forgotten);
        all.filter(entrant::Column::TournamentId.eq(row.id)).exec(transaction).await?;
    }
    Ok(())
}
