use kob_protocol::{ChallengeId, FromClient, House, LobbyState, Opponent, PlaceInLine, WaitingOn};
use kob_rules::WallCount;

use crate::ui::{
    components::CopyLink,
    live::{Live, QueueProgress},
    prelude::*,
};

/// What the viewer is waiting for, and a way to stop.
#[component]
pub fn Waiting(#[prop(optional, into)] on_cancel: Option<Callback<()>>) -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let lobby = live.select(|state| state.lobby.clone());
    let details = move || match lobby.get() {
        LobbyState::Idle | LobbyState::AtResult { .. } => ().into_any(),
        LobbyState::Queued { .. } => view! { <Queued /> }.into_any(),
        LobbyState::OfferingLink { challenge, .. } => {
            view! { <ChallengeLink id=challenge /> }.into_any()
        }
        LobbyState::Waiting { on: Some(WaitingOn::Runner), .. } => view! { <InLine /> }.into_any(),
        LobbyState::Waiting { on: Some(WaitingOn::Opponent), challenge } => {
            let text = match challenge {
                Some(_) => t_string!(i18n, play.sender_away),
                None => t_string!(i18n, play.opponent_away),
            };
            view! { <p role="status">{text}</p> }.into_any()
        }
        LobbyState::Waiting { .. } | LobbyState::Playing { .. } => {
            view! { <p role="status"><span class="spinner"></span>{t!(i18n, play.starting)}</p> }
                .into_any()
        }
    };
    let is_offline = live.select(|state| !state.is_connected);
    let cancel = move |_| {
        live.send(FromClient::LeaveQueue);
        if let Some(on_cancel) = on_cancel {
            on_cancel.run(());
        }
    };
    view! {
        {details}
        <button class="btn btn-light" disabled=is_offline on:click=cancel>{t!(i18n, site.cancel)}</button>
    }
}

#[component]
fn InLine() -> impl IntoView {
    let i18n = use_i18n();
    let line = Live::get().select(|state| state.line);
    let text = move || {
        let PlaceInLine { place, estimate_ms } = line.get()?;
        Some(match estimate_ms.map(|ms| ms.div_ceil(5_000) * 5) {
            None => t_string!(i18n, play.runner_full).to_owned(),
            Some(seconds @ ..120) => t_string!(i18n, play.in_line_seconds, place, seconds),
            Some(seconds) => {
                t_string!(i18n, play.in_line_minutes, place, minutes = seconds.div_ceil(60))
            }
        })
    };
    view! {
        <h2><span class="spinner"></span>{t!(i18n, play.in_line)}</h2>
        <p role="status">{text}</p>
    }
}

#[component]
fn Queued() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let viewer = Viewer::get();
    let progress = move || {
        let QueueProgress { waited_ms, range } = live.state.read().queue;
        let rating = i64::from(viewer.user.get()?.rating);
        let reach = i64::from(range);
        let time = format!("{}:{:02}", waited_ms / 60_000, waited_ms / 1000 % 60);
        Some(t_string!(
            i18n,
            play.queued,
            time,
            low = (rating - reach).max(0),
            high = rating + reach
        ))
    };
    let house_bots = House::ALL.map(|house| {
        let play = move |_| {
            live.send(FromClient::Play {
                opponent: Opponent::House(house),
                bot: live.choices.bot.get(),
                walls: WallCount::STANDARD,
            })
        };
        view! { <button class="btn btn-light btn-sm" on:click=play>{house.name()}</button> }
    });
    view! {
        <h2><span class="spinner"></span>{t!(i18n, play.searching)}</h2>
        <p class="queue-progress">{progress}</p>
        <p class="mb-2">{t!(i18n, play.house_instead)}</p>
        <div class="actions mb-3">{house_bots}</div>
    }
}

#[component]
fn ChallengeLink(id: ChallengeId) -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <h2>{t!(i18n, play.send_link)}</h2>
        <p>{t!(i18n, play.send_link_about)}</p>
        <CopyLink path=format!("/challenge/{}", id.0) />
    }
}
