use kob_protocol::PAGE_SIZE;
use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate, use_query_map},
};

use crate::ui::prelude::*;

/// The page of a list that the URL asks for.
pub fn page_number(parameter: &'static str) -> Memo<Option<u64>> {
    let query = use_query_map();
    Memo::new(move |_| query.read().get_str(parameter)?.parse().ok())
}

/// Links to the pages before and after. They keep the rest of the query. A page past the end leads to
/// the last one.
#[component]
pub fn Pager(
    page: u64,
    total: u64,
    #[prop(default = "page")] parameter: &'static str,
) -> impl IntoView {
    let i18n = use_i18n();
    let location = use_location();
    let pages = total.div_ceil(PAGE_SIZE).max(1);
    let link = move |to: u64| {
        let mut query = location.query.get();
        query.replace(parameter, to.to_string());
        let exists = (1..=pages).contains(&to);
        exists.then(|| location.pathname.get() + query.to_query_string().as_str())
    };
    if page > pages {
        let navigate = use_navigate();
        let last = untrack(|| link(pages)).unwrap_or_default();
        Effect::new(move || {
            navigate(&last, NavigateOptions { replace: true, ..Default::default() })
        });
    }
    (pages > 1 || page > 1).then(|| view! {
        <nav class="pager" aria-label=t!(i18n, site.pages)>
            <a class="btn btn-light" data-noscroll="" class:disabled=page == 1 href=move || link((page - 1).min(pages))>{t!(i18n, site.previous)}</a>
            <span>{move || t_string!(i18n, site.page_of, page, pages)}</span>
            <a class="btn btn-light" data-noscroll="" class:disabled={page >= pages} href=move || link(page.saturating_add(1))>{t!(i18n, site.next)}</a>
        </nav>
    })
}
