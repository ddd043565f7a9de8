//! Submissions that are much alike, and two of them side by side.

use kob_protocol::{AssignmentId, Author, ComparedCode, KnownCode, SimilarPair, SimilarityReport};
use leptos_router::hooks::use_query_map;

use crate::{
    api::assignments::{compare_submissions, get_similarity},
    ui::{
        components::{Polled, student_name},
        prelude::*,
    },
};

#[component]
pub fn Similarity(id: AssignmentId) -> impl IntoView {
    let i18n = use_i18n();
    let report = Polled::once(move || get_similarity(id));
    view! {
        <section class="panel similarity">
            <p>{t!(i18n, assignment.similarity_about)}</p>
            {report.note()}
            {move || report.value.get().map(|report| view! { <Report id report /> })}
        </section>
    }
}

#[component]
fn Report(id: AssignmentId, report: SimilarityReport) -> impl IntoView {
    let i18n = use_i18n();
    let SimilarityReport { compared, pairs, pairs_left_out, known } = report;
    let query = use_query_map();
    let found = pairs.len() + pairs_left_out;
    let pairs = pairs.into_iter().map(|SimilarPair { authors, percent }| {
        let key = format!("{}-{}", authors[0].submission, authors[1].submission);
        let link = format!("/assignments/{id}?tab=similarity&pair={key}");
        let is_open = Memo::new(move |_| query.read().get_str("pair") == Some(&key));
        let [first, second] = authors.clone().map(name);
        view! {
            <li>
                <span class="grow">{first}" · "{second}</span>
                <span>{move || t_string!(i18n, assignment.in_common, percent)}</span>
                <a class="btn btn-light btn-sm" hidden=is_open href=link data-noscroll="">{t!(i18n, assignment.side_by_side)}</a>
                <Show when=move || is_open.get()><SideBySide id authors=authors.clone() /></Show>
            </li>
        }
    });
    let has_known = !known.is_empty();
    let known = known.into_iter().map(|(author, code)| {
        let link = format!("/submissions/{}", author.submission);
        let what = move || match code {
            KnownCode::Lesson(number) => t_string!(i18n, assignment.holds_lesson, number),
            KnownCode::House(house) => t_string!(i18n, assignment.holds_house, name = house.name()),
        };
        view! { <li><span class="grow">{name(author)}</span><a href=link>{what}</a></li> }
    });
    view! {
        <h2>{move || t_string!(i18n, assignment.pairs_found, found, compared)}</h2>
        <ul class="rows pairs">{pairs.collect_view()}</ul>
        <p class="prompt" hidden={pairs_left_out == 0}>{t!(i18n, assignment.only_closest)}</p>
        <h2 class="mt-3" hidden=!has_known>{t!(i18n, assignment.known_code)}</h2>
        <ul class="rows known">{known.collect_view()}</ul>
    }
}

fn name(author: Author) -> impl IntoView {
    student_name(author.real_name, author.username)
}

#[component]
fn SideBySide(id: AssignmentId, authors: [Author; 2]) -> impl IntoView {
    let [first, second] = [&authors[0], &authors[1]].map(|author| author.submission);
    let codes = Polled::once(move || compare_submissions(id, first, second));
    let authors = StoredValue::new(authors);
    let side = |(ComparedCode { code, shared_lines }, author): (ComparedCode, Author)| {
        let lines =
            code.lines().zip(1..).map(|(text, line)| match shared_lines.binary_search(&line) {
                Ok(_) => view! { <mark>{format!("{text}\n")}</mark> }.into_any(),
                Err(_) => view! { <span>{format!("{text}\n")}</span> }.into_any(),
            });
        view! { <div><h3>{name(author)}</h3><pre class="code" tabindex="0">{lines.collect_view()}</pre></div> }
    };
    let both = move |codes: Vec<ComparedCode>| {
        codes.into_iter().zip(authors.get_value()).map(side).collect_view()
    };
    view! { <div class="side-by-side">{codes.note()}{move || codes.value.get().map(both)}</div> }
}
