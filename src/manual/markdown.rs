//! Markdown to HTML, with pictures of the board and with comments marked in code.

use kob_protocol::Article;
use pulldown_cmark::{
    CodeBlockKind, CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html::push_html,
};

use super::picture::picture;

/// The first line is the title.
pub fn title_and_body(markdown: &str) -> (&str, &str) {
    let (title, body) = markdown.split_once('\n').unwrap_or_default();
    (title.trim_start_matches("# "), body)
}

/// A sentence whose only markup is code, between backticks.
pub fn inline(text: &str) -> String {
    let pieces = text.split('`').enumerate().map(|(index, piece)| match index % 2 {
        0 => Event::Text(piece.into()),
        _ => Event::Code(piece.into()),
    });
    let mut html = String::new();
    push_html(&mut html, pieces);
    html
}

pub fn article(name: &str, markdown: &str) -> Article {
    let (title, body) = title_and_body(markdown);
    let mut parser = Parser::new_ext(body, Options::ENABLE_TABLES);
    let mut events = Vec::new();
    while let Some(event) = parser.next() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let texts = parser.by_ref().map_while(|event| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                let text: String = texts.collect();
                let is_picture = kind == CodeBlockKind::Fenced("board".into());
                events.extend(if is_picture { figure(&text) } else { code(&text) });
            }
            // What scrolls sideways must be in reach of the keyboard.
            Event::Start(Tag::Table(_)) => {
                events.extend([markup(r#"<div class="table-responsive" tabindex="0">"#), event]);
            }
            Event::End(TagEnd::Table) => events.extend([event, markup("</div>")]),
            other => events.push(for_the_site(other)),
        }
    }
    let mut html = String::new();
    push_html(&mut html, events.into_iter());
    Article { name: name.to_owned(), title: title.to_owned(), html }
}

/// Headings go down a level, since the page has its own, and links to files become links to pages.
fn for_the_site(mut event: Event) -> Event {
    match &mut event {
        Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
            *level = HeadingLevel::try_from(*level as usize + 1).unwrap_or(HeadingLevel::H6);
        }
        Event::Start(Tag::Link { dest_url, .. }) => {
            if let Some(page) = dest_url.trim_start_matches("../").strip_suffix(".md") {
                *dest_url = format!("/docs/{page}").into();
            }
        }
        _ => {}
    }
    event
}

fn markup(html: impl Into<CowStr<'static>>) -> Event<'static> {
    Event::Html(html.into())
}

fn plain(text: &str) -> Event<'static> {
    Event::Text(text.to_owned().into())
}

/// A `board` block is the rows of a picture, a blank line, and a caption.
fn figure(block: &str) -> Vec<Event<'static>> {
    let (rows, caption) = block.split_once("\n\n").unwrap_or((block, ""));
    let opening = format!(r#"<figure class="picture">{}<figcaption>"#, picture(rows));
    vec![markup(opening), plain(caption.trim()), markup("</figcaption></figure>")]
}

fn code(block: &str) -> Vec<Event<'static>> {
    let mut events = vec![markup(r#"<pre class="code" tabindex="0"><code>"#)];
    for line in block.split_inclusive('\n') {
        let (code, comment) = line.split_at(line.find("// ").unwrap_or(line.len()));
        events.push(plain(code));
        if !comment.is_empty() {
            events.extend([
                markup(r#"<span class="code-comment">"#),
                plain(comment),
                markup("</span>"),
            ]);
        }
    }
    events.push(markup("</code></pre>"));
    events
}

#[cfg(test)]
mod tests {
    use super::article;

    #[test]
    fn a_file_becomes_a_section() {
        let page = article(
            "a",
            "# Title\n\n## Part\n\n[API](../bot-api.md)\n\n```rhai\na < b // why\n```\n",
        );
        assert_eq!(page.title, "Title");
        for part in [
            "<h3>Part</h3>",
            r#"href="/docs/bot-api""#,
            r#"a &lt; b <span class="code-comment">// why"#,
        ] {
            assert!(page.html.contains(part), "{}", page.html);
        }
    }
}
