use kob_protocol::{BotId, FromClient, House, Opponent};
use kob_rules::WallCount;
use leptos_router::hooks::use_query_map;

use super::{
    OwnBotSelect, Waiting,
    selects::{OpponentSelect, WallSelect},
};
use crate::ui::{
    components::Avatar,
    live::{ConnectionNotes, Live, LobbyStatus},
    prelude::*,
};

#[component]
pub fn Lobby() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let viewer = Viewer::get();
    Effect::new(move || live.connect());
    let bot = live.fielded;
    let is_idle = live.select(|state| state.lobby == LobbyStatus::Idle);
    let you = move || {
        viewer.user.get().map(|user| {
            view! {
                <span class="player">
                    <Avatar user=Some(user.id) />
                    <span class="name">{user.nickname}</span>
                    <span class="rating">{user.rating}</span>
                </span>
            }
        })
    };

    view! {
        <h1 class="visually-hidden">{t!(i18n, site.play)}</h1>
        <ConnectionNotes />
        <section class="panel you-panel">
            {you}
            <fieldset disabled=move || !is_idle.get()><OwnBotSelect bot /></fieldset>
        </section>
        <Show when=move || !is_idle.get()>
            <section class="panel narrow"><Waiting /></section>
        </Show>
        <div class="lobby" class:d-none=move || !is_idle.get()>
            <section class="panel">
                <h2>{t!(i18n, play.find_opponent)}</h2>
                <p>{t!(i18n, play.find_opponent_about)}</p>
                <SendButton request=move || FromClient::Queue { bot: bot.get() }>{t!(i18n, play.start)}</SendButton>
            </section>
            <Practice bot />
            <Friend bot />
        </div>
    }
}

#[component]
fn SendButton(request: impl Fn() -> FromClient + 'static, children: Children) -> impl IntoView {
    let live = Live::get();
    let is_offline = live.select(|state| !state.is_connected);
    view! { <button class="btn btn-primary" disabled=is_offline on:click=move |_| live.send(request())>{children()}</button> }
}

#[component]
fn Practice(bot: RwSignal<Option<BotId>>) -> impl IntoView {
    let i18n = use_i18n();
    let asked = use_query_map()
        .read_untracked()
        .get_str("opponent")
        .and_then(|opponent| opponent.parse().ok());
    let opponent = RwSignal::new(asked.unwrap_or(Opponent::House(House::Flood)));
    let walls = RwSignal::new(WallCount::STANDARD);
    view! {
        <section class="panel practice">
            <h2>{t!(i18n, play.against_bot)}</h2>
            <p>{t!(i18n, play.against_bot_about)}</p>
            <OpponentSelect opponent />
            <WallSelect walls />
            <SendButton request=move || FromClient::Play { opponent: opponent.get(), bot: bot.get(), walls: walls.get() }>
                {t!(i18n, play.play_bot)}
            </SendButton>
        </section>
    }
}

#[component]
fn Friend(bot: RwSignal<Option<BotId>>) -> impl IntoView {
    let i18n = use_i18n();
    let walls = RwSignal::new(WallCount::STANDARD);
    view! {
        <section class="panel friend">
            <h2>{t!(i18n, play.against_friend)}</h2>
            <p>{t!(i18n, play.against_friend_about)}</p>
            <WallSelect walls />
            <div class="actions">
                <SendButton request=move || FromClient::Challenge { bot: bot.get(), walls: walls.get() }>{t!(i18n, play.make_link)}</SendButton>
                <a class="btn btn-light" href=move || format!("/play/local?walls={}", walls.get().get())>{t!(i18n, play.play_together)}</a>
            </div>
        </section>
    }
}
