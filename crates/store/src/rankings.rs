//! Players and bots in order of rating.

use kob_protocol::{Listing, PLACEMENT_GAMES, RankedBot, RankedPlayer, Results, Standing, UserId};
use sea_orm::{Condition, QuerySelect, QueryTrait, entity::prelude::*};

use crate::{
    PageNumber, Store, StoreResult,
    accounts::shown,
    entities::{bot, ladder, user},
    ladder::playing,
    ranked_order::Ranking,
    search::{bot_or_owner_named, holds, nickname_holds},
    totals::Totals,
};

/// A player's rating is provisional while its deviation is above this.
const PROVISIONAL_DEVIATION: f64 = 110.0;

/// Which part of a ranking is wanted.
pub enum Window<'a> {
    Page(PageNumber),
    Search(&'a str, PageNumber),
    /// The page with this user, or with their best bot.
    Around(UserId),
}

pub(super) fn players() -> Ranking<user::Entity> {
    let rows = user::Entity::find().filter(user::Column::IsBanned.eq(false));
    Ranking {
        rows,
        rating: user::Column::Rating,
        id: user::Column::Id,
        totals: Totals::named("players"),
    }
}

fn bots() -> Ranking<ladder::Entity> {
    let (rating, id) = (ladder::Column::Rating, ladder::Column::Id);
    Ranking { rows: playing(), rating, id, totals: Totals::named("bots") }
}

impl Store {
    pub async fn player_rankings(&self, window: Window<'_>) -> StoreResult<Listing<RankedPlayer>> {
        let page = match window {
            Window::Page(page) | Window::Search(_, page) => page,
            Window::Around(id) => match user::Entity::find_by_id(id.0).one(&self.readers).await? {
                Some(row) => PageNumber::holding(self.player_rank(&row).await?),
                None => PageNumber::FIRST,
            },
        };
        let (rows, total) = match window {
            Window::Search(text, _) => {
                let named = nickname_holds(text, self.readers.get_database_backend());
                page.fetch(players().in_order().filter(named), &self.readers).await?
            }
            _ => players().page(self, page).await?,
        };
        let mut players = Vec::new();
        for (row, place) in rows.into_iter().zip(page.places()) {
            let is_search = matches!(window, Window::Search(..));
            let rank = if is_search { self.player_rank(&row).await? } else { place };
            players.push(ranked_player(row, rank));
        }
        Ok(page.of(players, total))
    }

    pub async fn bot_rankings(&self, window: Window<'_>) -> StoreResult<Listing<RankedBot>> {
        let page = match window {
            Window::Page(page) | Window::Search(_, page) => page,
            Window::Around(id) => {
                let own = bots().in_order().filter(ladder::Column::OwnerId.eq(id.0));
                match own.one(&self.readers).await? {
                    Some(best) => PageNumber::holding(self.bot_rank(&best).await?),
                    None => PageNumber::FIRST,
                }
            }
        };
        let (rows, total) = match window {
            Window::Search(text, _) => {
                page.fetch(bots().in_order().filter(entry_named(text)), &self.readers).await?
            }
            _ => bots().page(self, page).await?,
        };
        let players = self.ladder_players(&rows).await?;
        let mut bots = Vec::new();
        for ((row, player), place) in rows.iter().zip(players).zip(page.places()) {
            let is_search = matches!(window, Window::Search(..));
            let rank = if is_search { self.bot_rank(row).await? } else { place };
            let standing = bot_standing(row, rank);
            bots.extend(player.as_opponent().map(|id| RankedBot { id, player, standing }));
        }
        Ok(page.of(bots, total))
    }

    pub(super) async fn player_rank(&self, row: &user::Model) -> StoreResult<u64> {
        players().rank(self, row.rating, row.id).await
    }

    pub(super) async fn bot_rank(&self, row: &ladder::Model) -> StoreResult<u64> {
        bots().rank(self, row.rating, row.id).await
    }
}

fn entry_named(text: &str) -> Condition {
    let bots =
        bot::Entity::find().select_only().column(bot::Column::Id).filter(bot_or_owner_named(text));
    Condition::any()
        .add(holds(ladder::Column::House, text))
        .add(ladder::Column::BotId.in_subquery(bots.into_query()))
}

pub(super) fn ranked_player(row: user::Model, rank: u64) -> RankedPlayer {
    let results = Results { wins: row.wins, draws: row.draws, losses: row.losses };
    let provisional = row.deviation > PROVISIONAL_DEVIATION;
    let standing =
        Standing { rank, rating: shown(row.rating), provisional, games: results.games(), results };
    RankedPlayer { id: UserId(row.id), nickname: row.nickname, standing }
}

pub(super) fn bot_standing(row: &ladder::Model, rank: u64) -> Standing {
    let (results, provisional) = (row.results(), row.version_games < PLACEMENT_GAMES);
    Standing { rank, rating: shown(row.rating), provisional, games: results.games(), results }
}
