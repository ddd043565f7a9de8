use crate::ui::{prelude::*, response};

#[component]
pub fn NotFoundPage() -> impl IntoView {
    let i18n = use_i18n();
    response::set_status(404);
    view! {
        <Title text=t!(i18n, site.not_found) />
        <section class="panel narrow text-center">
            <h1>{t!(i18n, site.not_found)}</h1>
            <p>{t!(i18n, site.not_found_about)}</p>
            <a class="btn btn-primary" href="/play">{t!(i18n, site.play)}</a>
        </section>
    }
}
