//! Headings for columns of figures, which a phone has room for only in short.

use crate::ui::prelude::*;

#[component]
pub fn ShortHeading(
    #[prop(into)] long: Signal<&'static str>,
    #[prop(into)] short: Signal<&'static str>,
) -> impl IntoView {
    view! { <th class="figure" data-short=short title=long><span>{long}</span></th> }
}

#[component]
pub fn ResultHeadings() -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <ShortHeading long=t!(i18n, site.wins) short=t!(i18n, site.wins_short) />
        <ShortHeading long=t!(i18n, site.draws) short=t!(i18n, site.draws_short) />
        <ShortHeading long=t!(i18n, site.losses) short=t!(i18n, site.losses_short) />
    }
}
