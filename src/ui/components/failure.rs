use std::sync::Arc;

use kob_protocol::{CodeLocation, Failure, Fix};

use crate::{ui::prelude::*, wording};

/// Text in which `backticks` mark code.
#[component]
pub fn TextWithCode(#[prop(into)] text: Signal<String>) -> impl IntoView {
    move || {
        let text = text.get();
        let parts = text.split('`').enumerate().map(|(index, part)| match index % 2 {
            0 => part.to_owned().into_any(),
            _ => view! { <code>{part.to_owned()}</code> }.into_any(),
        });
        parts.collect_view()
    }
}

/// Why a bot did not compile or gave no move, with the place and the call stack. With `code`, it
/// quotes the line.
#[component]
pub fn FailureNote(
    failure: Failure,
    #[prop(optional)] code: Option<Arc<str>>,
    #[prop(optional)] on_jump: Option<Callback<CodeLocation>>,
    #[prop(optional)] on_fix: Option<Callback<Fix>>,
    #[prop(optional)] is_warning: bool,
) -> impl IntoView {
    let i18n = use_i18n();
    let Failure { problem, at, stack, fix } = failure;
    let fix_button = fix.zip(on_fix).map(|(fix, on_fix)| view! {
        " "<button type="button" class="btn btn-light btn-sm" on:click=move |_| on_fix.run((*fix).clone())>{t!(i18n, problem.fix)}</button>
    });
    let (class, role) = if is_warning {
        ("alert warning", "note")
    } else {
        ("alert alert-warning failure", "alert")
    };
    let place = at.map(|at @ CodeLocation { line, column }| {
        let name = move || t_string!(i18n, problem.place, line, column);
        match on_jump {
            Some(jump) => view! { <button type="button" class="btn btn-link place d-block" on:click=move |_| jump.run(at)>{name}</button> }.into_any(),
            None => view! { <strong class="d-block">{name}</strong> }.into_any(),
        }
    });
    let quoted = code.zip(at).and_then(|(code, at)| {
        let index = at.line.checked_sub(1)?;
        let line = code.lines().nth(index as usize)?;
        Some(line.trim().to_owned())
    });
    let frames = stack
        .into_iter()
        .map(|frame| view! { <li>{move || wording::frame(i18n.get_locale(), &frame)}</li> });
    view! {
        <div class=class role=role>
            {is_warning.then(|| view! { <strong>{t!(i18n, problem.warning)}" · "</strong> })}
            {place}
            <TextWithCode text=Signal::derive(move || wording::problem(i18n.get_locale(), &problem)) />
            {fix_button}
            {quoted.map(|line| view! { <pre>{line}</pre> })}
            <ul>{frames.collect_view()}</ul>
        </div>
    }
}
