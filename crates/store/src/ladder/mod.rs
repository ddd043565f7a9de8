//! The bot ladder. Each bot that has ever been on it has a row of `ladder`.

mod career;
mod membership;
mod planning;
mod rankings;
mod results;

use std::collections::HashMap;

use kob_protocol::{BotId, FieldedBot, Opponent, Player, Results, UserId};
use kob_ranking::{glicko::Glicko, ladder::BotRating};
use sea_orm::{ActiveValue::Set, QuerySelect, entity::prelude::*};

pub(crate) use self::membership::{put_on_ladder, take_off_ladder};
pub use self::planning::{LadderBotId, PlannedGameId, PlannedLadderGame, UnsettledBot};
use crate::{
    Store, StoreResult,
    entities::{
        bot,
        enums::{DbBotKind, DbHouse, DbLadderState},
        ladder, ladder_record,
    },
};

impl ladder::Model {
    pub(crate) fn bot_rating(&self) -> BotRating {
        let Self { rating, deviation, volatility, .. } = *self;
        BotRating {
            glicko: Glicko { rating, deviation, volatility },
            state: self.state.into(),
            version_games: self.version_games,
            recent_forfeits: self.recent_forfeits,
        }
    }

    pub(crate) fn results(&self) -> Results {
        Results { wins: self.wins, draws: self.draws, losses: self.losses }
    }
}

impl ladder_record::Model {
    pub(crate) fn results(&self) -> Results {
        Results { wins: self.wins, draws: self.draws, losses: self.losses }
    }
}

/// The columns that hold a rating and results, to be written. It clears `paused_by`.
fn rating_columns(rating: BotRating, results: Results) -> ladder::ActiveModel {
    ladder::ActiveModel {
        state: Set(rating.state.into()),
        rating: Set(rating.glicko.rating),
        deviation: Set(rating.glicko.deviation),
        volatility: Set(rating.glicko.volatility),
        version_games: Set(rating.version_games),
        recent_forfeits: Set(rating.recent_forfeits),
        wins: Set(results.wins),
        draws: Set(results.draws),
        losses: Set(results.losses),
        paused_by: Set(None),
        ..Default::default()
    }
}

/// The bots that play, and are ranked.
pub(crate) fn active_ladder_rows() -> Select<ladder::Entity> {
    let inactive = [DbLadderState::Paused, DbLadderState::Left];
    ladder::Entity::find().filter(ladder::Column::State.is_not_in(inactive))
}

/// The bots that need more games.
pub(crate) fn unsettled_ladder_rows() -> Select<ladder::Entity> {
    let unsettled = [DbLadderState::Placing, DbLadderState::Settling];
    ladder::Entity::find().filter(ladder::Column::State.is_in(unsettled))
}

fn ladder_row_of(bot: Opponent) -> Select<ladder::Entity> {
    ladder::Entity::find().filter(match bot {
        Opponent::Bot(id) => ladder::Column::BotId.eq(id.0),
        Opponent::House(house) => ladder::Column::House.eq(DbHouse::from(house)),
    })
}

impl Store {
    /// Who each row is, in the same order.
    pub(crate) async fn ladder_players(&self, rows: &[ladder::Model]) -> StoreResult<Vec<Player>> {
        let owner_ids = rows.iter().filter_map(|row| row.owner_id).collect();
        let nicknames = self.nicknames(owner_ids).await?;
        let bots: Vec<(i64, String, DbBotKind)> = bot::Entity::find()
            .filter(bot::Column::Id.is_in(rows.iter().filter_map(|row| row.bot_id)))
            .select_only()
            .columns([bot::Column::Id, bot::Column::Title, bot::Column::Kind])
            .into_tuple()
            .all(&self.readers)
            .await?;
        let bots: HashMap<_, _> =
            bots.into_iter().map(|(id, title, kind)| (id, (title, kind.into()))).collect();
        let player = |row: &ladder::Model| Player {
            user: row.owner_id.map(UserId),
            nickname: row.owner_id.and_then(|id| nicknames.get(&id).cloned()),
            rating: None,
            bot: row.bot_id.map(|id| {
                let (title, kind) = bots.get(&id).cloned().unwrap_or_default();
                FieldedBot { id: BotId(id), title, version: row.version, kind }
            }),
            house: row.house.map(Into::into),
        };
        Ok(rows.iter().map(player).collect())
    }
}
