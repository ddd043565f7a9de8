use gloo_timers::callback::Interval;
use kob_protocol::{Listing, LiveGame};

use super::{Empty, Pager, PlayerCells, loaded, page_number};
use crate::{
    api::games::live_games,
    ui::{browser::Scoped, prelude::*},
};

const LIVE_REFRESH_MS: u32 = 3000;

#[component]
pub fn LiveGames() -> impl IntoView {
    let i18n = use_i18n();
    let page = page_number("live");
    let games = Resource::new(move || page.get(), live_games);
    let timer = Scoped::new();
    let refresh = move || {
        if !document().hidden() {
            games.refetch();
        }
    };
    Effect::new(move || timer.set(Interval::new(LIVE_REFRESH_MS, refresh)));

    let row = move |game: LiveGame| {
        view! {
            <tr>
                <PlayerCells players=game.players />
                <td>{move || if game.rated { t_string!(i18n, play.rated) } else { t_string!(i18n, play.unrated) }}</td>
                <td class="text-end"><a class="btn btn-primary btn-sm" href=format!("/games/{}", game.id)>{t!(i18n, play.watch)}</a></td>
            </tr>
        }
    };
    let list = move |games: Listing<LiveGame>| {
        match games.total {
        0 => view! { <Empty text=t!(i18n, play.no_live_games) /> }.into_any(),
        total => view! {
            <div class="table-responsive">
                <table class="table game-rows"><tbody>{games.items.into_iter().map(row).collect_view()}</tbody></table>
            </div>
            <Pager page=games.page total parameter="live" />
        }.into_any(),
    }
    };
    view! {
        <section class="panel live-games">
            <h2>{t!(i18n, play.live_now)}</h2>
            {loaded(games, list)}
        </section>
    }
}
