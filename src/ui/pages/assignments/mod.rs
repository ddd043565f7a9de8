//! The pages of an assignment.

mod adjusting;
mod form;
mod results;
mod similarity;
mod submitting;

use kob_protocol::{Assignment, AssignmentId, AssignmentView, ClassRole, StudentMark};

pub use self::form::NewAssignmentPage;
use self::{
    form::EditAssignment, results::Results, similarity::Similarity, submitting::Submitting,
};
use crate::{
    api::assignments::get_assignment,
    ui::{
        components::{
            Deadline, DownloadLink, Polled, allowed_bots_name, loaded, page_tabs, path_id,
        },
        prelude::*,
    },
};

const POLL_MS: u32 = 10_000;

/// An assignment that keeps itself up to date.
#[derive(Clone, Copy)]
struct Shown {
    id: AssignmentId,
    view: Memo<AssignmentView>,
    polled: Polled<AssignmentView>,
}

#[component]
pub fn AssignmentPage() -> impl IntoView {
    let id = path_id::<AssignmentId>("id");
    let first = Resource::new(move || id.get(), |id| async move { get_assignment(id?).await });
    // The inner closure makes Leptos build new elements for the next assignment.
    loaded(first, |first: AssignmentView| move || view! { <Details first=first.clone() /> })
}

#[component]
fn Details(first: AssignmentView) -> impl IntoView {
    let i18n = use_i18n();
    let id = first.assignment.id;
    let class = first.in_class.clone();
    let polled = Polled::new(Some(first.clone()), POLL_MS, move || get_assignment(id));
    let view = Memo::new(move |_| polled.value.get().unwrap_or_else(|| first.clone()));
    let shown = Shown { id, view, polled };
    let name = Memo::new(move |_| view.read().assignment.name.clone());
    view! {
        <Title text=move || name.get() />
        <header class="page-head">
            <h1>{name}</h1>
            <a href=format!("/classes/{}?tab=assignments", class.id)>{class.name}</a>
        </header>
        {polled.note()}
        <p class="alert alert-warning" hidden=move || !view.read().in_class.archived>{t!(i18n, error.class_archived)}</p>
        {if class.role.is_some_and(ClassRole::is_staff) {
            view! { <StaffTabs shown /> }.into_any()
        } else {
            view! { <Brief shown /><Submitting shown /> }.into_any()
        }}
    }
}

#[component]
fn StaffTabs(shown: Shown) -> impl IntoView {
    let i18n = use_i18n();
    let tabs = vec![
        ("marks", Signal::derive(t!(i18n, assignment.marks))),
        ("brief", Signal::derive(t!(i18n, assignment.brief))),
        ("similarity", Signal::derive(t!(i18n, assignment.similarity))),
        ("edit", Signal::derive(t!(i18n, assignment.edit))),
    ];
    let (links, tab) = page_tabs(&format!("/assignments/{}", shown.id), tabs);
    let section = move || match tab.get() {
        "brief" => view! { <Brief shown /> }.into_any(),
        "similarity" => view! { <Similarity id=shown.id /> }.into_any(),
        "edit" => view! { <EditAssignment shown /> }.into_any(),
        _ => view! { <Results shown /> }.into_any(),
    };
    view! { {links}{section} }
}

#[component]
fn Brief(shown: Shown) -> impl IntoView {
    let view = shown.view;
    let brief = Memo::new(move |_| view.read().brief_html.clone());
    view! {
        <section class="panel">
            <Terms shown />
            <div class="article brief" inner_html=move || brief.get() />
        </section>
    }
}

#[component]
fn Terms(shown: Shown) -> impl IntoView {
    let i18n = use_i18n();
    let terms = Memo::new(move |_| {
        shown.view.with(|view| {
            (view.assignment.clone(), view.own.as_ref().map(|own| own.deadline.clone()))
        })
    });
    move || {
        let (
            Assignment {
                deadline,
                admits_late,
                house,
                has_hidden_bot,
                games,
                pass_mark,
                allows,
                ..
            },
            own_deadline,
        ) = terms.get();
        let extension = own_deadline.filter(|own| *own != deadline);
        let hidden_bot = has_hidden_bot.then(|| t_string!(i18n, assignment.hidden_bot));
        let opponents: Vec<_> = house.iter().map(|house| house.name()).chain(hidden_bot).collect();
        view! {
            <dl class="facts mb-0">
                <div><dt>{t!(i18n, assignment.deadline)}</dt><dd><Deadline at=deadline /></dd></div>
                {extension.map(|at| view! { <div><dt>{t!(i18n, assignment.your_extension)}</dt><dd><Deadline at /></dd></div> })}
                <div><dt>{t!(i18n, assignment.opponents)}</dt><dd>{opponents.join(", ")}</dd></div>
                <div><dt>{t!(i18n, assignment.games)}</dt><dd>{games}</dd></div>
                <div><dt>{t!(i18n, assignment.pass_mark)}</dt><dd>{pass_mark}</dd></div>
                <div><dt>{t!(i18n, bots.allowed)}</dt><dd>{allowed_bots_name(i18n, allows)}</dd></div>
                <div>
                    <dt>{t!(i18n, assignment.late_work)}</dt>
                    <dd>{if admits_late { t_string!(i18n, assignment.late_admitted) } else { t_string!(i18n, assignment.late_refused) }}</dd>
                </div>
            </dl>
        }
    }
}

/// `path` has a query already.
#[component]
pub fn Downloads(path: String) -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <DownloadLink path=format!("{path}&format=xlsx") label=t!(i18n, assignment.download_xlsx) />
        <DownloadLink path label=t!(i18n, assignment.download_csv) />
    }
}

/// For a mark that has a score.
pub fn mark_badge(i18n: I18n, mark: &StudentMark) -> AnyView {
    let (class, verdict) = match mark.passed {
        true => ("badge text-bg-success", Signal::derive(t!(i18n, class.passed))),
        false => ("badge text-bg-danger", Signal::derive(t!(i18n, assignment.not_passed))),
    };
    view! { <span class="mark"><strong>{mark.score.map(|score| score.to_string())}</strong>" "<span class=class>{verdict}</span></span> }.into_any()
}
