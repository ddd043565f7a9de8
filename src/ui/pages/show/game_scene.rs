//! A game as a hall sees it: the board between two large names, over a bar of their territory.

use kob_protocol::Player;
use kob_rules::{Loser, PerSeat, Record, Seat};

use crate::ui::{
    canvas::{Board, Playhead},
    components::{Avatar, player_name, reason_text},
    prelude::*,
    replay::territory_after,
};

/// The result appears when the playhead reaches the end of a record that has one.
#[component]
pub fn GameScene(
    players: PerSeat<Player>,
    #[prop(into)] record: Signal<Record>,
    playhead: Playhead,
    of_accounts: bool,
    /// Whose name is on the left.
    #[prop(default = Seat::A)]
    left: Seat,
) -> impl IntoView {
    let i18n = use_i18n();
    let turn = Memo::new(move |_| playhead.at.get().floor() as usize);
    let territory = Memo::new(move |_| territory_after(&record.read(), turn.get()));
    let end = Memo::new(move |_| {
        let record = record.read();
        record
            .reason
            .filter(|_| turn.get() >= record.steps.len())
            .map(|reason| (record.loser, reason))
    });
    let players = StoredValue::new(players);
    let name = move |seat: Seat| player_name(i18n, &players.read_value()[seat], of_accounts);
    let side = |seat: Seat| {
        let player = players.read_value()[seat].clone();
        view! {
            <div class="rival" data-seat=format!("{seat:?}")>
                <Avatar user=player.user />
                <strong class="name">{move || name(seat)}</strong>
                <span class="bot">{player.bot.map(|bot| bot.title)}</span>
            </div>
        }
    };
    let blues_share = move || {
        let PerSeat { a: blue, b: red } = territory.get();
        if blue + red == 0 { 0.5 } else { f64::from(blue) / f64::from(blue + red) }
    };
    let result = move || {
        let (loser, reason) = end.get()?;
        let verdict = match loser.and_then(Loser::winner) {
            Some(winner) => t_string!(i18n, show.wins_the_game, name = name(winner)),
            None if loser.is_some() => t_string!(i18n, play.draw).to_owned(),
            None => t_string!(i18n, play.no_result).to_owned(),
        };
        Some(
            view! { <strong>{verdict}</strong>" "<span>{reason_text(i18n, loser, Some(reason))}</span> },
        )
    };
    view! {
        <div class="big-game" data-turn=turn>
            {side(left)}
            <Board record playhead />
            {side(left.other())}
            <div class="territory" class:mirrored=left == Seat::B>
                <span>{move || territory.get().a}</span>
                <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label=t!(i18n, show.territory)><rect width=blues_share height="1" /></svg>
                <span>{move || territory.get().b}</span>
            </div>
            <p class="caption outcome" role="status">
                {move || result().map_or_else(|| t_string!(i18n, show.turn, turn = turn.get()).into_any(), IntoAny::into_any)}
            </p>
        </div>
    }
}
