//! Who is on the ladder.

use std::collections::HashMap;

use kob_protocol::{
    Bot, BotId, FieldedBot, House, LADDER_BOTS_PER_USER, LadderState, Player, Results, UserId,
};
use kob_ranking::ladder::Form;
use sea_orm::{
    ActiveValue::{NotSet, Set},
    DatabaseTransaction, QuerySelect,
    entity::prelude::*,
};
use skillratings::glicko2::Glicko2Rating;

use crate::{
    Store, StoreError, StoreResult,
    entities::{bot, ladder, ladder_fixture},
    error::require,
    from_name, name_of,
};

impl ladder::Model {
    pub(super) fn form(&self) -> Form {
        let Self { rating, deviation, volatility, version_games, recent_forfeits, .. } = *self;
        let state = from_name(Some(&self.state)).unwrap_or(LadderState::Left);
        Form {
            glicko: Glicko2Rating { rating, deviation, volatility },
            state,
            version_games,
            recent_forfeits,
        }
    }

    pub(super) fn results(&self) -> Results {
        Results { wins: self.wins, draws: self.draws, losses: self.losses }
    }
}

/// The columns that hold a form and results, to be written.
pub(super) fn columns_of(form: Form, results: Results) -> ladder::ActiveModel {
    ladder::ActiveModel {
        state: Set(name_of(form.state)),
        rating: Set(form.glicko.rating),
        deviation: Set(form.glicko.deviation),
        volatility: Set(form.glicko.volatility),
        version_games: Set(form.version_games),
        recent_forfeits: Set(form.recent_forfeits),
        wins: Set(results.wins),
        draws: Set(results.draws),
        losses: Set(results.losses),
        paused_by: Set(None),
        ..Default::default()
    }
}

/// The bots that play, and are ranked.
pub(super) fn playing() -> Select<ladder::Entity> {
    let out = [LadderState::Paused, LadderState::Left].map(name_of);
    ladder::Entity::find().filter(ladder::Column::State.is_not_in(out))
}

/// The bots that need more games.
pub(super) fn still_settling() -> Select<ladder::Entity> {
    let states = [LadderState::Placing, LadderState::Settling].map(name_of);
    ladder::Entity::find().filter(ladder::Column::State.is_in(states))
}

pub(super) fn entry_of(bot: BotId) -> Select<ladder::Entity> {
    ladder::Entity::find().filter(ladder::Column::BotId.eq(bot.0))
}

impl Store {
    /// Adds those that are not there yet.
    pub async fn seat_house_bots(&self) -> StoreResult<()> {
        let transaction = self.begin().await?;
        for house in House::ALL {
            let seated = ladder::Entity::find().filter(ladder::Column::House.eq(house.name()));
            if seated.one(&transaction).await?.is_none() {
                let row = ladder::ActiveModel {
                    house: Set(Some(house.name().to_owned())),
                    version: Set(1),
                    cpu_seconds: Set(0.0),
                    ..columns_of(Form::of_house(house), Results::default())
                };
                row.insert(&transaction).await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    pub async fn enter_ladder(&self, bot: &Bot) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let row = bot::Entity::find_by_id(bot.id.0).one(&transaction).await?;
        require(!row.ok_or(StoreError::NotFound)?.is_paused, StoreError::BotPaused)?;
        let others = bot::Entity::find()
            .filter(bot::Column::OwnerId.eq(bot.owner.0))
            .filter(bot::Column::Id.ne(bot.id.0))
            .filter(bot::Column::LadderVersion.is_not_null());
        require(others.count(&transaction).await? < LADDER_BOTS_PER_USER, StoreError::LadderFull)?;
        set_live_version(bot.id, Some(bot.version), &transaction).await?;

        let old = entry_of(bot.id).one(&transaction).await?;
        let form = match &old {
            None => Form::newcomer(),
            Some(old) if old.version == bot.version => old.form().resumed(),
            Some(old) => {
                call_off_games(old.id, &transaction).await?;
                old.form().for_a_new_version()
            }
        };
        let row = ladder::ActiveModel {
            id: old.as_ref().map_or(NotSet, |old| Set(old.id)),
            bot_id: Set(Some(bot.id.0)),
            owner_id: Set(Some(bot.owner.0)),
            version: Set(bot.version),
            cpu_seconds: Set(old.as_ref().map_or(0.0, |old| old.cpu_seconds)),
            ..columns_of(form, old.as_ref().map(ladder::Model::results).unwrap_or_default())
        };
        row.save(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    pub async fn leave_ladder(&self, bot: BotId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        take_off(bot, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    /// Who each row is, in their order.
    pub(super) async fn ladder_players(&self, rows: &[ladder::Model]) -> StoreResult<Vec<Player>> {
        let nicknames =
            self.nicknames(rows.iter().filter_map(|row| row.owner_id).collect()).await?;
        let bots = bot::Entity::find()
            .filter(bot::Column::Id.is_in(rows.iter().filter_map(|row| row.bot_id)));
        let titles = bots.select_only().columns([bot::Column::Id, bot::Column::Title]).into_tuple();
        let titles: HashMap<i64, String> = titles.all(&self.readers).await?.into_iter().collect();
        let player = |row: &ladder::Model| Player {
            user: row.owner_id.map(UserId),
            nickname: row.owner_id.and_then(|id| nicknames.get(&id).cloned()),
            rating: None,
            bot: row.bot_id.map(|id| FieldedBot {
                id: BotId(id),
                title: titles.get(&id).cloned().unwrap_or_default(),
                version: row.version,
            }),
            house: from_name(row.house.as_deref()),
        };
        Ok(rows.iter().map(player).collect())
    }
}

pub(super) async fn take_off(bot: BotId, transaction: &DatabaseTransaction) -> StoreResult<()> {
    set_live_version(bot, None, transaction).await?;
    if let Some(old) = entry_of(bot).one(transaction).await? {
        call_off_games(old.id, transaction).await?;
        let form = Form { state: LadderState::Left, ..old.form().resumed() };
        let row = ladder::ActiveModel { id: Set(old.id), ..columns_of(form, old.results()) };
        row.update(transaction).await?;
    }
    Ok(())
}

async fn set_live_version(
    bot: BotId,
    version: Option<i32>,
    transaction: &DatabaseTransaction,
) -> StoreResult<()> {
    let change = bot::ActiveModel { ladder_version: Set(version), ..Default::default() };
    let this_one = bot::Entity::update_many().set(change).filter(bot::Column::Id.eq(bot.0));
    require(this_one.exec(transaction).await?.rows_affected == 1, StoreError::NotFound)
}

/// One that is being played runs to its end, and is then not stored.
pub(super) async fn call_off_games(
    entry: i64,
    transaction: &DatabaseTransaction,
) -> StoreResult<()> {
    use sea_orm::ExprTrait;
    let in_it = ladder_fixture::Column::AId.eq(entry).or(ladder_fixture::Column::BId.eq(entry));
    ladder_fixture::Entity::delete_many().filter(in_it).exec(transaction).await?;
    Ok(())
}
