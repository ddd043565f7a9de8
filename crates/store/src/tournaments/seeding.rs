//! Putting a tournament's entrants in order, and bringing in the best from elsewhere.

use std::collections::{HashMap, HashSet};

use kob_protocol::{
    AllowedBots, ClassId, EntrantId, FieldedBot, Player, SubmissionId, TournamentId,
};
use sea_orm::{ActiveValue::Set, QueryOrder, QueryTrait, entity::prelude::*};

use super::{
    entrants, entries::require_within_limit, find, recount_stored_kib,
    starting::latest_that_compiles,
};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    classes::student_ids,
    entities::{bot, bot_version, entrant, enums::DbPhase, ladder, submission, tournament, user},
    error::require,
    ladder::active_ladder_rows,
};

/// The column's default, which comes after every seed.
const UNSEEDED: i32 = 1_000_000;
/// A house bot should take no bye from a user, unless a seeding says so.
pub(super) const UNSEEDED_HOUSE_BOT: i32 = UNSEEDED + 1;
const PLAYERS_AT_ONCE: usize = 1000;

/// Someone in a ranking that seeds a tournament, and what they play with if it brings them in.
pub struct SeededEntry {
    pub player: Player,
    pub code: SeededCode,
}

pub enum SeededCode {
    /// The version of their bot that `player` names.
    ThatVersion,
    /// Their bot as it is at the start, like that of any entrant.
    Latest,
    Submission(SubmissionId),
}

impl Store {
    /// Each owner's best bot, best first. Without a class, the house bots are among them.
    pub async fn ladder_seeds(&self, class: Option<ClassId>) -> StoreResult<Vec<SeededEntry>> {
        let rows = active_ladder_rows()
            .apply_if(class, |rows, class| {
                rows.filter(ladder::Column::OwnerId.in_subquery(student_ids(class)))
            })
            .order_by_desc(ladder::Column::Rating)
            .order_by_asc(ladder::Column::Id);
        let mut rows = rows.all(&self.readers).await?;
        let mut owners = HashSet::new();
        rows.retain(|row| row.owner_id.is_none_or(|owner| owners.insert(owner)));
        let mut seeds = Vec::new();
        for batch in rows.chunks(PLAYERS_AT_ONCE) {
            let players = self.ladder_players(batch).await?.into_iter();
            seeds.extend(
                players.map(|player| SeededEntry { player, code: SeededCode::ThatVersion }),
            );
        }
        Ok(seeds)
    }

    /// Orders the entrants as `ranking` does, with any that it lacks last, in their present order. With `top`, it also enters
    /// users from the ranking until there are that many seeds. It replaces any earlier seeding.
    pub async fn seed_from_ranking(
        &self,
        id: TournamentId,
        ranking: Vec<SeededEntry>,
        top: Option<i32>,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        let row = find_open(id, &transaction).await?;
        entrant::Entity::delete_many()
            .filter(entrant::Column::TournamentId.eq(id.0))
            .filter(entrant::Column::WasEnteredBySeeding.eq(true))
            .filter(entrant::Column::Absence.is_null())
            .exec(&transaction)
            .await?;
        let who = |player: &Player| (player.user, player.house);
        let field = entrants::field_of(&row, &transaction).await?;
        let mut unranked: HashMap<_, _> =
            field.iter().map(|entrant| (who(&entrant.player), entrant.id)).collect();

        let mut order = Vec::new();
        for seed in ranking {
            if let Some(entrant) = unranked.remove(&who(&seed.player)) {
                order.push(entrant);
            } else if top.is_some_and(|top| order.len() < top as usize) {
                order.extend(bring_in(&row, seed, &transaction).await?);
            }
        }
        let users = field.iter().filter(|entrant| !entrant.is_house());
        order.extend(users.filter_map(|entrant| unranked.get(&who(&entrant.player))));
        require_within_limit(&row, &transaction).await?;
        set_order(row, &order, top, &transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Entrants that `order` lacks come last.
    pub async fn seed_by_hand(
        &self,
        id: TournamentId,
        order: &[EntrantId],
        top: Option<i32>,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        set_order(find_open(id, &transaction).await?, order, top, &transaction).await?;
        Ok(transaction.commit().await?)
    }
}

async fn find_open(id: TournamentId, transaction: &Transaction) -> StoreResult<tournament::Model> {
    let row = find(id, transaction).await?;
    require(row.phase == DbPhase::Open, StoreError::AlreadyStarted)?;
    Ok(row)
}

async fn set_order(
    mut row: tournament::Model,
    order: &[EntrantId],
    top: Option<i32>,
    transaction: &Transaction,
) -> StoreResult<()> {
    let with_seed = |seed| {
        let change = entrant::ActiveModel { seed: Set(seed), ..Default::default() };
        entrant::Entity::update_many().set(change).filter(entrant::Column::TournamentId.eq(row.id))
    };
    // A suspended entry is in no order that an organiser sees, and comes back where it was.
    with_seed(UNSEEDED).filter(Expr::cust(entrants::IS_NOT_SUSPENDED)).exec(transaction).await?;
    with_seed(UNSEEDED_HOUSE_BOT)
        .filter(entrant::Column::House.is_not_null())
        .exec(transaction)
        .await?;
    for (entrant, seed) in order.iter().zip(1..) {
        with_seed(seed).filter(entrant::Column::Id.eq(entrant.0)).exec(transaction).await?;
    }
    row.top = top;
    recount_stored_kib(&mut row, transaction).await?;
    row.store(transaction).await
}

/// `None` for a house bot, a kind of bot that is not allowed, and a user who has withdrawn, was removed
/// or cannot play.
async fn bring_in(
    row: &tournament::Model,
    seed: SeededEntry,
    transaction: &Transaction,
) -> StoreResult<Option<EntrantId>> {
    let Some((user, mut fielded)) = seed.player.user.zip(seed.player.bot) else { return Ok(None) };
    let tournament = TournamentId(row.id);
    let has_an_entry = entrants::entry_of(tournament, user).exists(transaction).await?;
    let in_good_standing =
        user::Entity::find_by_id(user.0).filter(user::Column::IsBanned.eq(false));
    let paused = bot::Entity::find_by_id(fielded.id.0).filter(bot::Column::IsPaused.eq(true));
    if has_an_entry
        || !AllowedBots::from(row.allows).include(fielded.kind)
        || !in_good_standing.exists(transaction).await?
        || paused.exists(transaction).await?
    {
        return Ok(None);
    }
    let code = match seed.code {
        SeededCode::ThatVersion => {
            let version = bot_version::Entity::find_by_id((fielded.id.0, fielded.version))
                .one(transaction)
                .await?;
            let Some(version) = version else { return Ok(None) };
            Some(version.code)
        }
        SeededCode::Submission(id) => {
            let Some(submission) = submission::Entity::find_by_id(id.0).one(transaction).await?
            else {
                return Ok(None);
            };
            Some(submission.code)
        }
        SeededCode::Latest => {
            let Some((title, latest)) = latest_that_compiles(fielded.id, transaction).await? else {
                return Ok(None);
            };
            fielded = FieldedBot { title, version: latest.version, ..fielded };
            None
        }
    };
    let row = entrant::ActiveModel {
        tournament_id: Set(tournament.0),
        user_id: Set(Some(user.0)),
        bot_id: Set(Some(fielded.id.0)),
        title: Set(fielded.title),
        version: Set(fielded.version),
        kind: Set(fielded.kind.into()),
        code: Set(code),
        game_seconds: Set(0.0),
        is_removed: Set(false),
        was_entered_by_seeding: Set(true),
        ..Default::default()
    };
    Ok(Some(EntrantId(row.insert(transaction).await?.id)))
}
