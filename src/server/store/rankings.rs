//! Players and bots in order of rating. Of two with the same rating, the older comes first.

use sea_orm::{Condition, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use super::{
    PageNumber, Store,
    accounts::shown,
    entities::{bot, ladder, user},
    ladder::playing,
    search::{bot_or_owner_named, holds},
};
use crate::{
    protocol::{Listing, PLACEMENT_GAMES, RankedBot, RankedPlayer, Results, Standing, UserId},
    server::Reply,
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

impl Store {
    pub async fn player_rankings(&self, window: Window<'_>) -> Reply<Listing<RankedPlayer>> {
        let all =
            user::Entity::find().order_by_desc(user::Column::Rating).order_by_asc(user::Column::Id);
        let (wanted, page) = match window {
            Window::Page(page) => (all, page),
            Window::Search(text, page) => (all.filter(holds(user::Column::Nickname, text)), page),
            Window::Around(id) => match user::Entity::find_by_id(id.0).one(&self.readers).await? {
                Some(row) => (all, PageNumber::holding(self.player_rank(&row).await?)),
                None => (all, PageNumber::FIRST),
            },
        };
        let (rows, total) = page.fetch(wanted, &self.readers).await?;
        let mut players = Vec::new();
        for (row, place) in rows.into_iter().zip(page.places()) {
            let is_search = matches!(window, Window::Search(..));
            let rank = if is_search { self.player_rank(&row).await? } else { place };
            players.push(ranked_player(row, rank));
        }
        Ok(page.of(players, total))
    }

    pub async fn bot_rankings(&self, window: Window<'_>) -> Reply<Listing<RankedBot>> {
        let all = playing().order_by_desc(ladder::Column::Rating).order_by_asc(ladder::Column::Id);
        let (wanted, page) = match window {
            Window::Page(page) => (all, page),
            Window::Search(text, page) => (all.filter(entry_named(text)), page),
            Window::Around(id) => {
                let own = all.clone().filter(ladder::Column::OwnerId.eq(id.0));
                match own.one(&self.readers).await? {
                    Some(best) => (all, PageNumber::holding(self.bot_rank(&best).await?)),
                    None => (all, PageNumber::FIRST),
                }
            }
        };
        let (rows, total) = page.fetch(wanted, &self.readers).await?;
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

    pub(super) async fn player_rank(&self, row: &user::Model) -> Reply<u64> {
        let ahead = ahead_of((user::Column::Rating, row.rating), (user::Column::Id, row.id));
        Ok(1 + user::Entity::find().filter(ahead).count(&self.readers).await?)
    }

    pub(super) async fn bot_rank(&self, row: &ladder::Model) -> Reply<u64> {
        let ahead = ahead_of((ladder::Column::Rating, row.rating), (ladder::Column::Id, row.id));
        Ok(1 + playing().filter(ahead).count(&self.readers).await?)
    }
}

fn ahead_of<C: ColumnTrait>((ratings, rating): (C, f64), (ids, id): (C, i64)) -> Condition {
    Condition::all()
        .add(ratings.gte(rating))
        .add(Condition::any().add(ratings.gt(rating)).add(ids.lt(id)))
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
