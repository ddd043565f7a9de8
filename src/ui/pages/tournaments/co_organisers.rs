use kob_protocol::{CoOrganiser, TournamentView};
use leptos::{ev::SubmitEvent, html};

use crate::{
    api::tournaments::{add_co_organiser, remove_co_organiser},
    ui::{
        components::{Requests, SubmitButton, Submitted},
        prelude::*,
    },
};

#[component]
pub fn CoOrganisers(view: Memo<TournamentView>, on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let me = Viewer::get().id.get_untracked();
    let (id, may_choose) = view.with_untracked(|view| (view.tournament.id, view.may_delete));
    let listed = Memo::new(move |_| view.read().co_organisers.clone());
    let form = NodeRef::<html::Form>::new();
    let add = move |event: SubmitEvent| {
        requests.send(add_co_organiser(id, Submitted::of(&event).text("username")), move |()| {
            if let Some(form) = form.get_untracked() {
                form.reset();
            }
            on_change.run(());
        });
    };
    let row = move |each: CoOrganiser| {
        let remove =
            move |_| requests.send(remove_co_organiser(id, each.id), move |()| on_change.run(()));
        view! {
            <li>
                <span class="grow">{each.nickname}" "<span class="prompt">{each.username}</span></span>
                <button class="btn btn-light btn-sm" hidden=!may_choose && me != Some(each.id) on:click=remove>{t!(i18n, workshop.remove)}</button>
            </li>
        }
    };
    view! {
        <p class="prompt">{t!(i18n, tournament.co_organisers_about)}</p>
        <ul class="rows">{move || listed.get().into_iter().map(row).collect_view()}</ul>
        <form class="filters" hidden=!may_choose node_ref=form on:submit=add>
            <label>{t!(i18n, site.username)}<input class="form-control" name="username" autocomplete="off" autocapitalize="none" required /></label>
            <SubmitButton label=t!(i18n, tournament.add_co_organiser) requests />
        </form>
        {requests.note()}
    }
}
