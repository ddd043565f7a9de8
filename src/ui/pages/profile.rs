use kob_protocol::{GameKind, Profile, RankedPlayer, UserId};

use crate::{
    api::{games::list_games, rankings::get_profile},
    ui::{
        components::{
            Avatar, GameTable, LocalTime, RatingChart, StandingFacts, loaded, page_number, path_id,
        },
        prelude::*,
    },
};

#[component]
pub fn ProfilePage() -> impl IntoView {
    let id = path_id::<UserId>("id");
    let page = page_number("page");
    let profile = Resource::new(
        move || (id.get(), page.get()),
        |(id, page)| async move {
            let profile = get_profile(id?).await?;
            let games = list_games(
                page,
                Some(profile.player.id),
                None,
                None,
                false,
                Some(GameKind::Live),
                None,
            );
            Ok((profile, games.await?))
        },
    );
    let i18n = use_i18n();
    loaded(profile, move |(profile, games)| {
        view! {
            <Summary profile />
            <section class="panel">
                <h2>{t!(i18n, ladder.recent_games)}</h2>
                <GameTable games />
            </section>
        }
    })
}

#[component]
fn Summary(profile: Profile) -> impl IntoView {
    let i18n = use_i18n();
    let Profile { player: RankedPlayer { id, nickname, standing }, joined_at, chart, bots } =
        profile;
    let is_me = Viewer::get().id.get_untracked() == Some(id);
    let bots = (!bots.is_empty()).then(|| view! {
        <p class="actions mb-0">
            {t!(i18n, ladder.on_the_ladder)}
            {bots.into_iter().map(|bot| view! { <a class="btn btn-light btn-sm" href=format!("/bots/{}", bot.id)>{bot.title}</a> }).collect_view()}
        </p>
    });
    view! {
        <Title text=nickname.clone() />
        <header class="page-head">
            <div class="portrait">
                <Avatar user=Some(id) />
                <div>
                    <h1>{nickname}</h1>
                    <span class="prompt">{t!(i18n, ladder.joined)}" "<LocalTime at=joined_at /></span>
                </div>
            </div>
            {is_me.then(|| view! { <a class="btn btn-light" href="/settings">{t!(i18n, site.settings)}</a> })}
        </header>
        <section class="panel">
            <StandingFacts standing />
            <RatingChart points=chart />
            {bots}
        </section>
    }
}
