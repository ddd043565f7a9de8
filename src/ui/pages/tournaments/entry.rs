use kob_protocol::{FieldedBot, TournamentView};
use leptos::html;

use crate::{
    api::{
        bots::playable_bots,
        tournaments::{enter_tournament, leave_tournament},
    },
    ui::{
        components::{Requests, loaded_in_place, sign_in_link},
        prelude::*,
    },
};

/// Entering a bot, changing it and withdrawing.
#[component]
pub fn EntryPanel(
    view: Memo<TournamentView>,
    key: Option<String>,
    collects_code: bool,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let me = Viewer::get().id.get_untracked();
    let requests = Requests::new();
    let (id, may_enter) = view.with_untracked(|view| (view.tournament.id, view.may_enter));
    let is_for_a_class = view.read_untracked().tournament.class.is_some();
    let here = format!("/tournaments/{id}?key={}", key.as_deref().unwrap_or_default());
    let key = StoredValue::new(key);
    let select = NodeRef::<html::Select>::new();
    let entered = Memo::new(move |_| {
        let view = view.read();
        let mine = view.standings.iter().find(|placing| placing.player.user == me)?;
        mine.player.bot.clone()
    });
    let enter = move |_| {
        let Some(bot) = select.get().and_then(|select| select.value().parse().ok()) else { return };
        requests.send(enter_tournament(id, key.get_value(), bot), move |()| on_change.run(()));
    };
    let leave = move |_| requests.send(leave_tournament(id), move |()| on_change.run(()));
    let form = move |bots: Vec<FieldedBot>| {
        if bots.is_empty() {
            return view! { <a class="btn btn-primary" href="/bots/new/edit">{t!(i18n, play.write_a_bot)}</a> }.into_any();
        }
        let chosen = entered.get().map(|bot| bot.id);
        let options = bots.into_iter().map(|bot| view! { <option value=bot.id.0 selected={chosen == Some(bot.id)}>{bot.title}</option> });
        view! {
            <div class="actions">
                <select class="form-select w-auto mw-100" node_ref=select aria-label=t!(i18n, play.bot)>{options.collect_view()}</select>
                <button class="btn btn-primary" disabled=requests.is_pending on:click=enter>{t!(i18n, tournament.enter)}</button>
                <button class="btn btn-light" hidden=move || entered.get().is_none() on:click=leave>{t!(i18n, tournament.withdraw)}</button>
            </div>
        }
        .into_any()
    };
    let controls = match (may_enter, me) {
        (false, _) => view! { <p class="mb-0">{move || if is_for_a_class { t_string!(i18n, error.not_in_class) } else { t_string!(i18n, error.not_invited) }}</p> }.into_any(),
        (true, None) => view! { <a class="btn btn-primary" href=sign_in_link("/login", &here)>{t!(i18n, site.sign_in)}</a> }.into_any(),
        (true, Some(_)) => loaded_in_place(Resource::new(|| (), |()| playable_bots()), form),
    };

    view! {
        <section class="panel entry">
            <h2>{move || match entered.get() {
                Some(bot) => t_string!(i18n, tournament.entered, title = bot.title),
                None => t_string!(i18n, tournament.your_entry).to_owned(),
            }}</h2>
            <p>
                {t!(i18n, tournament.entry_about)}" "
                <strong>{move || if collects_code { t_string!(i18n, tournament.code_collected) } else { t_string!(i18n, tournament.code_private) }}</strong>
            </p>
            {controls}
            {requests.note()}
        </section>
    }
}
