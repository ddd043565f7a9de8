//! The selects that set up a game.

use kob_protocol::{BotId, BotKind, FieldedBot, House, Opponent};
use kob_rules::WallCount;
use leptos::html;

use crate::{
    api::{Reply, bots::playable_bots, sharing::list_partners},
    ui::{
        components::{loaded, title_with_kind},
        prelude::*,
    },
};

/// A select that follows `value`, and reports a choice: also one that was made before hydration. If
/// `value` is not among the options, as when a bot has been deleted, the first is chosen.
#[component]
fn LabelledSelect(
    #[prop(into)] label: Signal<&'static str>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_select: Callback<(String,)>,
    children: Children,
) -> impl IntoView {
    let select = NodeRef::<html::Select>::new();
    let report = move || {
        if let Some(select) = select.get_untracked() {
            on_select.run((select.value(),));
        }
    };
    Effect::new(move |last_run: Option<Option<()>>| {
        let (select, value) = (select.get()?, value.get());
        let is_first_run = last_run.flatten().is_none();
        let chosen_early = select.query_selector("option:checked:not([selected])").ok().flatten();
        if !is_first_run || chosen_early.is_none() {
            select.set_value(&value);
            select.set_selected_index(select.selected_index().max(0));
        }
        if select.value() != value {
            report();
        }
        Some(())
    });
    view! {
        <label>
            <span>{label}</span>
            <select class="form-select" node_ref=select on:change=move |_| report()>{children()}</select>
        </label>
    }
}

fn bot_options(bots: Vec<FieldedBot>, chosen: Option<BotId>) -> impl IntoView {
    let i18n = use_i18n();
    let option = |bot: FieldedBot| view! { <option value=bot.id.0 selected={chosen == Some(bot.id)}>{title_with_kind(i18n, &bot.title, bot.kind)}</option> };
    bots.into_iter().map(option).collect_view()
}

/// Steering by hand, or one of the viewer's bots.
#[component]
pub fn OwnBotSelect(bot: RwSignal<Option<BotId>>) -> impl IntoView {
    let i18n = use_i18n();
    loaded(Resource::new(|| (), |()| playable_bots()), move |bots| {
        let value = Signal::derive(move || bot.get().map(|id| id.to_string()).unwrap_or_default());
        view! {
            <LabelledSelect label=Signal::derive(t!(i18n, play.who_steers)) value on_select=move |id: String| bot.set(id.parse().ok())>
                <option value="" selected=bot.get_untracked().is_none()>{t!(i18n, play.steer_myself)}</option>
                {bot_options(bots, bot.get_untracked())}
            </LabelledSelect>
        }
    })
}

#[component]
pub fn OpponentSelect(opponent: RwSignal<Opponent>) -> impl IntoView {
    let i18n = use_i18n();
    let choose = move |value: String| {
        if let Ok(chosen) = value.parse() {
            opponent.set(chosen);
        }
    };
    loaded(Resource::new(|| (), |()| own_and_others_bots()), move |(bots, mut others)| {
        let chosen = opponent.get_untracked();
        let chosen_bot = if let Opponent::Bot(id) = chosen { Some(id) } else { None };
        // Only the first page of other users' bots is listed, and a link may name any of them.
        let unlisted = chosen_bot.filter(|&id| bots.iter().chain(&others).all(|bot| bot.id != id));
        others.extend(unlisted.map(|id| FieldedBot {
            id,
            title: t_string!(i18n, workshop.bot_number, id),
            version: 0,
            kind: BotKind::Rhai,
        }));
        let house = House::ALL.map(|house| view! {
            <option value=house.to_string() selected={chosen == Opponent::House(house)}>{house.name()}</option>
        });
        view! {
            <LabelledSelect label=Signal::derive(t!(i18n, play.opponent)) value=Signal::derive(move || opponent.get().to_string()) on_select=choose>
                <optgroup label=t!(i18n, play.house_bots)>{house}</optgroup>
                {(!bots.is_empty()).then(|| view! {
                    <optgroup label=t!(i18n, bots.mine)>{bot_options(bots, chosen_bot)}</optgroup>
                })}
                {(!others.is_empty()).then(|| view! {
                    <optgroup label=t!(i18n, bots.of_others)>{bot_options(others, chosen_bot)}</optgroup>
                })}
            </LabelledSelect>
        }
    })
}

async fn own_and_others_bots() -> Reply<(Vec<FieldedBot>, Vec<FieldedBot>)> {
    let mut partners = list_partners(String::new(), None).await?.items;
    partners.retain(|bot| bot.kind != BotKind::Remote || bot.online);
    let others = partners.into_iter().map(|bot| FieldedBot {
        id: bot.id,
        title: format!("{} / {}", bot.nickname, bot.title),
        version: bot.version,
        kind: bot.kind,
    });
    Ok((playable_bots().await?, others.collect()))
}

#[component]
pub fn WallSelect(walls: RwSignal<WallCount>) -> impl IntoView {
    let i18n = use_i18n();
    let choose = move |count: String| {
        let count = count.parse::<u8>().ok().and_then(|count| WallCount::try_from(count).ok());
        walls.set(count.unwrap_or_default());
    };
    let chosen = walls.get_untracked();
    view! {
        <LabelledSelect label=Signal::derive(t!(i18n, play.walls)) value=Signal::derive(move || walls.get().get().to_string()) on_select=choose>
            {WallCount::all().map(|count| view! { <option selected={count == chosen}>{count.get()}</option> }).collect_view()}
        </LabelledSelect>
    }
}
