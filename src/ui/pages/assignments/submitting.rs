//! A student's side of an assignment: starting, submitting, and their results.

use kob_protocol::{Bot, BotKind, ErrorCode, OwnResult, STARTER_CODE, StudentMark, Submission};
use leptos::ev::SubmitEvent;

use super::{Shown, mark_badge};
use crate::{
    api::{
        Reply,
        assignments::submit,
        bots::{create_bot, list_bots},
    },
    ui::{
        browser::use_go_to,
        components::{
            ErrorNote, FailureNote, Polled, Requests, SubmissionFacts, SubmitButton, Submitted,
            series_text, title_with_kind,
        },
        prelude::*,
        workshop::has_a_draft,
    },
};

/// While a score is on its way.
const POLL_MS: u32 = 1500;

#[component]
pub fn Submitting(shown: Shown) -> impl IntoView {
    let i18n = use_i18n();
    let view = shown.view;
    let own = Memo::new(move |_| view.read().own.clone());
    let submissions = Memo::new(move |_| view.read().submissions.clone());
    let is_playing = Memo::new(move |_| {
        submissions
            .read()
            .iter()
            .filter_map(|made| made.practice.as_ref())
            .any(|practice| practice.score.is_none())
    });
    shown.polled.hurry_while(is_playing, POLL_MS);
    let is_late = Memo::new(move |_| own.read().as_ref().is_some_and(|own| own.is_past_deadline));
    let is_open = Memo::new(move |_| {
        view.with(|view| !view.in_class.archived && (!is_late.get() || view.assignment.admits_late))
    });
    view! {
        {move || own.get().and_then(|OwnResult { mark, .. }| mark).map(|mark| view! { <OwnMark mark /> })}
        <Show when=move || is_open.get()><SubmitForm shown is_late /></Show>
        <section class="panel submissions" hidden=move || submissions.read().is_empty()>
            <h2>{t!(i18n, assignment.your_submissions)}</h2>
            <ul class="rows">{move || submissions.get().into_iter().enumerate().map(|(index, submission)| submission_row(i18n, submission, index == 0)).collect_view()}</ul>
        </section>
    }
}

#[component]
fn OwnMark(mark: StudentMark) -> impl IntoView {
    let i18n = use_i18n();
    let verdict = match (mark.score, &mark.played) {
        (Some(_), _) => mark_badge(i18n, &mark),
        (None, Some(_)) => t!(i18n, assignment.being_marked).into_any(),
        (None, None) => t!(i18n, assignment.nothing_in_time).into_any(),
    };
    let StudentMark { played, override_note, .. } = mark;
    view! {
        <section class="panel own-mark">
            <h2>{t!(i18n, assignment.your_mark)}</h2>
            <p role="status">{verdict}</p>
            {override_note.map(|note| view! { <p class="description">{t!(i18n, assignment.set_by_staff)}" "{note}</p> })}
            {played.map(|played| view! { <p class="prompt mb-0">{t!(i18n, assignment.marking_maps)}" · "{move || series_text(i18n, &played)}</p> })}
        </section>
    }
}

#[component]
fn SubmitForm(shown: Shown, is_late: Memo<bool>) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let Shown { id, view, .. } = shown;
    let me = Viewer::get().id.get_untracked();
    let bots = Polled::new(None, 10_000, move || {
        let allowed = view.read_untracked().assignment.allows;
        async move {
            Ok(all_own_bots()
                .await?
                .into_iter()
                .filter(|bot| allowed.include(bot.kind))
                .collect::<Vec<_>>())
        }
    });
    let picked = RwSignal::new(None);
    // Until they pick one, it is the bot that they have saved last.
    let chosen = Memo::new(move |_| {
        let bots = bots.value.get()?;
        bots.iter()
            .find(|bot| Some(bot.id) == picked.get())
            .or(bots.iter().max_by_key(|bot| &bot.updated_at.0))
            .cloned()
    });
    let send = move |event: SubmitEvent| {
        if let Ok(bot) = Submitted::of(&event).text("bot").parse() {
            requests.send(submit(id, bot), move |_| shown.polled.refresh.run(()));
        }
    };
    // The key makes every later press open the same bot.
    let start = move |_| {
        let (title, starter) =
            view.with_untracked(|view| (view.assignment.name.clone(), view.starter.clone()));
        let code = if starter.is_empty() { STARTER_CODE.to_owned() } else { starter };
        let created = create_bot(title, String::new(), code, Some(format!("assignment-{id}")));
        requests.send(created, move |bot| go_to(&format!("/bots/{}/edit?assignment={id}", bot.id)));
    };
    let option = move |bot: Bot| {
        view! {
            <option value=bot.id.0 prop:selected=move || chosen.read().as_ref().is_some_and(|chosen| chosen.id == bot.id)>{title_with_kind(i18n, &format!("{} v{}", bot.title, bot.version), bot.kind)}</option>
        }
    };
    let warning = move || {
        let bot = chosen.get()?;
        let workshop = view! { <a href=format!("/bots/{}/edit?assignment={id}", bot.id)>{t!(i18n, assignment.open_in_workshop)}</a> };
        let has_draft = has_a_draft(me?, bot.id);
        Some(view! {
            {bot.compile_error.map(|_| view! { <ErrorNote code=ErrorCode::BotDoesNotCompile /> })}
            {(bot.kind == BotKind::Remote).then(|| view! { <p class="alert alert-warning">{t!(i18n, bots.remote_must_be_online)}</p> })}
            <p class:alert=has_draft class:alert-warning=has_draft>{has_draft.then(|| t_string!(i18n, assignment.unsaved))}" "{workshop}</p>
        })
    };
    view! {
        <section class="panel submit">
            <div class="turn-head mb-2">
                <h2>{t!(i18n, assignment.submit_a_bot)}</h2>
                <button class="btn btn-light" disabled=requests.is_pending on:click=start>
                    {move || if view.read().starter.is_empty() { t_string!(i18n, assignment.work_on_it) } else { t_string!(i18n, assignment.work_from_starter) }}
                </button>
            </div>
            <p class="alert alert-warning" hidden=move || !is_late.get()>{t!(i18n, assignment.would_be_late)}</p>
            <form class="filters" hidden=move || chosen.read().is_none() on:submit=send>
                <label>
                    {t!(i18n, play.bot)}
                    <select class="form-select" name="bot" on:change=move |event| picked.set(event_target_value(&event).parse().ok())>
                        <For each=move || bots.value.get().unwrap_or_default() key=|bot| (bot.id, bot.revision) children=option />
                    </select>
                </label>
                <SubmitButton label=t!(i18n, assignment.submit) requests />
            </form>
            {warning}
            {requests.note()}
            <p class="prompt mb-0">{t!(i18n, assignment.submit_about)}</p>
        </section>
    }
}

/// Those that do not compile too, or a student would wonder where theirs had gone.
async fn all_own_bots() -> Reply<Vec<Bot>> {
    let mut bots = Vec::new();
    for page in 1.. {
        let listing = list_bots(Some(page)).await?;
        let is_last =
            listing.items.is_empty() || (bots.len() + listing.items.len()) as u64 >= listing.total;
        bots.extend(listing.items);
        if is_last {
            break;
        }
    }
    Ok(bots)
}

fn submission_row(i18n: I18n, submission: Submission, is_latest: bool) -> impl IntoView {
    let Submission { id, bot, counts, practice, .. } = submission.clone();
    let score = match &practice {
        Some(practice) => {
            format!("{} · {}", t_string!(i18n, assignment.practice), series_text(i18n, practice))
        }
        None => t_string!(i18n, assignment.not_played).to_owned(),
    };
    let failure = practice.and_then(|practice| practice.failure).filter(|_| is_latest);
    view! {
        <li>
            <span class="grow">
                <strong>{format!("{} v{}", bot.title, bot.version)}</strong>" "
                {counts.then(|| view! { <span class="badge text-bg-primary">{t!(i18n, assignment.counts)}</span> })}
                <span class="d-block score">{score}</span>
            </span>
            <span class="prompt"><SubmissionFacts submission /></span>
            <a class="btn btn-light btn-sm" href=format!("/submissions/{id}")>{t!(i18n, assignment.debug_games)}</a>
            {failure.map(|failure| view! { <FailureNote failure /> })}
        </li>
    }
}
