//! Students by lessons and assignments, to show who needs help.

use std::cmp::Reverse;

use kob_protocol::{ClassId, Failure, Grid, GridCell, GridRow, Topic, UserId};
use leptos_router::hooks::use_query_map;

use crate::{
    api::class_work::get_grid,
    ui::{
        components::{LocalTime, Polled, TextWithCode, duration_text, student_name, topic_name},
        prelude::*,
    },
    wording,
};

const POLL_MS: u32 = 4000;

#[component]
pub fn ProgressGrid(id: ClassId) -> impl IntoView {
    let i18n = use_i18n();
    let grid = Polled::new(None, POLL_MS, move || get_grid(id));
    let query = use_query_map();
    let puts_stuck_first = Memo::new(move |_| query.read().get_str("sort") == Some("stuck"));
    let table = move || {
        let mut grid = grid.value.get()?;
        if grid.rows.is_empty() {
            let people = format!("/classes/{id}?tab=people");
            return Some(
                view! { <p class="empty"><a href=people>{t!(i18n, class.no_students)}</a></p> }
                    .into_any(),
            );
        }
        if puts_stuck_first.get() {
            grid.rows.sort_by_key(|row| Reverse(row.stuck_minutes));
        }
        Some(grid_table(i18n, id, grid))
    };
    let order = move |sort: &'static str, is_stuck_first, label: Signal<&'static str>| {
        view! {
            <a class="btn btn-light btn-sm" href=format!("/classes/{id}?sort={sort}") aria-current=move || (puts_stuck_first.get() == is_stuck_first).then_some("true")>{label}</a>
        }
    };
    view! {
        <section class="panel">
            <div class="turn-head mb-2">
                <p class="prompt mb-0">{t!(i18n, class.grid_about)}</p>
                <div class="btn-group">
                    {order("name", false, Signal::derive(t!(i18n, class.by_username)))}
                    {order("stuck", true, Signal::derive(t!(i18n, class.stuck_first)))}
                </div>
            </div>
            {grid.note()}
            {table}
        </section>
    }
}

fn grid_table(i18n: I18n, class: ClassId, Grid { topics, rows }: Grid) -> AnyView {
    let headings = topics.iter().map(|(topic, name)| match *topic {
        Topic::Lesson(index) => view! { <th scope="col">{t_string!(i18n, class.lesson_short, number = index + 1)}</th> }.into_any(),
        Topic::Assignment(id) => view! { <th scope="col" class="named"><a href=format!("/assignments/{id}")>{name.clone()}</a></th> }.into_any(),
    });
    let rows = rows.into_iter().map(|GridRow { id, username, real_name, cells, stuck_minutes }| {
        // Times in one format sort as text does.
        let last = cells.iter().flatten().max_by_key(|cell| cell.active_at.as_ref().map(|at| &at.0)).cloned();
        let error = last.as_ref().and_then(|cell| cell.last_error.as_ref()).map(|failure| error_text(i18n, failure));
        let cells = cells.into_iter().zip(&topics).map(|(cell, (topic, name))| grid_cell(i18n, class, id, *topic, name, cell));
        view! {
            <tr>
                <th scope="row">{student_name(real_name, username)}</th>
                {cells.collect_view()}
                <td>{stuck_minutes.map(|minutes| duration_text(i18n, minutes))}</td>
                <td class="last">
                    {last.and_then(|cell| cell.active_at).map(|at| view! { <LocalTime at /> })}
                    {error.map(|text| view! { <div class="text-danger"><TextWithCode text /></div> })}
                </td>
            </tr>
        }
    });
    view! {
        <div class="table-responsive" tabindex="0">
            <table class="table class-table class-grid">
                <thead>
                    <tr>
                        <th scope="col">{t!(i18n, class.student)}</th>
                        {headings.collect_view()}
                        <th scope="col">{t!(i18n, class.stuck_for)}</th>
                        <th scope="col" class="last">{t!(i18n, class.last_activity)}</th>
                    </tr>
                </thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn grid_cell(
    i18n: I18n,
    class: ClassId,
    student: UserId,
    topic: Topic,
    name: &str,
    cell: Option<GridCell>,
) -> AnyView {
    let Some(GridCell { passed, attempts, best_score, last_error, mark, .. }) = cell else {
        return view! { <td><span class="visually-hidden">{t!(i18n, class.not_started)}</span></td> }.into_any();
    };
    let (style, sign, state) = match (passed, &last_error) {
        (true, _) => ("passed", "✓ ", t_string!(i18n, class.passed)),
        (false, Some(_)) => ("trying", "! ", t_string!(i18n, class.trying)),
        (false, None) => ("trying", "", t_string!(i18n, class.trying)),
    };
    let error = last_error.map(|failure| error_text(i18n, &failure)).unwrap_or_default();
    let best = best_score.map(|score| format!("{score}% ")).unwrap_or_default();
    let (headline, below) = match mark {
        Some(mark) => (mark.to_string(), best),
        None => (best, String::new()),
    };
    let title = format!("{} · {state} {error}", topic_name(i18n, topic, name));
    let work =
        (attempts > 0).then(|| format!("/classes/{class}/work?user={student}&topic={topic}"));
    view! {
        <td class=style>
            <a href=work title=title>
                <span class="visually-hidden">{state}" "</span>
                {sign}{headline}
                <small>{format!(" {below}×{attempts}")}</small>
            </a>
        </td>
    }
    .into_any()
}

fn error_text(i18n: I18n, failure: &Failure) -> String {
    wording::problem(i18n.get_locale(), &failure.problem)
}
