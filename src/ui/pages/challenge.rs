use kob_protocol::{ChallengeId, ChallengeView, FromClient, LobbyState};
use leptos::task::spawn_local;
use leptos_router::hooks::use_params_map;

use super::play::{MyGameOr, OwnBotSelect, Waiting};
use crate::{
    api::account::admit_guest,
    ui::{
        browser::use_go_to,
        components::{ErrorNote, PlayerName},
        live::{ConnectionNotes, Live},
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
    let viewer = Viewer::get();
    let refusal = RwSignal::new(None);
    Effect::new(move || {
        let id = id.get();
        spawn_local(async move {
            match admit_guest(id).await {
                Ok(()) => connect_as_admitted(live, viewer),
                Err(error) => _ = refusal.try_set(Some(error.code)),
            }
        });
    });
    // They sent this link, or have accepted it.
    let is_theirs = live.select(move |state| state.lobby.challenge() == Some(&id.read()));
    let needs_the_offer = live.select(move |state| state.is_connected && !is_theirs.get());
    Effect::new(move || {
        if needs_the_offer.get() {
            live.send_quietly(&FromClient::ViewChallenge { challenge: id.get() });
        }
    });

    let is_waiting = live.select(move |state| {
        is_theirs.get() && !matches!(state.lobby, LobbyState::AtResult { .. })
    });
    let was_aborted = live.select(move |state| {
        is_theirs.get() && matches!(state.lobby, LobbyState::AtResult { aborted: true, .. })
    });
    let invitation = live.select(move |state| {
        state.invitation.clone().filter(|view| view.challenge == id.get() && !is_theirs.get())
    });
    let offer = move || invitation.get().map(|challenge| view! { <Invitation challenge /> });
    // Someone with a socket hears over it whether the link is still of use to them.
    let refusal =
        move || refusal.get().filter(|_| !viewer.is_signed_in() && !viewer.is_guest.get());
    let go_to = use_go_to();
    let on_cancel = Callback::new(move |()| {
        if viewer.id.get_untracked().is_some() {
            go_to("/play");
        }
    });
    let leave_result = move |_| {
        if !live.state.read_untracked().lobby.awaits_a_game() {
            live.move_on();
        }
    };
    let is_dead_end = move || !is_waiting.get() && invitation.read().is_none();
    view! {
        <Title text=t!(i18n, play.challenge) />
        <MyGameOr from_link=id>
            <section class="panel narrow">
                <h1>{t!(i18n, play.challenge)}</h1>
                {move || refusal().map(|code| view! { <ErrorNote code /> })}
                <ConnectionNotes />
                <Show when=move || was_aborted.get()>
                    <p class="alert alert-warning" role="alert">{t!(i18n, play.aborted)}</p>
                </Show>
                {offer}
                <Show when=move || is_waiting.get()><Waiting on_cancel /></Show>
                <Show when=is_dead_end><a href="/play" on:click=leave_result>{t!(i18n, play.other_games)}</a></Show>
            </section>
        </MyGameOr>
    }
}

/// A socket from before the guest's cookie was set speaks for someone else.
fn connect_as_admitted(live: Live, viewer: Viewer) {
    if viewer.id.get_untracked().is_none() && !viewer.is_guest.get_untracked() {
        viewer.is_guest.set(true);
        live.close();
    }
    live.connect();
}

#[component]
fn Invitation(challenge: ChallengeView) -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let viewer = Viewer::get();
    let ChallengeView { challenge, from, walls, .. } = challenge;
    let bot = live.choices.bot;
    let may_accept = live.select(|state| state.is_connected);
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
