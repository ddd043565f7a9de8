use crate::{
    protocol::{Failure, Place},
    ui::prelude::*,
    wording,
};

/// Text in which `backticks` mark code.
#[component]
pub fn Prose(#[prop(into)] text: Signal<String>) -> impl IntoView {
    move || {
        let text = text.get();
        let parts = text.split('`').enumerate().map(|(index, part)| match index % 2 {
            0 => part.to_owned().into_any(),
            _ => view! { <code>{part.to_owned()}</code> }.into_any(),
        });
        parts.collect_view()
    }
}

/// Why a bot did not compile or gave no move, with the place and the call stack.
#[component]
pub fn FailureNote(failure: Failure) -> impl IntoView {
    let i18n = use_i18n();
    let Failure { problem, at, stack } = failure;
    let place = at.map(|Place { line, column }| view! { <strong class="d-block">{move || t_string!(i18n, problem.place, line, column)}</strong> });
    let frames = stack
        .into_iter()
        .map(|frame| view! { <li>{move || wording::frame(i18n.get_locale(), &frame)}</li> });
    view! {
        <div class="alert alert-warning failure" role="alert">
            {place}
            <Prose text=Signal::derive(move || wording::problem(i18n.get_locale(), &problem)) />
            <ul>{frames.collect_view()}</ul>
        </div>
    }
}
