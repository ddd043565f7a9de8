use kob_protocol::House;
use kob_rules::WallCount;
use leptos_router::hooks::use_query_map;

use super::NotFoundPage;
use crate::ui::{components::path_id, local::LocalGames, prelude::*};

fn walls_in_query() -> Memo<WallCount> {
    let query = use_query_map();
    let asked = move || {
        let count: u8 = query.read().get_str("walls")?.parse().ok()?;
        WallCount::try_from(count).ok()
    };
    Memo::new(move |_| asked().unwrap_or_default())
}

#[component]
pub fn TwoPlayersPage() -> impl IntoView {
    let i18n = use_i18n();
    let walls = walls_in_query();
    view! {
        <Title text=t!(i18n, play.two_players) />
        <h1 class="visually-hidden">{t!(i18n, play.two_players)}</h1>
        {move || view! { <LocalGames house=None walls=walls.get() /> }}
    }
}

#[component]
pub fn HouseGamePage() -> impl IntoView {
    let i18n = use_i18n();
    let house = path_id::<House>("name");
    let walls = walls_in_query();
    move || match house.get() {
        Ok(house) => view! {
            <Title text=house.name() />
            <h1 class="visually-hidden">{t!(i18n, play.house_bots)}</h1>
            <LocalGames house=Some(house) walls=walls.get() />
        }
        .into_any(),
        Err(_) => view! { <NotFoundPage /> }.into_any(),
    }
}
