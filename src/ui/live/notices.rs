use kob_protocol::{ErrorCode, FromClient, LobbyState, RematchState, WaitingOn};

use leptos_router::hooks::use_location;

use super::{Live, state::Notice};
use crate::ui::{components::ErrorNote, prelude::*};

/// A lost connection, and the server's last refusal.
#[component]
pub fn ConnectionNotes() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let notice = live.select(|state| state.notice);
    let notice = move || {
        Some(match notice.get()? {
            Notice::Error(code) => view! { <ErrorNote code /> }.into_any(),
            Notice::Aborted => {
                view! { <p class="alert alert-warning" role="alert">{t!(i18n, play.aborted)}</p> }
                    .into_any()
            }
            Notice::OfferWithdrawn => {
                view! { <p class="alert alert-warning" role="alert">{t!(i18n, play.rematch_withdrawn)}</p> }
                    .into_any()
            }
        })
    };
    on_cleanup(move || _ = live.state.try_update(|state| state.notice = None));
    view! {
        <Show when=move || { live.failures.get() > 0 }>
            <p class="alert alert-warning reconnecting" role="alert">{t!(i18n, play.reconnecting)}</p>
        </Show>
        {notice}
    }
}

/// The viewer's state in one line, for a page that does not show it.
#[component]
pub fn LobbyBanner() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let lobby = live.select(|state| state.lobby.clone());
    let has_missed =
        live.select(|state| state.notice == Some(Notice::Error(ErrorCode::MissedGame)));
    let path = use_location().pathname;
    let is_about_to_sign_in = move || {
        !live.viewer.is_signed_in() && ["/login", "/register"].contains(&path.read().as_str())
    };
    move || {
        let lobby = lobby.get();
        let text = match &lobby {
            _ if has_missed.get() => t_string!(i18n, play.banner_missed),
            LobbyState::Queued { .. } => t_string!(i18n, play.searching),
            LobbyState::OfferingLink { .. } => t_string!(i18n, play.banner_link),
            LobbyState::Waiting { on: Some(WaitingOn::You), .. } => {
                t_string!(i18n, play.banner_ready)
            }
            LobbyState::Waiting { .. } => t_string!(i18n, play.banner_waiting),
            LobbyState::Playing { .. } => t_string!(i18n, play.back_to_game),
            LobbyState::AtResult { rematch: RematchState::Offered, .. } => {
                t_string!(i18n, play.banner_offered)
            }
            LobbyState::AtResult { rematch: RematchState::Offering, .. } => {
                t_string!(i18n, play.banner_offering)
            }
            LobbyState::Idle | LobbyState::AtResult { .. } => return None,
        };
        let may_cancel = lobby.awaits_a_game() || lobby.rematch() == RematchState::Offering;
        let cancel = move |_| live.send(FromClient::LeaveQueue);
        Some(view! {
            <p class="alert alert-primary lobby-banner" role="status">
                <span>
                    <a href="/play">{text}</a>
                    <Show when=is_about_to_sign_in><br />{t!(i18n, play.guest_leaves)}</Show>
                </span>
                {may_cancel.then(|| view! { <button class="btn btn-light btn-sm" on:click=cancel>{t!(i18n, site.cancel)}</button> })}
            </p>
        })
    }
}
