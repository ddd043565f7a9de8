//! What the site teaches: pages of `docs/`, and `lessons/`. The server turns their Markdown into
//! HTML, so neither the text nor a parser is in the page bundle.

mod lessons;
mod markdown;
mod picture;

use kob_protocol::Article;
pub use lessons::lessons;

/// Markdown in each language.
struct Translations {
    name: &'static str,
    en: &'static str,
    zh: &'static str,
}

impl Translations {
    fn article(&self, language: &str) -> Article {
        markdown::article(self.name, if language == "zh" { self.zh } else { self.en })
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

const PAGES: [Translations; 3] = [page!("rules"), page!("rhai"), page!("porting")];

/// `language` is a two-letter code.
pub fn pages(language: &str) -> Vec<Article> {
    PAGES.iter().map(|page| page.article(language)).collect()
}
