//! Opens the game that the address names: `?game=ID&seat=B&turn=N`.

use kob_protocol::{ErrorCode, GameId, Player, StoredGame};
use kob_rules::Seat;
use leptos::prelude::*;
use leptos_router::hooks::use_query_map;

use super::{Debugger, Origin};
use crate::{
    api::{Reply, games::get_game, workshop::get_version},
    ui::{
        browser::Task,
        workshop::{rival::Rival, write::as_in_a_field},
    },
};

pub fn open_the_game_in_the_address(debugger: Debugger) {
    let (query, task) = (use_query_map(), Task::new());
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
            let opened = open(debugger, game, seat, turn).await;
            opened.unwrap_or_else(|error| debugger.trouble.set(Some(error.code)));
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
    let code = as_in_a_field(&get_version(bot.id, bot.version).await?.code);

    // Run then plays this game again, where the opponent is to be had.
    debugger.seed.set(record.seed);
    debugger.seat.set(seat);
    debugger.rival.set(rival(&players[seat.other()], &players[seat]));
    let origin = Origin::Stored { game, version: bot.version };
    debugger.review(record, seat, code.into(), origin, turn.saturating_sub(1));
    Ok(())
}

fn rival(them: &Player, us: &Player) -> Rival {
    match (them.house, &them.bot) {
        (Some(house), _) => Rival::House(house),
        (None, Some(bot)) => Rival::Bot(bot.id, (them.user == us.user).then_some(bot.version)),
        (None, None) => Rival::Hand,
    }
}
