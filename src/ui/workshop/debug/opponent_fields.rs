//! The choice of an opponent: a house bot, a version of one's own, another user's bot, or oneself.

use kob_protocol::{House, OwnBot, PAGE_SIZE, Partner};

use super::Debugger;
use crate::{
    api::sharing::list_partners,
    ui::{browser::Task, prelude::*, workshop::opponent::WorkshopOpponent},
};

#[component]
pub fn OpponentFields(debugger: Debugger, own_bots: Vec<OwnBot>) -> impl IntoView {
    let i18n = use_i18n();
    let opponent = debugger.opponent;
    // The list came with the page, and this bot may have been saved since.
    let own = Memo::new(move |_| {
        let this = debugger.document.stored.read().as_ref().map(|bot| OwnBot {
            id: bot.id,
            title: bot.title.clone(),
            version: bot.version,
            oldest_version: bot.oldest_version,
        });
        let others = own_bots.iter().filter(|bot| Some(bot.id) != debugger.document.id.get());
        this.into_iter().chain(others.cloned()).collect::<Vec<_>>()
    });
    let (search, partners, has_many) = search_partners();
    Effect::new(move || {
        let own = own.get().into_iter().map(|bot| (bot.id, bot.title));
        let theirs = partners.get().into_iter().map(|bot| (bot.id, partner_label(&bot)));
        debugger.offered_bots.set(own.chain(theirs).collect());
    });

    let option = move |this: WorkshopOpponent, label: String| {
        view! { <option value=option_value(this) prop:selected=move || option_value(opponent.get()) == option_value(this) selected={option_value(opponent.get_untracked()) == option_value(this)}>{label}</option> }
    };
    let house =
        House::ALL.map(|house| option(WorkshopOpponent::House(house), house.name().to_owned()));
    let mine = move || {
        own.get()
            .into_iter()
            .map(|bot| option(WorkshopOpponent::Bot(bot.id, None), bot.title))
            .collect_view()
    };
    let theirs = move || {
        let partner_option =
            |bot: Partner| option(WorkshopOpponent::Bot(bot.id, None), partner_label(&bot));
        partners.get().into_iter().map(partner_option).collect_view()
    };
    // The selected bot may be in neither list, if it came from a stored game or an earlier search.
    let unlisted = move || {
        let id = match opponent.get() {
            WorkshopOpponent::Bot(id, _) => id,
            kept @ WorkshopOpponent::Kept => {
                return Some(option(kept, t_string!(i18n, workshop.kept_code).to_owned()));
            }
            _ => return None,
        };
        let is_listed = own.read().iter().any(|bot| bot.id == id)
            || partners.read().iter().any(|bot| bot.id == id);
        (!is_listed).then(|| {
            option(WorkshopOpponent::Bot(id, None), t_string!(i18n, workshop.bot_number, id))
        })
    };
    let choose = move |event| opponent.set(parse_option_value(&event_target_value(&event)));

    view! {
        <label>
            <span>{t!(i18n, play.opponent)}</span>
            <select class="form-select form-select-sm" on:change=choose>
                <optgroup label=t!(i18n, play.house_bots)>{house}</optgroup>
                <optgroup label=t!(i18n, bots.mine) hidden=move || own.read().is_empty()>{mine}</optgroup>
                <optgroup label=t!(i18n, bots.of_others) hidden=move || partners.read().is_empty()>{theirs}</optgroup>
                {unlisted}
                {move || option(WorkshopOpponent::Human, t_string!(i18n, workshop.by_hand).to_owned())}
            </select>
        </label>
        <VersionSelect opponent own />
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
fn VersionSelect(opponent: RwSignal<WorkshopOpponent>, own: Memo<Vec<OwnBot>>) -> impl IntoView {
    let i18n = use_i18n();
    let chosen = Memo::new(move |_| {
        let WorkshopOpponent::Bot(id, _) = opponent.get() else { return None };
        own.read().iter().find(|bot| bot.id == id).map(|bot| (id, bot.oldest_version..=bot.version))
    });
    move || {
        let (id, kept) = chosen.get()?;
        let versions = kept.rev().map(|version| view! {
            <option prop:selected=move || opponent.get() == WorkshopOpponent::Bot(id, Some(version))>{version}</option>
        });
        let choose = move |event| {
            opponent.set(WorkshopOpponent::Bot(id, event_target_value(&event).parse().ok()))
        };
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
fn search_partners() -> (RwSignal<String>, RwSignal<Vec<Partner>>, RwSignal<bool>) {
    let search = RwSignal::new(String::new());
    let found = RwSignal::default();
    let has_many = RwSignal::new(false);
    let task = Task::new();
    let viewer = Viewer::get();
    Effect::new(move || {
        if !viewer.is_signed_in() {
            return;
        }
        let search = search.get();
        task.start(async move {
            let Ok(listing) = list_partners(search, None).await else { return };
            // It stays true, or the search field would vanish once a search had narrowed the list.
            has_many.update(|has_many| *has_many |= listing.total > PAGE_SIZE);
            found.set(listing.items);
        });
    });
    (search, found, has_many)
}

fn partner_label(bot: &Partner) -> String {
    format!("{} / {}", bot.nickname, bot.title)
}

fn option_value(opponent: WorkshopOpponent) -> String {
    match opponent {
        WorkshopOpponent::House(house) => house.name().to_owned(),
        WorkshopOpponent::Bot(id, _) => id.to_string(),
        WorkshopOpponent::Starter | WorkshopOpponent::Kept => "kept".to_owned(),
        WorkshopOpponent::Human => "hand".to_owned(),
    }
}

fn parse_option_value(value: &str) -> WorkshopOpponent {
    if let Ok(house) = value.parse() {
        WorkshopOpponent::House(house)
    } else if let Ok(id) = value.parse() {
        WorkshopOpponent::Bot(id, None)
    } else if value == "kept" {
        WorkshopOpponent::Kept
    } else {
        WorkshopOpponent::Human
    }
}
