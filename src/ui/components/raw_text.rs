//! Leptos writes the text of `<title>` and `<textarea>` into a page as it is, so these escape it.

use crate::ui::{announcer::announce, prelude::*};

const ON_SERVER: bool = cfg!(feature = "ssr");

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// The `inner_html` of a `<textarea>` that holds `text`.
pub fn textarea_html(text: &str) -> String {
    // When a whole page is parsed, a line break just after the opening tag is dropped.
    if ON_SERVER { format!("\n{}", escaped(text)) } else { escaped(text) }
}

/// News for someone who is not looking at the page. It goes before the title in the browser's tab.
#[derive(Clone, Copy)]
pub struct TitleAlert(pub RwSignal<Option<&'static str>>);

impl TitleAlert {
    pub fn provide() {
        provide_context(Self(RwSignal::new(None)));
    }

    pub fn get() -> Self {
        expect_context()
    }
}

/// The name of the page, for the browser's tab.
#[component]
pub fn Title(#[prop(into)] text: TextProp) -> impl IntoView {
    let i18n = use_i18n();
    let title = move || format!("{} · {}", text.get(), t_string!(i18n, site.name));
    // A page that comes without a load is not read out by itself.
    announce(title.clone());
    let TitleAlert(alert) = TitleAlert::get();
    let title = move || match alert.get() {
        Some(alert) => format!("● {alert} · {}", title()),
        None => title(),
    };
    // The server reads the title after rendering, when this request's signals are out of reach.
    let text = if ON_SERVER {
        escaped(&untrack(title)).into()
    } else {
        // leptos_meta can keep a title after its page has gone, and ask for it again.
        let title = Signal::derive(title);
        TextProp::from(move || title.try_get().unwrap_or_default())
    };
    view! { <leptos_meta::Title text /> }
}
