use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate},
    location::Url,
};

use crate::ui::{prelude::*, response};

/// A link to a page that is a detour, such as `/login`, which then leads on to `next`.
pub fn link_leading_back(page: &str, next: &str) -> String {
    format!("{page}?next={}", Url::escape(next))
}

/// Leads to the login page, and from there back here.
#[component]
pub fn SignInFirst() -> impl IntoView {
    let location = use_location();
    let viewer = Viewer::get();
    let navigate = use_navigate();
    let query = location.query.read_untracked().to_query_string();
    let login = link_leading_back("/login", &(location.pathname.get_untracked() + query.as_str()));
    response::redirect(&login);
    Effect::new(move || {
        viewer.user.set(None);
        untrack(|| navigate(&login, NavigateOptions { replace: true, ..Default::default() }));
    });
}
