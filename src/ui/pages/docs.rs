//! The manual, a page at a time. The server makes each page's HTML.

use kob_protocol::{Article, ManualPage, ManualTitle};
use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate, use_params_map},
};

use crate::{
    api::manual::get_manual_page,
    ui::{components::loaded, lessons::NEXT_LESSON, prelude::*},
};

const FIRST_PAGE: &str = "rules";

#[component]
pub fn DocsPage() -> impl IntoView {
    let i18n = use_i18n();
    let parameters = use_params_map();
    let name = move || parameters.read().get("page").unwrap_or_else(|| FIRST_PAGE.to_owned());
    let page = Resource::new(
        move || (name(), i18n.get_locale().to_string()),
        |(name, language)| get_manual_page(name, language),
    );
    loaded(page, |page| view! { <Manual page /> })
}

#[component]
fn Manual(page: ManualPage) -> impl IntoView {
    let i18n = use_i18n();
    let ManualPage { contents, article: Article { name: shown, title, html } } = page;
    follow_old_links(contents.iter().map(|page| page.name.clone()).collect());
    let links = contents.into_iter().map(|ManualTitle { name, title }| {
        let current = (name == shown).then_some("page");
        view! { <a href=format!("/docs/{name}") aria-current=current>{title}</a> }
    });
    let links = links.collect_view();
    let tab_title = title.clone();
    view! {
        <Title text=move || format!("{} · {tab_title}", t_string!(i18n, site.docs)) />
        <header class="page-head">
            <h1>{t!(i18n, site.docs)}</h1>
            <a class="btn btn-primary" href=NEXT_LESSON>{t!(i18n, lesson.begin)}</a>
        </header>
        <div class="manual">
            <nav aria-label=t!(i18n, site.contents)>{links}</nav>
            <section class="panel article" id=shown><h2>{title}</h2><div inner_html=html /></section>
        </div>
    }
}

/// The first release had one page, with links such as `/docs#rhai`. The server never sees a fragment.
fn follow_old_links(names: Vec<String>) {
    let fragment = use_location().hash;
    let navigate = use_navigate();
    Effect::new(move || {
        let fragment = fragment.get();
        let name = fragment.trim_start_matches('#');
        if names.iter().any(|known| known == name) {
            navigate(
                &format!("/docs/{name}"),
                NavigateOptions { replace: true, ..Default::default() },
            );
        }
    });
}
