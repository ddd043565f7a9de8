use kob_protocol::{ChallengeId, ChallengeView, FromClient};
use leptos::task::spawn_local;
use leptos_router::hooks::use_params_map;

use super::play::{MyGameOr, OwnBotSelect, Waiting};
use crate::{
    api::account::admit_guest,
    ui::{
        components::{ErrorNote, PlayerName},
        live::{ConnectionNotes, Live, LobbyStatus},
        prelude::*,
    },
};

/// Where a challenge link leads. The game is played on this page too, so a guest can reload it.
#[component]
pub fn ChallengePage() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let parameters = use_params_map();
    let id = Memo::new(move |_| ChallengeId(parameters.read().get("id").unwrap_or_default()));
    let refusal = RwSignal::new(None);
    Effect::new(move || {
        let id = id.get();
        live.state.write().dismiss_my_finished_game();
        spawn_local(async move {
            match admit_guest(id).await {
                Ok(()) => live.connect(),
                Err(error) => _ = refusal.try_set(Some(error.code)),
            }
        });
    });
    let is_connected = live.select(|state| state.is_connected);
    Effect::new(move || {
        if is_connected.get() {
            live.send(FromClient::ViewChallenge { challenge: id.get() });
        }
    });

    let is_waiting = live.select(|state| {
        matches!(state.lobby, LobbyStatus::Waiting(_) | LobbyStatus::Challenging(_))
    });
    let invitation = live
        .select(move |state| state.invitation.clone().filter(|view| view.challenge == id.get()));
    let offer = move || invitation.get().map(|challenge| view! { <Invitation challenge /> });
    view! {
        <Title text=t!(i18n, play.challenge) />
        <MyGameOr>
            <section class="panel narrow">
                <h1>{t!(i18n, play.challenge)}</h1>
                {move || refusal.get().map(|code| view! { <ErrorNote code /> })}
                <ConnectionNotes />
                {offer}
                <Show when=move || is_waiting.get()><Waiting /></Show>
            </section>
        </MyGameOr>
    }
}

#[component]
fn Invitation(challenge: ChallengeView) -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let viewer = Viewer::get();
    let ChallengeView { challenge, from, walls, .. } = challenge;
    let bot = live.fielded;
    let may_accept =
        live.select(|state| state.is_connected && !matches!(state.lobby, LobbyStatus::Waiting(_)));
    let accept = move |_| {
        live.send(FromClient::Accept {
            challenge: challenge.clone(),
            bot: bot.get_untracked().filter(|_| viewer.is_signed_in()),
        })
    };
    view! {
        <p><PlayerName player=from /></p>
        <p>{move || t_string!(i18n, play.invited, walls = walls.get())}</p>
        <Show when=move || viewer.is_signed_in()><OwnBotSelect bot /></Show>
        <button class="btn btn-primary" disabled=move || !may_accept.get() on:click=accept>{t!(i18n, play.accept)}</button>
    }
}
