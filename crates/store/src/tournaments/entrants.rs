//! Who is in a tournament.

use std::collections::HashMap;

use kob_protocol::{
    Bot, BotId, EntrantId, FieldedBot, MOST_ENTRANTS, Phase, Player, TournamentId, UserId,
};
use kob_ranking::tournament::Entrant;
use sea_orm::{
    ActiveValue::{NotSet, Set},
    Condition, DatabaseTransaction, QueryOrder, QuerySelect, QueryTrait,
    entity::prelude::*,
};

use super::{find, games::count_games_left};
use crate::{
    Store, StoreError, StoreResult,
    entities::{bot, bot_version, entrant, tournament, user},
    error::require,
    from_name, name_of, now,
};

/// In the order that they entered.
pub(super) fn field_of(tournament: i64) -> Select<entrant::Entity> {
    let all = entrant::Entity::find().filter(entrant::Column::TournamentId.eq(tournament));
    all.filter(entrant::Column::IsRemoved.eq(false)).order_by_asc(entrant::Column::Id)
}

pub(super) fn columns_of(
    tournament: i64,
    title: &str,
    version: i32,
    game_seconds: f64,
) -> entrant::ActiveModel {
    entrant::ActiveModel {
        tournament_id: Set(tournament),
        title: Set(title.to_owned()),
        version: Set(version),
        game_seconds: Set(game_seconds),
        is_removed: Set(false),
        ..Default::default()
    }
}

impl Store {
    pub async fn entrants(&self, id: TournamentId) -> StoreResult<Vec<Entrant>> {
        use entrant::Column::{
            BotId as Bot, GameSeconds, House, Id, Title, UserId as User, Version,
        };
        type Row = (i64, Option<i64>, Option<String>, Option<i64>, String, i32, f64);
        // All but the code, which a page that is refreshed every few seconds must not load.
        let columns = [Id, User, House, Bot, Title, Version, GameSeconds];
        let rows: Vec<Row> =
            field_of(id.0).select_only().columns(columns).into_tuple().all(&self.readers).await?;
        let users = user::Entity::find()
            .filter(user::Column::Id.is_in(rows.iter().filter_map(|row| row.1)));
        let users: HashMap<_, _> =
            users.all(&self.readers).await?.into_iter().map(|user| (user.id, user)).collect();
        let entrant = |(id, user, house, bot, title, version, game_seconds): Row| {
            let user = user.and_then(|id| users.get(&id));
            let player = Player {
                user: user.map(|user| UserId(user.id)),
                nickname: user.map(|user| user.nickname.clone()),
                rating: None,
                bot: bot.map(|id| FieldedBot { id: BotId(id), title, version }),
                house: from_name(house.as_deref()),
            };
            Entrant {
                id: EntrantId(id),
                player,
                username: user.map(|user| user.username.clone()),
                game_seconds,
            }
        };
        Ok(rows.into_iter().map(entrant).collect())
    }

    /// As it was frozen at the start.
    pub async fn entrants_code(&self, id: TournamentId) -> StoreResult<HashMap<EntrantId, String>> {
        let rows = field_of(id.0).all(&self.readers).await?;
        Ok(rows.into_iter().filter_map(|row| Some((EntrantId(row.id), row.code?))).collect())
    }

    /// Enters a bot, in place of any that its owner entered before.
    pub async fn enter_tournament(
        &self,
        id: TournamentId,
        bot: &Bot,
        game_seconds: f64,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let old = open_entry(id, bot.owner, &transaction).await?;
        let users =
            field_of(id.0).filter(entrant::Column::House.is_null()).count(&transaction).await?;
        require(old.is_some() || users < MOST_ENTRANTS as u64, StoreError::TournamentFull)?;
        let row = entrant::ActiveModel {
            id: old.map_or(NotSet, |old| Set(old.id)),
            user_id: Set(Some(bot.owner.0)),
            bot_id: Set(Some(bot.id.0)),
            ..columns_of(id.0, &bot.title, bot.version, game_seconds)
        };
        row.save(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn awaits_a_tournament(&self, bot: BotId) -> StoreResult<bool> {
        Ok(entrant::Entity::find().filter(waiting_entries(bot)).count(&self.readers).await? > 0)
    }

    pub async fn retime_entries(&self, bot: &Bot, game_seconds: f64) -> StoreResult<()> {
        let (title, version, game_seconds) =
            (Set(bot.title.clone()), Set(bot.version), Set(game_seconds));
        let change = entrant::ActiveModel { title, version, game_seconds, ..Default::default() };
        entrant::Entity::update_many()
            .set(change)
            .filter(waiting_entries(bot.id))
            .exec(&self.writer)
            .await?;
        Ok(())
    }

    pub async fn leave_tournament(&self, id: TournamentId, user: UserId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        if let Some(entry) = open_entry(id, user, &transaction).await? {
            entry.delete(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Closes the entries and freezes each bot. One that has started already is left as it is.
    pub async fn start_tournament(&self, id: TournamentId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let row = find(id, &transaction).await?;
        if row.phase() != Phase::Open {
            return Ok(());
        }
        for entry in
            field_of(id.0).filter(entrant::Column::House.is_null()).all(&transaction).await?
        {
            freeze(entry, &transaction).await?;
        }
        let deadline = Set(row.deadline.min(now().unix_timestamp()));
        tournament::ActiveModel { id: Set(row.id), deadline, ..Default::default() }
            .update(&transaction)
            .await?;
        count_games_left(&row, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

/// A bot's entries in the tournaments that have not started.
fn waiting_entries(bot: BotId) -> Condition {
    let open = tournament::Entity::find().select_only().column(tournament::Column::Id);
    let open = open.filter(tournament::Column::Phase.eq(name_of(Phase::Open)));
    Condition::all()
        .add(entrant::Column::TournamentId.in_subquery(open.into_query()))
        .add(entrant::Column::BotId.eq(bot.0))
        .add(entrant::Column::IsRemoved.eq(false))
}

/// For a bot that is deleted or paused, or whose owner is banned.
pub async fn withdraw_bot(bot: BotId, transaction: &DatabaseTransaction) -> StoreResult<()> {
    entrant::Entity::delete_many().filter(waiting_entries(bot)).exec(transaction).await?;
    Ok(())
}

/// A user's entry, for as long as they may change it.
async fn open_entry(
    id: TournamentId,
    user: UserId,
    transaction: &DatabaseTransaction,
) -> StoreResult<Option<entrant::Model>> {
    let row = find(id, transaction).await?;
    let is_open = row.phase() == Phase::Open && now().unix_timestamp() < row.deadline;
    require(is_open, StoreError::EntriesClosed)?;
    let entry = entrant::Entity::find().filter(entrant::Column::TournamentId.eq(id.0));
    let entry = entry.filter(entrant::Column::UserId.eq(user.0)).one(transaction).await?;
    require(
        entry.as_ref().is_none_or(|entry| !entry.is_removed),
        StoreError::RemovedFromTournament,
    )?;
    Ok(entry)
}

/// Takes the latest version that compiles, so that a slip just before the deadline costs nothing.
async fn freeze(entry: entrant::Model, transaction: &DatabaseTransaction) -> StoreResult<()> {
    let bot_id = entry.bot_id.unwrap_or_default();
    let versions = bot_version::Entity::find()
        .filter(bot_version::Column::BotId.eq(bot_id))
        .filter(bot_version::Column::CompileError.is_null())
        .order_by_desc(bot_version::Column::Version);
    let bot = bot::Entity::find_by_id(bot_id).one(transaction).await?;
    let Some((bot, latest)) = bot.zip(versions.one(transaction).await?) else {
        entry.delete(transaction).await?;
        return Ok(());
    };
    let columns = columns_of(entry.tournament_id, &bot.title, latest.version, entry.game_seconds);
    entrant::ActiveModel { id: Set(entry.id), code: Set(Some(latest.code)), ..columns }
        .update(transaction)
        .await?;
    Ok(())
}
