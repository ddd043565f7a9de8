use leptos_router::{components::Form, hooks::use_query_map};

use crate::ui::prelude::*;

/// The `search` in the URL.
pub fn search_text() -> Memo<String> {
    let query = use_query_map();
    Memo::new(move |_| query.read().get("search").unwrap_or_default())
}

/// Leads to `page` with a search. `children` stand beside it.
#[component]
pub fn SearchForm(
    page: &'static str,
    #[prop(into)] hint: Signal<&'static str>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let i18n = use_i18n();
    let search = search_text();
    view! {
        <Form action=page attr:class="filters">
            {move || view! { <input type="search" class="form-control w-auto" name="search" maxlength="100" value=search.get() aria-label=hint placeholder=hint /> }}
            <button class="btn btn-light">{t!(i18n, site.search)}</button>
            {children.map(|children| children())}
        </Form>
    }
}
