use gloo_timers::callback::Interval;
use leptos_router::{components::Form, hooks::use_query_map};

use crate::{
    api::{
        bots::playable_bots,
        games::{list_games, live_games},
    },
    protocol::{House, Listing, LiveGame},
    ui::{
        browser::Held,
        components::{GameTable, Pager, PlayerCells, loaded, page_number},
        prelude::*,
    },
};

const LIVE_REFRESH_MS: u32 = 3000;

#[component]
pub fn GamesPage() -> impl IntoView {
    let (i18n, page, query) = (use_i18n(), page_number("page"), use_query_map());
    let filter = move |name| query.read().get(name).filter(|value| !value.trim().is_empty());
    let asked = Memo::new(move |_| {
        (
            page.get(),
            filter("player").and_then(|id| id.parse().ok()),
            filter("username"),
            filter("bot"),
            filter("kind").and_then(|kind| serde_json::from_value(kind.into()).ok()),
            filter("pairing"),
        )
    });
    let games = Resource::new(
        move || asked.get(),
        |(page, player, name, bot, kind, pairing)| {
            list_games(page, player, name, bot, false, kind, pairing)
        },
    );
    let is_filtered = Signal::derive(move || {
        ["player", "username", "bot", "kind", "pairing"]
            .into_iter()
            .any(|name| filter(name).is_some())
    });
    view! {
        <Title text=move || t_string!(i18n, site.games) />
        <header class="page-head">
            <h1>{t!(i18n, site.games)}</h1>
            <a class="btn btn-light" href="/games/open">{t!(i18n, play.open_record)}</a>
        </header>
        <LiveGames />
        <section class="panel">
            <h2>{t!(i18n, play.finished)}</h2>
            <Filters is_filtered />
            {loaded(games, |games| view! { <GameTable games /> })}
        </section>
    }
}

#[component]
fn LiveGames() -> impl IntoView {
    let (i18n, page) = (use_i18n(), page_number("live"));
    let games = Resource::new(move || page.get(), live_games);
    let timer = Held::new();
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
        0 => view! { <p class="mb-0 text-body-secondary">{t!(i18n, play.no_live_games)}</p> }.into_any(),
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

#[component]
fn Filters(is_filtered: Signal<bool>) -> impl IntoView {
    let (i18n, query) = (use_i18n(), use_query_map());
    let own_bots = Resource::new(|| (), |()| async { playable_bots().await.unwrap_or_default() });
    let option = move |field, value: String, label: String| {
        let selected = query.read().get_str(field) == Some(&value);
        view! { <option value=value selected=selected>{label}</option> }
    };
    let fields = move || {
        let own =
            own_bots.get()?.into_iter().map(|bot| option("bot", bot.id.to_string(), bot.title));
        let house = House::ALL.map(|house| option("bot", house.to_string(), house.to_string()));
        let kinds = [
            ("", t_string!(i18n, play.any_bot)),
            ("live", t_string!(i18n, ladder.live_games)),
            ("ladder", t_string!(i18n, ladder.ladder)),
            ("tournament", t_string!(i18n, tournament.one)),
        ];
        let kinds = kinds.map(|(value, label)| option("kind", value.to_owned(), label.to_owned()));
        Some(view! {
            <label>
                {t!(i18n, site.player)}
                <input class="form-control" name="username" value=query.read().get("username") />
            </label>
            <label>
                {t!(i18n, play.bot)}
                <select class="form-select" name="bot">
                    <option value="">{t!(i18n, play.any_bot)}</option>
                    {own.chain(house).collect_view()}
                </select>
            </label>
            <label>
                {t!(i18n, ladder.kind)}
                <select class="form-select" name="kind">{kinds}</select>
            </label>
        })
    };
    view! {
        <Form action="/games" attr:class="filters">
            <Transition>{fields}</Transition>
            <button class="btn btn-light">{t!(i18n, play.filter)}</button>
            <Show when=move || is_filtered.get()>
                <a class="btn btn-link" href="/games">{t!(i18n, play.show_all)}</a>
            </Show>
        </Form>
    }
}
