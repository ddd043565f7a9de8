//! The choice of an opponent: a house bot, a version of one's own, another user's bot, or oneself.

use kob_protocol::{FieldedBot, House, PAGE_SIZE, Partner};

use super::Debugger;
use crate::{
    api::sharing::list_partners,
    ui::{browser::Task, prelude::*, workshop::rival::Rival},
};

#[component]
pub fn Opponents(debugger: Debugger, own_bots: Vec<FieldedBot>) -> impl IntoView {
    let (i18n, rival) = (use_i18n(), debugger.rival);
    // The list came with the page, and this bot may have been saved since.
    let own = Memo::new(move |_| {
        let this = debugger.document.stored.read().as_ref().map(|bot| FieldedBot {
            id: bot.id,
            title: bot.title.clone(),
            version: bot.version,
        });
        let others = own_bots.iter().filter(|bot| Some(bot.id) != debugger.document.id.get());
        this.into_iter().chain(others.cloned()).collect::<Vec<_>>()
    });
    let (search, partners, has_many) = partners();

    let option = move |this: Rival, label: String| {
        view! { <option value=value_of(this) prop:selected=move || value_of(rival.get()) == value_of(this) selected={value_of(rival.get_untracked()) == value_of(this)}>{label}</option> }
    };
    let house = House::ALL.map(|house| option(Rival::House(house), house.name().to_owned()));
    let mine = move || {
        own.get().into_iter().map(|bot| option(Rival::Bot(bot.id, None), bot.title)).collect_view()
    };
    let theirs = move || {
        let listed = partners.get().into_iter();
        listed
            .map(|bot| {
                option(Rival::Bot(bot.id, None), format!("{} / {}", bot.nickname, bot.title))
            })
            .collect_view()
    };
    // From a stored game, or from before the search changed.
    let unlisted = move || {
        let Rival::Bot(id, _) = rival.get() else { return None };
        let is_listed = own.read().iter().any(|bot| bot.id == id)
            || partners.read().iter().any(|bot| bot.id == id);
        (!is_listed).then(|| option(Rival::Bot(id, None), t_string!(i18n, workshop.bot_number, id)))
    };
    let choose = move |event| rival.set(rival_in(&event_target_value(&event)));

    view! {
        <label>
            <span>{t!(i18n, play.opponent)}</span>
            <select class="form-select form-select-sm" on:change=choose>
                <optgroup label=t!(i18n, play.house_bots)>{house}</optgroup>
                <optgroup label=t!(i18n, bots.mine) hidden=move || own.read().is_empty()>{mine}</optgroup>
                <optgroup label=t!(i18n, bots.of_others) hidden=move || partners.read().is_empty()>{theirs}</optgroup>
                {unlisted}
                {move || option(Rival::Hand, t_string!(i18n, workshop.by_hand).to_owned())}
            </select>
        </label>
        <Versions rival own />
        <Show when=move || has_many.get()>
            <label>
                <span>{t!(i18n, workshop.find_partner)}</span>
                <input type="search" class="form-control form-control-sm" on:input=move |event| search.set(event_target_value(&event)) />
            </label>
        </Show>
    }
}

/// Which version, when the opponent is one of the author's own bots.
#[component]
fn Versions(rival: RwSignal<Rival>, own: Memo<Vec<FieldedBot>>) -> impl IntoView {
    let i18n = use_i18n();
    let chosen = Memo::new(move |_| {
        let Rival::Bot(id, _) = rival.get() else { return None };
        own.read().iter().find(|bot| bot.id == id).map(|bot| (id, bot.version))
    });
    move || {
        let (id, latest) = chosen.get()?;
        let versions = (1..=latest).rev().map(|version| view! {
            <option prop:selected=move || rival.get() == Rival::Bot(id, Some(version))>{version}</option>
        });
        let choose =
            move |event| rival.set(Rival::Bot(id, event_target_value(&event).parse().ok()));
        Some(view! {
            <label>
                <span>{t!(i18n, bots.version)}</span>
                <select class="form-select form-select-sm" on:change=choose>
                    <option value="">{t!(i18n, workshop.latest)}</option>
                    {versions.collect_view()}
                </select>
            </label>
        })
    }
}

/// A search, the other users' bots that it finds, and whether there are too many to list.
fn partners() -> (RwSignal<String>, RwSignal<Vec<Partner>>, RwSignal<bool>) {
    let (search, found, has_many) =
        (RwSignal::new(String::new()), RwSignal::default(), RwSignal::new(false));
    let (task, viewer) = (Task::new(), Viewer::get());
    Effect::new(move || {
        let Some(search) = viewer.is_signed_in().then(|| search.get()) else { return };
        task.start(async move {
            let Ok(listing) = list_partners(search, None).await else { return };
            has_many.update(|has_many| *has_many |= listing.total > PAGE_SIZE);
            found.set(listing.items);
        });
    });
    (search, found, has_many)
}

fn value_of(rival: Rival) -> String {
    match rival {
        Rival::House(house) => house.name().to_owned(),
        Rival::Bot(id, _) => id.to_string(),
        Rival::Hand => "hand".to_owned(),
    }
}

fn rival_in(value: &str) -> Rival {
    let bot = || value.parse().map(|id| Rival::Bot(id, None));
    value.parse().map(Rival::House).or_else(|_| bot()).unwrap_or(Rival::Hand)
}
