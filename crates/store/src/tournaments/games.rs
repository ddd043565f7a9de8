//! A tournament's games. Only those that are played have rows, whose key keeps any from being counted twice.

use std::{collections::HashSet, time::Duration};

use kob_protocol::{EntrantId, GameId, MatchGame, TournamentId};
use kob_ranking::tournament::{Match, corrected_game_seconds};
use kob_rules::{GameResult, Seat, Seed, seed_and_seat};
use sea_orm::{ActiveValue::Set, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use super::{
    StoredTournament, entrants, in_phase,
    matches::{plan_ahead, row_from},
    unlisted::{NO_GAME, UnlistedGame, players_of},
};
use crate::{
    PlayedGame, Store, StoreError, StoreResult, Transaction,
    entities::{entrant, enums::DbPhase, game, tournament, tournament_game, tournament_match},
    games::insert_played_game,
};

/// Each round has its own maps. No match has this many games. It is even, so that a game's seats
/// follow from its number in the match alone.
const GAME_NUMBERS_PER_ROUND: i32 = 1000;

/// One of the games of a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TournamentGame {
    pub tournament: TournamentId,
    /// It changes if the tournament is reopened, so that a game from before counts for nothing.
    tournament_seed: Seed,
    match_number: i32,
    round: i32,
    pub first: EntrantId,
    pub second: EntrantId,
    /// From 0.
    number: i32,
}

impl TournamentGame {
    /// The seed of its map, and the first entrant's seat.
    pub fn seed_and_seat(self) -> (Seed, Seat) {
        let in_the_tournament = (self.round - 1) * GAME_NUMBERS_PER_ROUND + self.number;
        seed_and_seat(self.tournament_seed, in_the_tournament as u64)
    }
}

pub(super) fn is_game_in(tournament: TournamentId) -> Expr {
    let mut entrant_ids =
        entrants::rows_of(tournament).select_only().column(entrant::Column::Id).into_query();
    entrant_ids.clear_order_by();
    tournament_game::Column::FirstId.in_subquery(entrant_ids)
}

fn games_of(each: &Match) -> Select<tournament_game::Entity> {
    tournament_game::Entity::find()
        .filter(tournament_game::Column::FirstId.eq(each.first.0))
        .filter(tournament_game::Column::SecondId.eq(each.second.map(|id| id.0)))
        .order_by_asc(tournament_game::Column::Number)
}

impl Store {
    /// With rounds, a match's games come together, so that matches end in order. Otherwise every
    /// match has its first game before any has its second, so that the standings are fair throughout.
    pub async fn games_to_play(
        &self,
        stored: &StoredTournament,
    ) -> StoreResult<Vec<TournamentGame>> {
        use tournament_game::Column::{FirstId, Number, SecondId};
        let tournament = stored.tournament.id;
        let matches = self.matches(tournament).await?;
        let played = tournament_game::Entity::find().filter(is_game_in(tournament));
        let played = played.select_only().columns([FirstId, SecondId, Number]).into_tuple();
        let played: HashSet<(i64, i64, i32)> =
            played.all(&self.readers).await?.into_iter().collect();

        let mut games = Vec::new();
        for each in matches.iter().filter(|each| !each.is_over()) {
            let Match { number: match_number, round, first, second: Some(second), .. } = *each
            else {
                continue;
            };
            let numbers =
                (0..each.games).filter(|&number| !played.contains(&(first.0, second.0, number)));
            games.extend(numbers.map(|number| TournamentGame {
                tournament,
                tournament_seed: stored.seed,
                match_number,
                round,
                first,
                second,
                number,
            }));
        }
        if !stored.tournament.format.has_rounds() {
            games.sort_by_key(|game| game.number);
        }
        Ok(games)
    }

    /// A game that is stored already, or no longer needed, changes nothing. One with no result is a
    /// draw that has no replay.
    pub async fn finish_tournament_game(
        &self,
        which: TournamentGame,
        game: &PlayedGame,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let Some((mut tournament, mut its_match)) = find_if_needed(which, &transaction).await?
        else {
            return Ok(());
        };
        let (_, seat_of_first) = which.seed_and_seat();
        let result = game.result_for(seat_of_first);
        let mut row = tournament_game::ActiveModel {
            first_id: Set(which.first.0),
            second_id: Set(which.second.0),
            number: Set(which.number),
            game_id: Set(NO_GAME),
            result: Set(result.into()),
            unlisted: Set(None),
        };
        match game.record.loser {
            None => {}
            Some(_) if tournament.hides_games_of(which.match_number) => {
                row.unlisted = Set(Some(UnlistedGame::json_of(game, seat_of_first)?));
            }
            Some(_) => {
                row.game_id =
                    Set(insert_played_game(game, tournament.cause(), None, &transaction).await?.0)
            }
        }
        row.insert(&transaction).await?;
        correct_estimate(which.first, game.cpu[seat_of_first], &transaction).await?;
        correct_estimate(which.second, game.cpu[seat_of_first.other()], &transaction).await?;

        let games_planned = its_match.games;
        tournament.plan().add_game(&mut its_match, result);
        row_from(tournament.id, &its_match).update(&transaction).await?;
        let games_added = its_match.games - games_planned;
        tournament.games_left += games_added - 1;
        if tournament.games_left == 0 {
            plan_ahead(&mut tournament, &transaction).await?;
        }
        tournament.store(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// The number of each game that has been played, with the first entrant's result.
    pub async fn match_results(&self, each: &Match) -> StoreResult<Vec<(i32, GameResult)>> {
        let rows = games_of(each).all(&self.readers).await?;
        Ok(rows.into_iter().map(|row| (row.number, row.result.into())).collect())
    }

    /// Those that have a replay, in order.
    pub async fn match_games(&self, each: &Match) -> StoreResult<Vec<MatchGame>> {
        let rows = games_of(each).all(&self.readers).await?;
        let listed =
            game::Entity::find().filter(game::Column::Id.is_in(rows.iter().map(|row| row.game_id)));
        let listed = self.with_players(listed.all(&self.readers).await?).await?;
        let players = players_of(&rows, &self.readers).await?;
        let mut games = Vec::new();
        for row in rows {
            let number = row.number;
            if let Some(game) = listed.iter().find(|game| game.id == GameId(row.game_id)).cloned() {
                games.push(MatchGame {
                    number,
                    id: Some(game.id),
                    players: game.players,
                    failures: game.failures,
                    record: game.record,
                });
            } else if let Some(game) = UnlistedGame::read(&row, &players)? {
                games.push(MatchGame {
                    number,
                    id: None,
                    players: game.players,
                    failures: game.failures,
                    record: game.record,
                });
            }
        }
        Ok(games)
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

async fn find_if_needed(
    game: TournamentGame,
    transaction: &Transaction,
) -> StoreResult<Option<(tournament::Model, Match)>> {
    let tournament = tournament::Entity::find_by_id(game.tournament.0).one(transaction).await?;
    let tournament = tournament.filter(|row| row.seed as u64 == game.tournament_seed.bits());
    let its_match = tournament_match::Entity::find_by_id((game.tournament.0, game.match_number));
    let its_match =
        its_match.one(transaction).await?.map(Match::from).filter(|each| !each.is_over());
    let stored = tournament_game::Entity::find_by_id((game.first.0, game.second.0, game.number));
    let is_stored = stored.exists(transaction).await?;
    Ok(tournament.zip(its_match).filter(|_| !is_stored))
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
