//! The admin page.

mod disk;
mod registration;
mod users;

use kob_protocol::Overview;

use self::{
    disk::{Backups, SpaceByUser},
    registration::RegistrationPanel,
    users::Users,
};
use crate::{
    api::admin::get_overview,
    ui::{
        browser::poll,
        components::{LiveGames, loaded},
        prelude::*,
    },
};

const REFRESH_MS: u32 = 2000;

#[component]
pub fn AdminPage() -> impl IntoView {
    let i18n = use_i18n();
    let page = move |overview: Overview| {
        let saved = overview.registration.clone();
        let is_fixed = overview.registration_is_fixed;
        let latest = kept_up_to_date(overview);
        let backups = Memo::new(move |_| latest.read().backups.clone());
        view! {
            <header class="page-head"><h1>{t!(i18n, admin.title)}</h1></header>
            <ServerLoad latest />
            <RegistrationPanel saved is_fixed />
            <Users />
            <Backups status=backups />
            <SpaceByUser />
            <LiveGames />
        }
    };
    view! {
        <Title text=t!(i18n, admin.title) />
        {loaded(Resource::new(|| (), |()| get_overview()), page)}
    }
}

fn kept_up_to_date(overview: Overview) -> RwSignal<Overview> {
    let latest = RwSignal::new(overview);
    poll(
        REFRESH_MS,
        || true,
        move || async move {
            if let Ok(overview) = get_overview().await {
                latest.set(overview);
            }
        },
    );
    latest
}

#[component]
fn ServerLoad(latest: RwSignal<Overview>) -> impl IntoView {
    let i18n = use_i18n();
    let facts = move || {
        let Overview { activity, backlog, runner_cores, .. } = latest.get();
        [
            (t_string!(i18n, admin.sockets), activity.sockets),
            (t_string!(i18n, admin.live_games), activity.live_games),
            (t_string!(i18n, admin.queued_players), activity.queued_players),
            (t_string!(i18n, admin.waiting_games), activity.waiting_games),
            (t_string!(i18n, admin.runner_cores), runner_cores),
            (t_string!(i18n, admin.running_turns), activity.running_turns),
            (t_string!(i18n, admin.waiting_turns), activity.waiting_turns),
            (t_string!(i18n, admin.unsettled_bots), backlog.unsettled_bots),
            (t_string!(i18n, admin.tournament_games), backlog.tournament_games),
        ]
        .map(|(name, value)| view! { <div><dt>{name}</dt><dd>{value}</dd></div> })
    };
    view! {
        <section class="panel">
            <h2>{t!(i18n, admin.now)}</h2>
            <dl class="facts load">{facts}</dl>
        </section>
    }
}
