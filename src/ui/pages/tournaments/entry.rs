use kob_protocol::{AllowedBots, EntryState, FieldedBot, OwnEntry, TournamentView};
use leptos::html;

use crate::{
    api::{
        bots::playable_bots,
        tournaments::{enter_tournament, leave_tournament},
    },
    ui::{
        components::{Polled, Requests, allowed_bots_name, link_leading_back, title_with_kind},
        prelude::*,
    },
};

/// Entering a bot, changing it and withdrawing.
#[component]
pub fn EntryPanel(
    view: Memo<TournamentView>,
    key: Option<String>,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let is_signed_in = Viewer::get().id.get_untracked().is_some();
    let tournament = view.read_untracked().tournament.clone();
    let here = format!("/tournaments/{}?key={}", tournament.id, key.as_deref().unwrap_or_default());
    let entry = Memo::new(move |_| {
        let entry = view.read().own_entry.clone();
        entry.filter(|entry| matches!(entry.state, EntryState::Entered | EntryState::Suspended))
    });
    let controls = match (view.read_untracked().may_enter, is_signed_in) {
        (true, true) => view! { <EntryControls view entry key here on_change /> }.into_any(),
        (may_enter, false) if may_enter || tournament.class.is_some() => view! {
            <div class="actions">
                <a class="btn btn-primary" href=link_leading_back("/login", &here)>{t!(i18n, site.sign_in)}</a>
                <a class="btn btn-light" href=link_leading_back("/register", &here)>{t!(i18n, site.register)}</a>
            </div>
        }.into_any(),
        _ if tournament.class.is_some() => view! { <p class="mb-0">{t!(i18n, error.not_in_class)}</p> }.into_any(),
        _ => view! { <p class="mb-0">{t!(i18n, error.not_invited)}</p> }.into_any(),
    };
    let heading = move || match entry.get().and_then(|entry| entry.bot) {
        Some(bot) => t_string!(i18n, tournament.entered, title = bot.title, version = bot.version),
        None => t_string!(i18n, tournament.your_entry).to_owned(),
    };

    view! {
        <section class="panel entry">
            <h2>{heading}</h2>
            <p>
                {t!(i18n, tournament.entry_about)}" "
                <strong>{move || if tournament.collects_code { t_string!(i18n, tournament.code_collected) } else { t_string!(i18n, tournament.code_private) }}</strong>
            </p>
            <p>
                {t!(i18n, bots.allowed)}": "{move || allowed_bots_name(i18n, tournament.allows)}
                <span class="d-block" hidden={tournament.allows != AllowedBots::Any}>{t!(i18n, bots.remote_must_be_online)}</span>
            </p>
            {controls}
            {move || warning(i18n, entry.get()?).map(|text| view! { <p class="alert alert-primary" role="status">{text}</p> })}
        </section>
    }
}

fn warning(i18n: I18n, entry: OwnEntry) -> Option<String> {
    let version = entry.bot?.version;
    Some(match entry.broken_version {
        _ if entry.state == EntryState::Suspended => {
            t_string!(i18n, tournament.suspended).to_owned()
        }
        Some(broken) => t_string!(i18n, tournament.broken_version, broken, version),
        None if entry.was_entered_by_seeding => t_string!(i18n, tournament.seeded_in).to_owned(),
        None => return None,
    })
}

#[component]
fn EntryControls(
    view: Memo<TournamentView>,
    entry: Memo<Option<OwnEntry>>,
    key: Option<String>,
    here: String,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let id = view.read_untracked().tournament.id;
    let key = StoredValue::new(key);
    // A bot that is written in another tab appears here too.
    let bots = Polled::new(None, 5000, playable_bots);
    let select = NodeRef::<html::Select>::new();
    let enter = move |_| {
        let Some(bot) = select.get().and_then(|select| select.value().parse().ok()) else { return };
        requests.send(enter_tournament(id, key.get_value(), bot), move |()| on_change.run(()));
    };
    let leave = move |_| requests.send(leave_tournament(id), move |()| on_change.run(()));
    let choice = move |mut bots: Vec<FieldedBot>| {
        bots.retain(|bot| view.read_untracked().tournament.allows.include(bot.kind));
        if bots.is_empty() {
            return view! { <a class="btn btn-primary" href=link_leading_back("/bots/new/edit", &here)>{t!(i18n, play.write_a_bot)}</a> }.into_any();
        }
        let chosen = entry.get_untracked().and_then(|entry| entry.bot).map(|bot| bot.id);
        let options = bots.into_iter().map(|bot| view! { <option value=bot.id.0 selected={chosen == Some(bot.id)}>{title_with_kind(i18n, &bot.title, bot.kind)}</option> });
        view! {
            <select class="form-select w-auto mw-100" node_ref=select aria-label=t!(i18n, play.bot)>{options.collect_view()}</select>
            <button class="btn btn-primary" disabled=requests.is_pending on:click=enter>{t!(i18n, tournament.enter)}</button>
        }
        .into_any()
    };
    view! {
        <div class="actions">
            {move || bots.value.get().map(&choice)}
            <button class="btn btn-light" hidden=move || entry.read().is_none() on:click=leave>{t!(i18n, tournament.withdraw)}</button>
        </div>
        {requests.note()}
    }
}
