use kob_protocol::{FromClient, LobbyState};

use super::{
    OwnBotSelect, Waiting,
    selects::{OpponentSelect, WallSelect},
};
use crate::ui::{
    components::Avatar,
    live::{Choices, ConnectionNotes, Live},
    prelude::*,
};

#[component]
pub fn Lobby() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let viewer = Viewer::get();
    let bot = live.choices.bot;
    let is_idle =
        live.select(|state| matches!(state.lobby, LobbyState::Idle | LobbyState::AtResult { .. }));
    // An aborted game has no board to show after a load.
    let was_aborted =
        live.select(|state| matches!(state.lobby, LobbyState::AtResult { aborted: true, .. }));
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
        <Show when=move || was_aborted.get()>
            <p class="alert alert-warning" role="alert">{t!(i18n, play.aborted)}</p>
        </Show>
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
            <Practice />
            <Friend />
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
fn Practice() -> impl IntoView {
    let i18n = use_i18n();
    let Choices { bot, opponent, practice_walls: walls, .. } = Live::get().choices;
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
fn Friend() -> impl IntoView {
    let i18n = use_i18n();
    let Choices { bot, link_walls: walls, .. } = Live::get().choices;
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
