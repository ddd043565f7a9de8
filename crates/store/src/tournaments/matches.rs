//! A tournament's matches, which are drawn a round at a time.

use kob_protocol::{EntrantId, Results, TournamentId};
use kob_ranking::tournament::Match;
use sea_orm::{ActiveValue::Set, Condition, QueryOrder, entity::prelude::*};

use super::{entrants::field_of, recount_stored_kib};
use crate::{
    Store, StoreResult, Transaction,
    entities::{entrant, enums::DbPhase, tournament, tournament_match},
};

/// Far inside both databases' limits on the values of one statement.
const ROWS_AT_ONCE: usize = 1000;

impl Store {
    pub async fn matches(&self, id: TournamentId) -> StoreResult<Vec<Match>> {
        matches_of(id.0, &self.readers).await
    }
}

pub(super) fn rows_of(tournament: i64) -> Select<tournament_match::Entity> {
    tournament_match::Entity::find()
        .filter(tournament_match::Column::TournamentId.eq(tournament))
        .order_by_asc(tournament_match::Column::Number)
}

pub(super) fn has_entrant(entrant: i64) -> Condition {
    Condition::any()
        .add(tournament_match::Column::FirstId.eq(entrant))
        .add(tournament_match::Column::SecondId.eq(entrant))
}

pub(super) async fn matches_of(
    tournament: i64,
    database: &impl ConnectionTrait,
) -> StoreResult<Vec<Match>> {
    Ok(rows_of(tournament).all(database).await?.into_iter().map(Match::from).collect())
}

impl From<tournament_match::Model> for Match {
    fn from(row: tournament_match::Model) -> Self {
        Self {
            number: row.number,
            round: row.round,
            first: EntrantId(row.first_id),
            second: row.second_id.map(EntrantId),
            games: row.games,
            results: Results { wins: row.wins, draws: row.draws, losses: row.losses },
            walkover: row.walkover_id.map(EntrantId),
        }
    }
}

pub(super) fn row_from(tournament: i64, each: &Match) -> tournament_match::ActiveModel {
    let row = tournament_match::Model {
        tournament_id: tournament,
        number: each.number,
        round: each.round,
        first_id: each.first.0,
        second_id: each.second.map(|id| id.0),
        games: each.games,
        wins: each.results.wins,
        draws: each.results.draws,
        losses: each.results.losses,
        walkover_id: each.walkover.map(|id| id.0),
    };
    tournament_match::ActiveModel::from(row).reset_all()
}

/// For when a tournament starts, ends a round or loses an entrant. It draws rounds until one has a
/// game to play, and finishes the tournament if none has. The caller stores `row`.
pub(super) async fn plan_ahead(
    row: &mut tournament::Model,
    transaction: &Transaction,
) -> StoreResult<()> {
    row.phase = DbPhase::Running;
    row.plan_version += 1;
    let entrants = field_of(row, transaction).await?;
    let mut matches = matches_of(row.id, transaction).await?;
    while matches.iter().all(Match::is_over) {
        let round = row.plan().next_round(&entrants, &matches);
        if round.is_empty() {
            finish(row, transaction).await?;
            break;
        }
        for batch in round.chunks(ROWS_AT_ONCE) {
            let rows = batch.iter().map(|each| row_from(row.id, each));
            tournament_match::Entity::insert_many(rows).exec_without_returning(transaction).await?;
        }
        matches.extend(round);
    }
    row.has_matches = !matches.is_empty();
    row.games_left = matches.iter().map(Match::games_left).sum();
    recount_stored_kib(row, transaction).await
}

/// It keeps the entrants' code only if it collects it.
async fn finish(row: &mut tournament::Model, transaction: &Transaction) -> StoreResult<()> {
    row.phase = DbPhase::Finished;
    let mut uncollected =
        entrant::Entity::update_many().filter(entrant::Column::TournamentId.eq(row.id));
    if row.collects_code {
        uncollected = uncollected.filter(entrant::Column::WasEnteredBySeeding.eq(true));
    }
    uncollected
        .set(entrant::ActiveModel { code: Set(None), ..Default::default() })
        .exec(transaction)
        .await?;
    Ok(())
}
