use kob_protocol::House;
use kob_rules::WallCount;
use leptos_router::hooks::use_query_map;

use super::NotFoundPage;
use crate::ui::{components::path_id, local::LocalGames, prelude::*};

fn walls_in_query() -> Memo<WallCount> {
    let query = use_query_map();
    let asked = move || query.read().get_str("walls")?.parse::<u8>().ok()?.try_into().ok();
    Memo::new(move |_| asked().unwrap_or_default())
}

#[component]
pub fn TwoPlayersPage() -> impl IntoView {
    let (i18n, walls) = (use_i18n(), walls_in_query());
    view! {
        <Title text=t!(i18n, play.two_players) />
        <h1 class="visually-hidden">{t!(i18n, play.two_players)}</h1>
        {move || view! { <LocalGames house=None walls=walls.get() /> }}
    }
}

#[component]
pub fn HouseGamePage() -> impl IntoView {
    let (i18n, house, walls) = (use_i18n(), path_id::<House>("name"), walls_in_query());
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
