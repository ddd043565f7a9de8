//! The sections of a page. The URL says which is on show, so it outlasts a reload and Back works.

use leptos_router::hooks::use_query_map;

use crate::ui::prelude::*;

/// The name in `?tab=`, if it is one of `names`, and otherwise the first.
fn tab_in_url(names: Vec<&'static str>) -> Memo<&'static str> {
    let query = use_query_map();
    Memo::new(move |_| {
        let asked = names.iter().find(|name| query.read().get_str("tab") == Some(name));
        asked.or(names.first()).copied().unwrap_or_default()
    })
}

/// Gives the links, and the name of the section on show.
pub fn page_tabs(
    path: &str,
    tabs: Vec<(&'static str, Signal<&'static str>)>,
) -> (AnyView, Memo<&'static str>) {
    let shown = tab_in_url(tabs.iter().map(|&(name, _)| name).collect());
    let links = tabs.into_iter().map(|(name, label)| view! {
        <a class="btn btn-light btn-sm" href=format!("{path}?tab={name}") aria-current=move || (shown.get() == name).then_some("page")>{label}</a>
    });
    (view! { <div class="page-tabs">{links.collect_view()}</div> }.into_any(), shown)
}
