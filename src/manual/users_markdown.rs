//! Markdown that a user wrote, such as an assignment's brief, as HTML that is safe in a page.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html::push_html};

/// HTML becomes text. A picture becomes a link, since pages may load none from elsewhere.
pub fn users_markdown(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
        .map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(
                Tag::Link { link_type, dest_url, title, id }
                | Tag::Image { link_type, dest_url, title, id },
            ) => {
                let dest_url = if is_a_plain_link(&dest_url) { dest_url } else { "".into() };
                Event::Start(Tag::Link { link_type, dest_url, title, id })
            }
            Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
            Event::Start(Tag::Heading { level, id, classes, attrs }) => {
                Event::Start(Tag::Heading { level: below_the_pages(level), id, classes, attrs })
            }
            Event::End(TagEnd::Heading(level)) => {
                Event::End(TagEnd::Heading(below_the_pages(level)))
            }
            // Alignment is written as a style, which the content security policy refuses.
            Event::Start(Tag::Table(_)) => Event::Start(Tag::Table(Vec::new())),
            other => other,
        });
    let mut html = String::new();
    push_html(&mut html, events);
    html
}

/// One with any other scheme could run a script.
fn is_a_plain_link(url: &str) -> bool {
    url.starts_with('/')
        || url.split_once(':').is_none_or(|(scheme, _)| {
            ["http", "https", "mailto"].contains(&&*scheme.to_lowercase())
        })
}

fn below_the_pages(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from(level as usize + 1).unwrap_or(HeadingLevel::H6)
}

#[cfg(test)]
mod tests {
    use super::users_markdown;

    #[test]
    fn markdown_is_kept_and_nothing_can_run() {
        let html = users_markdown(
            "# Aim\n\n**Win** <b onclick=x>\n\n<script>x</script>\n\n[a](JavaScript:x) [b](java&#9;script:x) ![c](https://example.org/c.png) [d](/docs)",
        );
        for part in [
            "<h2>Aim</h2>",
            "<strong>Win</strong> &lt;b",
            "&lt;script",
            r#"<a href="">a"#,
            r#"<a href="">b"#,
            r#"<a href="https://example.org/c.png">c"#,
            r#"href="/docs""#,
        ] {
            assert!(html.contains(part), "{part} in {html}");
        }
    }
}
