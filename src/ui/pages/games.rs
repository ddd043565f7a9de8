use kob_protocol::House;
use leptos_router::{components::Form, hooks::use_query_map};

use crate::{
    api::{bots::playable_bots, games::list_games},
    ui::{
        components::{GameTable, LiveGames, loaded, page_number, url_hides_result},
        prelude::*,
    },
};

#[component]
pub fn GamesPage() -> impl IntoView {
    let i18n = use_i18n();
    let page = page_number("page");
    let query = use_query_map();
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
    let hides_result = url_hides_result();
    let toggle_results = move || {
        let mut query = query.get();
        if query.remove("result").is_none() {
            query.insert("result", "hide".to_owned());
        }
        format!("/games{}", query.to_query_string())
    };
    view! {
        <Title text=t!(i18n, site.games) />
        <header class="page-head">
            <h1>{t!(i18n, site.games)}</h1>
            <div class="actions">
                <a class="btn btn-light" href=toggle_results>{move || if hides_result.get() { t_string!(i18n, play.show_results) } else { t_string!(i18n, play.hide_results) }}</a>
                <a class="btn btn-light" href="/screen">{t!(i18n, show.corridor)}</a>
                <a class="btn btn-light" href="/games/open">{t!(i18n, play.open_record)}</a>
            </div>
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
fn Filters(is_filtered: Signal<bool>) -> impl IntoView {
    let i18n = use_i18n();
    let query = use_query_map();
    let own_bots = Resource::new(|| (), |()| async { playable_bots().await.unwrap_or_default() });
    let option = move |field, value: String, label: String| {
        let selected = query.read().get_str(field).unwrap_or_default() == value;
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
                    {option("bot", String::new(), t_string!(i18n, play.any_bot).to_owned())}
                    {own.chain(house).collect_view()}
                </select>
            </label>
            <label>
                {t!(i18n, ladder.kind)}
                <select class="form-select" name="kind">{kinds}</select>
            </label>
        })
    };
    // Once a field has been edited it ignores its attributes, so Back and "Show all" must reset it.
    let submit = NodeRef::<leptos::html::Button>::new();
    let reset = move || {
        if let Some(form) = submit.try_get_untracked().flatten().and_then(|button| button.form()) {
            form.reset();
        }
    };
    Effect::watch(move || query.get(), move |_, _, _| request_animation_frame(reset), false);
    view! {
        <Form action="/games" attr:class="filters">
            <Transition>{fields}</Transition>
            {move || query.read().get("result").map(|value| view! { <input type="hidden" name="result" value=value /> })}
            <button class="btn btn-light" node_ref=submit>{t!(i18n, play.filter)}</button>
            <Show when=move || is_filtered.get()>
                <a class="btn btn-link" href="/games">{t!(i18n, play.show_all)}</a>
            </Show>
        </Form>
    }
}
