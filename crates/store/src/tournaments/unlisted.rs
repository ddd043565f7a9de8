//! Games whose results are held back or private. They have no row in `games`, so that no list, count,
//! profile or download of the site's can give them away.

use std::collections::HashMap;

use kob_protocol::{Failure, Player, TournamentId, UserId};
use kob_rules::{PerSeat, Record, Seat};
use sea_orm::{ActiveValue::Set, Condition, QuerySelect, entity::prelude::*};
use serde::{Deserialize, Serialize};

use super::{entrants, find, games::is_game_in};
use crate::{
    PlayedGame, Store, StoreResult, Transaction,
    entities::{entrant, tournament, tournament_game, values::to_json},
    error::inconsistent,
    games::{GameCause, insert_played_game},
};

pub(super) const NO_GAME: i64 = 0;
/// Many games are listed in several transactions, so that they hold up no other write for long.
const GAMES_AT_ONCE: u64 = 100;

const IS_IN_A_MATCH_BEFORE: &str = "EXISTS (
    SELECT 1 FROM tournament_matches AS matches
    WHERE matches.first_id = tournament_games.first_id
        AND matches.second_id = tournament_games.second_id
        AND matches.number <";

/// It names nobody. Its players are the entrants, who lose their names with their accounts.
#[derive(Serialize, Deserialize)]
pub(super) struct UnlistedGame {
    seat_of_first: Seat,
    record: Record,
    failures: PerSeat<Option<Failure>>,
}

impl UnlistedGame {
    pub fn json_of(game: &PlayedGame, seat_of_first: Seat) -> StoreResult<String> {
        let unlisted =
            Self { seat_of_first, record: game.record.clone(), failures: game.failures.clone() };
        serde_json::to_string(&unlisted).map_err(inconsistent)
    }

    /// `players` is from [`players_of`].
    pub fn read(
        row: &tournament_game::Model,
        players: &HashMap<i64, Player>,
    ) -> StoreResult<Option<PlayedGame>> {
        let Some(json) = &row.unlisted else { return Ok(None) };
        let Self { seat_of_first, mut record, failures } =
            serde_json::from_str(json).map_err(inconsistent)?;
        let player = |entrant| players.get(&entrant).cloned().unwrap_or_default();
        let players =
            PerSeat::seen_from(seat_of_first, player(row.first_id), player(row.second_id));
        record.names = players.as_ref().map(Player::record_name);
        Ok(Some(PlayedGame { record, players, failures, cpu: PerSeat::default() }))
    }
}

/// A failure can quote a bot's code.
pub(super) async fn erase_failures_of(entrant: i64, transaction: &Transaction) -> StoreResult<()> {
    use tournament_game::Column::{FirstId, SecondId, Unlisted};
    let theirs = Condition::any().add(FirstId.eq(entrant)).add(SecondId.eq(entrant));
    for row in tournament_game::Entity::find()
        .filter(theirs)
        .filter(Unlisted.is_not_null())
        .all(transaction)
        .await?
    {
        let mut game: UnlistedGame =
            serde_json::from_str(row.unlisted.as_deref().unwrap_or_default())
                .map_err(inconsistent)?;
        let seat =
            if row.first_id == entrant { game.seat_of_first } else { game.seat_of_first.other() };
        if game.failures[seat].take().is_some() {
            tournament_game::ActiveModel { unlisted: Set(to_json(Some(&game))), ..row.into() }
                .update(transaction)
                .await?;
        }
    }
    Ok(())
}

/// By the ids of the entrants.
pub(super) async fn players_of(
    games: &[tournament_game::Model],
    database: &impl ConnectionTrait,
) -> StoreResult<HashMap<i64, Player>> {
    let ids = games.iter().flat_map(|game| [game.first_id, game.second_id]);
    let entrants =
        entrants::load(entrant::Entity::find().filter(entrant::Column::Id.is_in(ids)), database)
            .await?;
    Ok(entrants.into_iter().map(|entrant| (entrant.id.0, entrant.player)).collect())
}

impl tournament::Model {
    pub(super) fn cause(&self) -> GameCause {
        GameCause::Tournament { id: TournamentId(self.id), organiser: UserId(self.organiser_id) }
    }
}

impl Store {
    /// Moves a batch of games that are no longer hidden to the site's list. False if none were waiting.
    pub async fn list_revealed_games(&self) -> StoreResult<bool> {
        let waiting =
            tournament::Entity::find().filter(tournament::Column::HasGamesToList.eq(true));
        let Some(waiting) = waiting.one(&self.readers).await? else { return Ok(false) };
        let id = TournamentId(waiting.id);

        let transaction = self.begin().await?;
        let mut tournament = find(id, &transaction).await?;
        let first_hidden =
            if tournament.is_private { 0 } else { tournament.held_from.unwrap_or(i32::MAX) };
        let batch = tournament_game::Entity::find()
            .filter(is_game_in(id))
            .filter(tournament_game::Column::Unlisted.is_not_null())
            .filter(Expr::cust(format!("{IS_IN_A_MATCH_BEFORE} {first_hidden})")))
            .limit(GAMES_AT_ONCE)
            .all(&transaction)
            .await?;
        tournament.has_games_to_list = batch.len() as u64 == GAMES_AT_ONCE;
        let players = players_of(&batch, &transaction).await?;
        for row in batch {
            let Some(game) = UnlistedGame::read(&row, &players)? else { continue };
            let game_id = insert_played_game(&game, tournament.cause(), None, &transaction).await?;
            let listed = tournament_game::ActiveModel {
                game_id: Set(game_id.0),
                unlisted: Set(None),
                ..row.into()
            };
            listed.update(&transaction).await?;
        }
        tournament.store(&transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
