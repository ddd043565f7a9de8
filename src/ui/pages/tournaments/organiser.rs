use kob_protocol::{Phase, Tournament, TournamentView};
use leptos::ev::SubmitEvent;

use super::{co_organisers::CoOrganisers, seeding::SeedingForm, settings::EditForm};
use crate::{
    api::tournaments::{delete_tournament, reopen_tournament, reveal_results, start_tournament},
    ui::{
        browser::use_go_to,
        components::{
            Confirm, CopyLink, DeadlineField, DownloadLink, Requests, Submitted, with_offset,
        },
        prelude::*,
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Edit,
    Seeds,
    CoOrganisers,
    Reopen,
}

#[component]
pub fn OrganiserPanel(view: Memo<TournamentView>, on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let Tournament { id, key, collects_code, class, format, .. } =
        view.read_untracked().tournament.clone();
    let path = format!("/tournaments/{id}?key={}", key.unwrap_or_default());
    let is_open = Memo::new(move |_| view.read().tournament.phase == Phase::Open);
    let deletes_games = RwSignal::new(false);

    let chosen = RwSignal::new(None);
    // Each tool's fields depend on the phase.
    Effect::watch(move || is_open.track(), move |(), _, _| chosen.set(None), false);
    let tool_button = move |tool: Tool, label: Signal<&'static str>| {
        let is_chosen = move || chosen.get() == Some(tool);
        view! {
            <button class="btn btn-light" aria-expanded=move || is_chosen().to_string() on:click=move |_| chosen.set((!is_chosen()).then_some(tool))>{label}</button>
        }
    };
    let on_saved = Callback::new(move |()| {
        chosen.set(None);
        on_change.run(());
    });
    let tool = move || {
        let content = match chosen.get()? {
            Tool::Edit => view! { <EditForm tournament=view.read_untracked().tournament.clone() on_saved /> }.into_any(),
            Tool::Seeds => view! { <SeedingForm view on_change /> }.into_any(),
            Tool::CoOrganisers => view! { <CoOrganisers view on_change /> }.into_any(),
            Tool::Reopen => view! { <ReopenForm tournament=view.read_untracked().tournament.clone() on_saved /> }.into_any(),
        };
        Some(view! { <div class="tool">{content}</div> })
    };

    view! {
        <section class="panel organiser">
            <h2>{t!(i18n, tournament.for_the_organiser)}</h2>
            <div hidden=move || !is_open.get()>
                <p class="mb-2">{move || if class.is_some() { t_string!(i18n, class.tournament_about) } else { t_string!(i18n, tournament.share_link) }}</p>
                <CopyLink path />
            </div>
            <div class="actions">
                <Show when=move || is_open.get()>
                    <Confirm
                        label=t!(i18n, tournament.start_now)
                        question=move || t_string!(i18n, tournament.start_question).to_owned()
                        on_confirm=move || requests.send(start_tournament(id), move |()| on_change.run(()))
                        is_destructive=false
                    />
                    {format.has_rounds().then(|| tool_button(Tool::Seeds, Signal::derive(t!(i18n, tournament.seeds))))}
                </Show>
                <Show when=move || !is_open.get()>
                    <RevealButtons view requests on_change />
                    {collects_code.then(|| view! { <DownloadLink path=format!("/api/tournaments/code?id={id}") label=t!(i18n, tournament.download_code) /> })}
                    {tool_button(Tool::Reopen, Signal::derive(t!(i18n, tournament.reopen)))}
                </Show>
                {tool_button(Tool::Edit, Signal::derive(t!(i18n, bots.edit)))}
                {tool_button(Tool::CoOrganisers, Signal::derive(t!(i18n, tournament.co_organisers)))}
                {view.read_untracked().may_delete.then(|| view! {
                    <Confirm
                        label=t!(i18n, bots.delete)
                        question=move || t_string!(i18n, tournament.delete_question).to_owned()
                        on_confirm=move || requests.send(delete_tournament(id, deletes_games.get()), move |()| go_to("/tournaments"))
                    >
                        <label class="fw-normal">
                            <input type="checkbox" class="form-check-input" on:change=move |event| deletes_games.set(event_target_checked(&event)) />
                            " "{t!(i18n, tournament.delete_games)}
                        </label>
                    </Confirm>
                })}
            </div>
            {requests.note()}
            {tool}
        </section>
    }
}

#[component]
fn RevealButtons(
    view: Memo<TournamentView>,
    requests: Requests,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let id = view.read_untracked().tournament.id;
    let next = Memo::new(move |_| view.read().next_to_reveal);
    let reveal =
        move |through| requests.send(reveal_results(id, through), move |()| on_change.run(()));
    view! {
        <Show when=move || view.with(|view| view.tournament.holds_results && !view.tournament.could_not_be_played)>
            <button class="btn btn-light" disabled=move || next.get().is_none() on:click=move |_| _ = next.get().map(|number| reveal(Some(number)))>
                {t!(i18n, tournament.reveal_next)}
            </button>
            <Confirm
                label=t!(i18n, tournament.reveal_all)
                question=move || t_string!(i18n, tournament.reveal_question).to_owned()
                on_confirm=move || reveal(None)
            />
        </Show>
    }
}

#[component]
fn ReopenForm(tournament: Tournament, on_saved: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let Tournament { id, could_not_be_played, collects_code, .. } = tournament;
    let submit = move |event: SubmitEvent| {
        let deadline = with_offset(&Submitted::of(&event).text("deadline"));
        requests.send(reopen_tournament(id, deadline), move |()| on_saved.run(()));
    };
    view! {
        <form on:submit=submit>
            <p hidden=could_not_be_played><strong>{t!(i18n, tournament.reopen_warning)}" "{collects_code.then(|| t!(i18n, tournament.reopen_erases_code))}</strong></p>
            <DeadlineField label=t!(i18n, tournament.deadline_label) />
            <button class=if could_not_be_played { "btn btn-primary" } else { "btn btn-danger" } disabled=requests.is_pending>
                {move || if could_not_be_played { t_string!(i18n, tournament.take_entries) } else { t_string!(i18n, tournament.discard_and_reopen) }}
            </button>
            {requests.note()}
        </form>
    }
}
