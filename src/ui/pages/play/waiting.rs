use kob_protocol::{ChallengeId, FromClient, House, Opponent, WaitingOn};
use kob_rules::WallCount;

use crate::ui::{
    components::CopyLink,
    live::{Live, LobbyStatus},
    prelude::*,
};

/// What the viewer is waiting for, and a way to stop.
#[component]
pub fn Waiting() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    // The queue's figures change every second, and must not rebuild its buttons.
    let lobby = live.select(|state| match &state.lobby {
        LobbyStatus::Queued { .. } => LobbyStatus::Queued { waited_ms: 0, range: 0 },
        other => other.clone(),
    });
    let details = move || match lobby.get() {
        LobbyStatus::Idle => ().into_any(),
        LobbyStatus::Queued { .. } => view! { <Queued /> }.into_any(),
        LobbyStatus::Waiting(WaitingOn::Runner) => {
            view! { <p role="status">{t!(i18n, play.runner_full)}</p> }.into_any()
        }
        LobbyStatus::Waiting(WaitingOn::Opponent) => {
            view! { <p role="status">{t!(i18n, play.sender_away)}</p> }.into_any()
        }
        LobbyStatus::Challenging(view) => view! { <ChallengeLink id=view.challenge /> }.into_any(),
    };
    view! {
        {details}
        <button class="btn btn-light" on:click=move |_| live.send(FromClient::LeaveQueue)>{t!(i18n, site.cancel)}</button>
    }
}

#[component]
fn Queued() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let viewer = Viewer::get();
    let progress = move || {
        let LobbyStatus::Queued { waited_ms, range } = live.state.read().lobby else { return None };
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
                bot: live.fielded.get(),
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
