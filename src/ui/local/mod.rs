//! Games that need no account and no server: two people at one device, one against a house bot, or
//! two house bots.

mod demo;
mod local_match;

use kob_protocol::{ErrorCode, House, Player};
use kob_rules::{Budget, PerSeat, Seat, Seed, WallCount};

pub use self::demo::DemoGames;
use self::local_match::LocalMatch;
use super::{
    browser::random_bits,
    canvas::{Board, Playhead},
    components::{ErrorNote, PlayerCard, ResultNote},
    prelude::*,
    steering::{DirectionPad, Keys, SteeringHint, steer},
    workers::Workers,
};

/// One game after another. Red is the house bot or, without one, a second person.
#[component]
pub fn LocalGames(house: Option<House>, walls: WallCount) -> impl IntoView {
    let seed = RwSignal::new(None);
    let new_map = move || seed.set(Some(Seed::from_bits(random_bits())));
    // In an effect, since only the browser has the random numbers.
    Effect::new(new_map);
    move || seed.get().map(|seed| view! { <LocalGame house walls seed on_again=new_map /> })
}

#[component]
fn LocalGame(
    house: Option<House>,
    walls: WallCount,
    seed: Seed,
    #[prop(into)] on_again: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let local_match = LocalMatch::new(seed, walls, Budget::STANDARD);
    let record = local_match.record;
    let turns = Memo::new(move |_| record.read().steps.len());
    let is_broken =
        house.map(|house| local_match.seat_bot(Seat::B, house, Workers::new(), true.into()));
    let by_hand = |seat, keys| {
        let steering = steer(keys, local_match.steering_mode(seat), move |direction| {
            local_match.choose(seat, direction)
        });
        view! { <DirectionPad steering seat /> }
    };
    let pads = match house {
        Some(_) => vec![by_hand(Seat::A, Keys::Either)],
        None => vec![by_hand(Seat::A, Keys::Letters), by_hand(Seat::B, Keys::Arrows)],
    };

    let player = untrack(|| t_string!(i18n, site.player));
    let named = |name: &str| Player { nickname: Some(name.to_owned()), ..Player::default() };
    let user = Viewer::get().user.get_untracked();
    let players = match house {
        Some(house) => {
            let you = Player {
                user: user.as_ref().map(|user| user.id),
                nickname: user.map(|user| user.nickname),
                ..Player::default()
            };
            PerSeat::new(you, Player::house(house))
        }
        None => PerSeat::new(1, 2).map(|number| named(&format!("{player} {number}"))),
    };
    let cards = Seat::BOTH.map(|seat| {
        let player = players[seat].clone();
        let is_ready = move || house.is_none() && local_match.has_chosen(seat);
        view! {
            <PlayerCard seat player is_you={house.is_some() && seat == Seat::A}>
                <span class="ready" class:invisible=move || !is_ready()>{t!(i18n, play.ready)}</span>
            </PlayerCard>
        }
    });
    let end = Memo::new(move |_| {
        record.with(|record| record.reason.map(|reason| (record.loser, reason)))
    });
    let status = move || match end.get() {
        Some((loser, reason)) => {
            view! { <ResultNote loser reason=Some(reason) seat=house.map(|_| Seat::A) /> }
                .into_any()
        }
        None => view! {
            <div class="clock">{move || t_string!(i18n, play.turn, turn = turns.get() + 1)}</div>
            <p class="prompt"><SteeringHint for_two=house.is_none() /></p>
        }
        .into_any(),
    };

    view! {
        <div class="game steered" data-turn=move || turns.get() + 1>
            <Board record playhead=Playhead::following(turns) />
            <aside>
                {cards}
                <p class="game-kind">{t!(i18n, play.in_browser)}</p>
                <Show when=move || is_broken.is_some_and(|is_broken| is_broken.get())>
                    <ErrorNote code=ErrorCode::Offline />
                </Show>
                {status}
                <div class="pads">{pads}</div>
                <div class="actions">
                    <button class="btn" class=("btn-primary", move || end.get().is_some()) class=("btn-light", move || end.get().is_none()) on:click=move |_| on_again.run(())>
                        {t!(i18n, play.again)}
                    </button>
                    <a class="btn btn-light" href="/play">{t!(i18n, site.back)}</a>
                </div>
            </aside>
        </div>
    }
}
