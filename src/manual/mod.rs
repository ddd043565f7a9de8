//! What the site teaches: pages of `docs/`, and `lessons/`. The server turns their Markdown into
//! HTML, so neither the text nor a parser is in the page bundle.

mod lessons;
mod markdown;
mod picture;
mod reference;
mod users_markdown;

use kob_protocol::{Article, ManualPage, ManualTitle};
pub use lessons::lessons;
pub use users_markdown::users_markdown;

/// Markdown in each language.
struct Translations {
    name: &'static str,
    en: &'static str,
    zh: &'static str,
}

impl Translations {
    fn article(&self, language: &str) -> Article {
        markdown::article(self.name, self.text(language))
    }

    fn title(&self, language: &str) -> ManualTitle {
        let (title, _) = markdown::title_and_body(self.text(language));
        ManualTitle { name: self.name.to_owned(), title: title.to_owned() }
    }

    fn text(&self, language: &str) -> &'static str {
        if language == "zh" { self.zh } else { self.en }
    }
}

macro_rules! page {
    ($name:literal) => {
        Translations {
            name: $name,
            en: include_str!(concat!("../../docs/", $name, ".md")),
            zh: include_str!(concat!("../../docs/zh/", $name, ".md")),
        }
    };
}

const PAGES: [Translations; 6] = [
    page!("rules"),
    page!("rhai"),
    page!("languages"),
    page!("modules"),
    page!("remote-bots"),
    page!("porting"),
];
/// How many of those come before the bot API, which is not written in Markdown.
const BEFORE_THE_API: usize = 2;

/// `language` is a two-letter code.
pub fn pages(language: &str) -> Vec<Article> {
    PAGES.iter().map(|page| page.article(language)).collect()
}

pub fn page(name: &str, language: &str) -> Option<ManualPage> {
    let article = match PAGES.iter().find(|page| page.name == name) {
        Some(page) => page.article(language),
        None if name == reference::NAME => reference::article(language),
        None => return None,
    };
    let mut contents: Vec<_> = PAGES.iter().map(|page| page.title(language)).collect();
    contents.insert(BEFORE_THE_API, reference::title(language));
    Some(ManualPage { contents, article })
}
