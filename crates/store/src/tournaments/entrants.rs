//! Reading who is in a tournament.

use std::collections::{HashMap, HashSet};

use kob_protocol::{
    BotId, EntrantId, EntryState, FieldedBot, OwnEntry, Player, TournamentId, UserId,
};
use kob_ranking::tournament::Entrant;
use sea_orm::{QueryOrder, entity::prelude::*};

use super::find;
use crate::{
    Store, StoreResult,
    entities::{
        bot, entrant,
        enums::{DbAbsence, DbBotKind, DbHouse, DbPhase},
        tournament, user,
    },
};

/// Every entry that has been made, in the order of the seeds.
pub(super) fn rows_of(tournament: TournamentId) -> Select<entrant::Entity> {
    entrant::Entity::find()
        .filter(entrant::Column::TournamentId.eq(tournament.0))
        .order_by_asc(entrant::Column::Seed)
        .order_by_asc(entrant::Column::Id)
}

/// Those that are in the field.
pub(super) fn entrants_in(tournament: TournamentId) -> Select<entrant::Entity> {
    rows_of(tournament).filter(entrant::Column::Absence.is_null())
}

pub(super) fn entry_of(tournament: TournamentId, user: UserId) -> Select<entrant::Entity> {
    rows_of(tournament).filter(entrant::Column::UserId.eq(user.0))
}

/// Matches an entry whose bot is not paused and whose user is not banned. No row records that, so
/// undoing a pause or a ban restores the entry.
pub(super) const IS_NOT_SUSPENDED: &str = "
    NOT EXISTS (SELECT 1 FROM bots WHERE bots.id = entrants.bot_id AND bots.is_paused)
    AND NOT EXISTS (SELECT 1 FROM users WHERE users.id = entrants.user_id AND users.is_banned)";

/// A page that is refreshed every few seconds must not load every entrant's code.
#[derive(DerivePartialModel)]
#[sea_orm(entity = "entrant::Entity")]
struct EntrantWithoutCode {
    id: i64,
    user_id: Option<i64>,
    house: Option<DbHouse>,
    bot_id: Option<i64>,
    title: String,
    version: i32,
    kind: DbBotKind,
    game_seconds: f64,
    is_removed: bool,
}

/// The field, in the order of the seeds. A tournament that has started plays on with its own copy
/// of the code, whoever is suspended.
pub(super) async fn field_of(
    row: &tournament::Model,
    database: &impl ConnectionTrait,
) -> StoreResult<Vec<Entrant>> {
    let mut wanted = entrants_in(TournamentId(row.id));
    if row.phase == DbPhase::Open {
        wanted = wanted.filter(Expr::cust(IS_NOT_SUSPENDED));
    }
    load(wanted, database).await
}

pub(super) async fn load(
    wanted: Select<entrant::Entity>,
    database: &impl ConnectionTrait,
) -> StoreResult<Vec<Entrant>> {
    let rows: Vec<EntrantWithoutCode> = wanted.into_partial_model().all(database).await?;
    let has_entered = user::Column::Id.is_in(rows.iter().filter_map(|row| row.user_id));
    let users = user::Entity::find().filter(has_entered).all(database).await?;
    let users: HashMap<_, _> = users.into_iter().map(|user| (user.id, user)).collect();
    let entrant = |row: EntrantWithoutCode| {
        let user = row.user_id.and_then(|id| users.get(&id));
        let player = Player {
            user: user.map(|user| UserId(user.id)),
            nickname: user.map(|user| user.nickname.clone()),
            rating: None,
            bot: row.bot_id.map(|id| FieldedBot {
                id: BotId(id),
                title: row.title,
                version: row.version,
                kind: row.kind.into(),
            }),
            house: row.house.map(Into::into),
        };
        Entrant {
            id: EntrantId(row.id),
            player,
            username: user.map(|user| user.username.clone()),
            game_seconds: row.game_seconds,
            is_removed: row.is_removed,
        }
    };
    Ok(rows.into_iter().map(entrant).collect())
}

impl Store {
    /// In the order of the seeds.
    pub async fn entrants(&self, id: TournamentId) -> StoreResult<Vec<Entrant>> {
        field_of(&find(id, &self.readers).await?, &self.readers).await
    }

    /// As it was when the tournament started.
    pub async fn code_of_entrant(&self, id: EntrantId) -> StoreResult<Option<String>> {
        Ok(entrant::Entity::find_by_id(id.0).one(&self.readers).await?.and_then(|row| row.code))
    }

    /// The same, unless a seeding made the entry: its user was never told that code is collected.
    pub async fn collected_code(&self, id: EntrantId) -> StoreResult<Option<String>> {
        let row = entrant::Entity::find_by_id(id.0).one(&self.readers).await?;
        Ok(row.filter(|row| !row.was_entered_by_seeding).and_then(|row| row.code))
    }

    pub async fn entered_by_seeding(&self, id: TournamentId) -> StoreResult<HashSet<EntrantId>> {
        Ok(load(rows_of(id).filter(entrant::Column::WasEnteredBySeeding.eq(true)), &self.readers)
            .await?
            .iter()
            .map(|entrant| entrant.id)
            .collect())
    }

    pub async fn own_entry(
        &self,
        tournament: TournamentId,
        user: UserId,
        is_open: bool,
    ) -> StoreResult<Option<OwnEntry>> {
        let Some(row) = entry_of(tournament, user).one(&self.readers).await? else {
            return Ok(None);
        };
        let unsuspended = entry_of(tournament, user).filter(Expr::cust(IS_NOT_SUSPENDED));
        let state = match row.absence {
            _ if row.is_removed => EntryState::Removed,
            Some(DbAbsence::Withdrawn) => EntryState::Withdrawn,
            Some(DbAbsence::LeftOut) => EntryState::LeftOut,
            None if is_open && !unsuspended.exists(&self.readers).await? => EntryState::Suspended,
            None => EntryState::Entered,
        };
        let follows_its_bot = is_open && row.code.is_none();
        let latest =
            bot::Entity::find_by_id(row.bot_id.unwrap_or_default()).one(&self.readers).await?;
        let broken_version =
            latest.map(|bot| bot.version).filter(|&latest| follows_its_bot && latest > row.version);
        let bot = row.bot_id.map(|id| FieldedBot {
            id: BotId(id),
            title: row.title,
            version: row.version,
            kind: row.kind.into(),
        });
        Ok(Some(OwnEntry {
            state,
            bot,
            broken_version,
            was_entered_by_seeding: row.was_entered_by_seeding,
        }))
    }
}
