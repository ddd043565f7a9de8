use crate::{
    api::bots::reference,
    protocol::{ApiEntry, ApiSection, STARTER_CODE},
    ui::{
        components::{Prose, loaded},
        prelude::*,
    },
};

#[component]
pub fn DocsPage() -> impl IntoView {
    let i18n = use_i18n();
    let entries = Resource::new(move || i18n.get_locale().to_string(), reference);
    let sections = |entries: Vec<ApiEntry>| {
        let sections = entries.chunk_by(|a, b| a.section == b.section);
        sections.map(|entries| view! { <Section entries=entries.to_vec() /> }).collect_view()
    };
    view! {
        <Title text=move || t_string!(i18n, site.docs) />
        <header class="page-head"><h1>{t!(i18n, site.docs)}</h1></header>
        <section class="panel">
            <h2>{t!(i18n, bots.rules)}</h2>
            <ul class="mb-0">
                <li>{t!(i18n, bots.rule_moves)}</li>
                <li>{t!(i18n, bots.rule_growth)}</li>
                <li>{t!(i18n, bots.rule_crash)}</li>
                <li>{t!(i18n, bots.rule_clock)}</li>
            </ul>
        </section>
        <section class="panel">
            <h2>{t!(i18n, bots.writing)}</h2>
            <p><Prose text=Signal::derive(move || t_string!(i18n, bots.writing_about).to_owned()) /></p>
            <pre class="code"><code>{STARTER_CODE}</code></pre>
            <p class="mb-0">{t!(i18n, bots.examples_about)}</p>
        </section>
        {loaded(entries, sections)}
    }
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
            <Prose text=entry.about />
            <code class="example">{entry.example}<span>{format!("  // {}", entry.gives)}</span></code>
        </dd>
    });
    Some(view! {
        <section class="panel">
            <h2>{heading}</h2>
            <dl class="reference">{entries.collect_view()}</dl>
        </section>
    })
}
