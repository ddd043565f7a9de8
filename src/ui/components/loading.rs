//! Showing data that may be on its way, or may have been refused.

use std::str::FromStr;

use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate, use_params_map},
    location::Url,
};

use crate::{
    api::Reply,
    protocol::{ApiError, ErrorCode},
    ui::{pages::NotFoundPage, prelude::*, response},
    wording,
};

pub fn loaded<T, V>(
    data: Resource<Reply<T>>,
    show: impl Fn(T) -> V + Copy + Send + Sync + 'static,
) -> AnyView
where
    T: Clone + Send + Sync + 'static,
    V: IntoView + 'static,
{
    loaded_or(data, show, |error| view! { <Refusal error /> }.into_any())
}

/// For a part of a page that must stay whatever happens: a refusal is a note, and leads nowhere.
pub fn loaded_in_place<T, V>(
    data: Resource<Reply<T>>,
    show: impl Fn(T) -> V + Copy + Send + Sync + 'static,
) -> AnyView
where
    T: Clone + Send + Sync + 'static,
    V: IntoView + 'static,
{
    loaded_or(data, show, |error| view! { <ErrorNote code=error.code /> }.into_any())
}

fn loaded_or<T, V>(
    data: Resource<Reply<T>>,
    show: impl Fn(T) -> V + Copy + Send + Sync + 'static,
    refuse: fn(ApiError) -> AnyView,
) -> AnyView
where
    T: Clone + Send + Sync + 'static,
    V: IntoView + 'static,
{
    let i18n = use_i18n();
    let content = move || {
        let reply = data.get()?;
        Some(untrack(|| match reply {
            Ok(value) => show(value).into_any(),
            Err(error) => refuse(error),
        }))
    };
    let waiting =
        move || view! { <p class="text-body-secondary" role="status">{t!(i18n, site.loading)}</p> };
    view! { <Transition fallback=waiting>{content}</Transition> }.into_any()
}

/// The id in the page's path. One that does not parse names nothing.
pub fn path_id<T: FromStr + Clone + PartialEq + Send + Sync + 'static>(
    name: &'static str,
) -> Memo<Reply<T>> {
    let parameters = use_params_map();
    Memo::new(move |_| {
        let id = parameters.read().get_str(name).and_then(|id| id.parse().ok());
        id.ok_or_else(|| ErrorCode::NotFound.into())
    })
}

/// Stands in for a page whose data was refused.
#[component]
pub fn Refusal(error: ApiError) -> impl IntoView {
    match error.code {
        ErrorCode::SignInRequired => view! { <SignInFirst /> }.into_any(),
        ErrorCode::NotFound => view! { <NotFoundPage /> }.into_any(),
        code => {
            response::set_status(code.status());
            view! { <ErrorNote code /> }.into_any()
        }
    }
}

#[component]
pub fn ErrorNote(code: ErrorCode) -> impl IntoView {
    let i18n = use_i18n();
    view! { <p class="alert alert-danger" role="alert">{move || wording::error(i18n.get_locale(), code)}</p> }
}

/// `/login` or `/register`, leading back to `next`.
pub fn sign_in_link(page: &str, next: &str) -> String {
    format!("{page}?next={}", Url::escape(next))
}

/// Leads to the login page, and from there back here.
#[component]
pub fn SignInFirst() -> impl IntoView {
    let (location, viewer, navigate) = (use_location(), Viewer::get(), use_navigate());
    let query = location.query.read_untracked().to_query_string();
    let login = sign_in_link("/login", &(location.pathname.get_untracked() + query.as_str()));
    response::redirect(&login);
    Effect::new(move || {
        viewer.user.set(None);
        untrack(|| navigate(&login, NavigateOptions { replace: true, ..Default::default() }));
    });
}
