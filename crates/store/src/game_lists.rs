//! Lists of finished games, newest first.

use kob_protocol::{EntrantId, GameFilter, GameKind, GameSummary, Listing, Opponent, PAGE_SIZE};
use kob_rules::Reason;
use sea_orm::{Condition, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use crate::{
    PageNumber, Store, StoreResult,
    entities::{game, game_player, tournament_game},
    name_of,
    totals::Totals,
};

/// As the triggers have it.
const IDS_A_SLOT: i64 = 4096;

/// The seats of a user or a bot in the games that match, and how many games those are.
struct Seats {
    rows: Select<game_player::Entity>,
    totals: Totals,
}

impl Store {
    pub async fn games(
        &self,
        filter: &GameFilter,
        page: PageNumber,
    ) -> StoreResult<Listing<GameSummary>> {
        let seats = seats_for(filter);
        let (rows, total) = match (&seats[..], filter.pairing) {
            ([], None) => self.page_of_all(filter.kind, page).await?,
            ([seats], None) => self.page_of_one_player(seats, page).await?,
            // Narrow enough to be counted.
            _ => {
                let ids = seats
                    .iter()
                    .map(|seats| game::Column::Id.in_subquery(seats.rows.clone().into_query()));
                let conditions = ids.chain(filter.pairing.map(of_a_pairing));
                let matching =
                    finished(filter.kind).filter(conditions.fold(Condition::all(), Condition::add));
                page.fetch(matching, &self.readers).await?
            }
        };
        let games = self.with_players(rows).await?.into_iter().map(|game| GameSummary {
            id: game.id,
            kind: game.kind,
            players: game.players,
            loser: game.record.loser,
            reason: game.record.reason.unwrap_or(Reason::Aborted),
            turns: game.record.steps.len() as u32,
            ratings: game.ratings,
            played_at: game.played_at,
        });
        Ok(page.of(games.collect(), total))
    }

    async fn page_of_all(
        &self,
        kind: Option<GameKind>,
        page: PageNumber,
    ) -> StoreResult<(Vec<game::Model>, u64)> {
        let totals = Totals::of_games("games", kind);
        let total = self.sum(totals.clone()).await?;
        let Some((slot, offset)) = self.seek(totals, page.offset()).await? else {
            return Ok((Vec::new(), total));
        };
        let from_there = finished(kind).filter(game::Column::Id.lt((slot + 1) * IDS_A_SLOT));
        Ok((from_there.offset(offset).limit(PAGE_SIZE).all(&self.readers).await?, total))
    }

    async fn page_of_one_player(
        &self,
        seats: &Seats,
        page: PageNumber,
    ) -> StoreResult<(Vec<game::Model>, u64)> {
        let total = self.sum(seats.totals.clone()).await?;
        let on_this_page = total.saturating_sub(page.offset()).min(PAGE_SIZE);
        let ids = seats.rows.clone().distinct().order_by_desc(game_player::Column::GameId);
        let ids = ids.offset(page.offset().min(total)).limit(on_this_page);
        let games = game::Entity::find().filter(game::Column::Id.in_subquery(ids.into_query()));
        Ok((games.order_by_desc(game::Column::Id).all(&self.readers).await?, total))
    }
}

fn finished(kind: Option<GameKind>) -> Select<game::Entity> {
    game::Entity::find()
        .filter(game::Column::Reason.ne(name_of(Reason::Aborted)))
        .apply_if(kind, |games, kind| games.filter(game::Column::Kind.eq(name_of(kind))))
        .order_by_desc(game::Column::Id)
}

fn seats_for(filter: &GameFilter) -> Vec<Seats> {
    use game_player::Column::{BotId, GameId, House, Kind, Result, UserId};
    let player = filter.player.map(|user| (UserId.eq(user.0), "user", user.0));
    let bot = filter.bot.map(|bot| match bot {
        Opponent::Bot(id) => (BotId.eq(id.0), "bot", id.0),
        Opponent::House(house) => (House.eq(house.name()), house.name(), 0),
    });
    let (ended, verb) =
        if filter.lost { (Result.eq(-1), "lost") } else { (Result.is_not_null(), "played") };
    let seats = |(whose, name, slot)| Seats {
        rows: game_player::Entity::find()
            .select_only()
            .column(GameId)
            .filter(Condition::all().add::<Expr>(whose).add(ended.clone()))
            .apply_if(filter.kind, |seats, kind| seats.filter(Kind.eq(name_of(kind)))),
        totals: Totals::of_games(&format!("{name} {verb}"), filter.kind).in_slot(slot),
    };
    player.into_iter().chain(bot).map(seats).collect()
}

fn of_a_pairing((one, other): (EntrantId, EntrantId)) -> Expr {
    let games = tournament_game::Entity::find()
        .select_only()
        .column(tournament_game::Column::GameId)
        .filter(tournament_game::Column::FirstId.eq(one.0.min(other.0)))
        .filter(tournament_game::Column::SecondId.eq(one.0.max(other.0)));
    game::Column::Id.in_subquery(games.into_query())
}
