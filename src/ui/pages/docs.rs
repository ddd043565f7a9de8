//! The manual, on one page so that the browser's own search finds everything.

use kob_protocol::{ApiEntry, ApiSection, Article};

use crate::{
    api::{
        Reply,
        manual::{manual_pages, reference},
    },
    ui::{
        components::{TextWithCode, loaded},
        prelude::*,
        progress::link_to_learn,
    },
};

/// The pages that come before the bot API, which is not written in Markdown.
const BEFORE_THE_API: usize = 2;

#[component]
pub fn DocsPage() -> impl IntoView {
    let i18n = use_i18n();
    let manual = Resource::new(
        move || i18n.get_locale().to_string(),
        |language| async {
            Reply::Ok((manual_pages(language.clone()).await?, reference(language).await?))
        },
    );
    view! {
        <Title text=t!(i18n, site.docs) />
        <header class="page-head">
            <h1>{t!(i18n, site.docs)}</h1>
            <a class="btn btn-primary" href=link_to_learn()>{t!(i18n, lesson.begin)}</a>
        </header>
        {loaded(manual, |(pages, entries)| view! { <Manual pages entries /> })}
    }
}

#[component]
fn Manual(pages: Vec<Article>, entries: Vec<ApiEntry>) -> impl IntoView {
    let i18n = use_i18n();
    let (before, after) = pages.split_at_checked(BEFORE_THE_API)?;
    let links = |pages: &[Article]| {
        let link =
            |page: &Article| view! { <a href=format!("#{}", page.name)>{page.title.clone()}</a> };
        pages.iter().map(link).collect_view()
    };
    let articles = |pages: &[Article]| {
        let article = |Article { name, title, html }| {
            view! {
                <section class="panel article" id=name><h2>{title}</h2><div inner_html=html /></section>
            }
        };
        pages.iter().cloned().map(article).collect_view()
    };
    let sections = entries.chunk_by(|a, b| a.section == b.section);
    let sections = sections.map(|entries| view! { <Section entries=entries.to_vec() /> });
    Some(view! {
        <div class="manual">
            <nav aria-label=t!(i18n, site.contents)>
                {links(before)}
                <a href="#bot-api">{t!(i18n, bots.api)}</a>
                {links(after)}
            </nav>
            <div>
                {articles(before)}
                <section class="panel article" id="bot-api">
                    <h2>{t!(i18n, bots.api)}</h2>
                    <p><TextWithCode text=Signal::derive(move || t_string!(i18n, bots.limits).to_owned()) /></p>
                    <p>{t!(i18n, bots.examples_about)}</p>
                    {sections.collect_view()}
                </section>
                {articles(after)}
            </div>
        </div>
    })
}

#[component]
fn Section(entries: Vec<ApiEntry>) -> impl IntoView {
    let i18n = use_i18n();
    let section = entries.first()?.section;
    let heading = move || match section {
        ApiSection::Basics => t_string!(i18n, bots.basics),
        ApiSection::Search => t_string!(i18n, bots.search),
        ApiSection::Sets => t_string!(i18n, bots.sets),
    };
    let entries = entries.into_iter().map(|entry| view! {
        <dt><code>{entry.usage}</code></dt>
        <dd>
            <TextWithCode text=entry.about />
            <code class="example">{entry.example}<span class="code-comment">{format!("  // {}", entry.gives)}</span></code>
        </dd>
    });
    Some(view! {
        <h3>{heading}</h3>
        <dl class="reference">{entries.collect_view()}</dl>
    })
}
