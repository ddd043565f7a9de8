//! Opens the game that the URL names: `?game=ID&seat=B&turn=N`.

use kob_protocol::{ErrorCode, GameId, Player, StoredGame};
use kob_rules::Seat;
use leptos::prelude::*;
use leptos_router::hooks::use_query_map;

use super::{Debugger, GameOrigin};
use crate::{
    api::{Reply, games::get_game, workshop::get_version},
    ui::{
        browser::Task,
        workshop::{opponent::WorkshopOpponent, write::normalise_newlines},
    },
};

pub fn open_the_game_in_url(debugger: Debugger) {
    let query = use_query_map();
    let task = Task::new();
    let asked = Memo::new(move |_| {
        let query = query.read();
        let game = query.get_str("game")?.parse::<GameId>().ok()?;
        let seat = if query.get_str("seat") == Some("B") { Seat::B } else { Seat::A };
        let turn = query.get_str("turn").and_then(|turn| turn.parse().ok());
        Some((game, seat, turn.unwrap_or(usize::MAX)))
    });
    Effect::new(move || {
        let Some((game, seat, turn)) = asked.get() else { return };
        task.start(async move {
            if let Err(error) = open(debugger, game, seat, turn).await {
                debugger.error.set(Some(error.code));
            }
        });
    });
}

/// `seat` matters only if the bot played itself.
async fn open(debugger: Debugger, game: GameId, seat: Seat, turn: usize) -> Reply<()> {
    let StoredGame { players, record, .. } = get_game(game).await?;
    let this_bot = |seat: Seat| {
        let bot = players[seat].bot.as_ref()?;
        (Some(bot.id) == debugger.document.id.get_untracked()).then_some((seat, bot))
    };
    let (seat, bot) = this_bot(seat).or(this_bot(seat.other())).ok_or(ErrorCode::NotItsGame)?;
    let code = normalise_newlines(&get_version(bot.id, bot.version).await?.code);

    // So that the Run button plays this game again, if the opponent is still available.
    debugger.seed.set(record.seed);
    debugger.seat.set(seat);
    debugger.opponent.set(opponent(&players[seat.other()], &players[seat]));
    let origin = GameOrigin::Stored { game, version: bot.version };
    debugger.review(record, seat, code.into(), origin, turn.saturating_sub(1));
    Ok(())
}

fn opponent(them: &Player, us: &Player) -> WorkshopOpponent {
    match (them.house, &them.bot) {
        (Some(house), _) => WorkshopOpponent::House(house),
        (None, Some(bot)) => {
            WorkshopOpponent::Bot(bot.id, (them.user == us.user).then_some(bot.version))
        }
        (None, None) => WorkshopOpponent::Human,
    }
}
