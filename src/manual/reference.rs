//! The manual's page on the bot API, which is made from the engine's own reference.

use kob_protocol::{ApiEntry, ApiSection, Article, ManualTitle};
use leptos::prelude::*;

use super::markdown::inline;
use crate::i18n::*;

pub const NAME: &str = "bot-api";

fn locale(language: &str) -> Locale {
    if language == "zh" { Locale::zh } else { Locale::en }
}

pub fn title(language: &str) -> ManualTitle {
    ManualTitle { name: NAME.to_owned(), title: td_string!(locale(language), bots.api).to_owned() }
}

pub fn article(language: &str) -> Article {
    let locale = locale(language);
    let entries = kob_engine::reference::describe(language);
    let sections = entries.chunk_by(|a, b| a.section == b.section);
    let page = view! {
        <p inner_html=inline(td_string!(locale, bots.limits)) />
        <p>{td_string!(locale, bots.examples_about)}</p>
        {sections.map(|entries| section(locale, entries)).collect_view()}
    };
    let ManualTitle { name, title } = title(language);
    Article { name, title, html: page.to_html() }
}

fn section(locale: Locale, entries: &[ApiEntry]) -> impl IntoView + use<> {
    let heading = entries.first().map(|entry| match entry.section {
        ApiSection::Basics => td_string!(locale, bots.basics),
        ApiSection::Search => td_string!(locale, bots.search),
        ApiSection::Sets => td_string!(locale, bots.sets),
    });
    let entries = entries.iter().cloned().map(|entry| view! {
        <dt><code>{entry.usage}</code></dt>
        <dd>
            <span inner_html=inline(&entry.about) />
            " "<span class="prompt">{td_string!(locale, bots.charge, charge = entry.charge)}</span>
            <code class="example">{entry.example}<span class="code-comment">{format!("  // {}", entry.gives)}</span></code>
        </dd>
    });
    view! {
        <h3>{heading}</h3>
        <dl class="reference">{entries.collect_view()}</dl>
    }
}
