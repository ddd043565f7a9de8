use leptos_router::{components::Form, hooks::use_query_map};

use crate::{
    api::sharing::list_partners,
    protocol::{Listing, Partner},
    ui::{
        components::{Avatar, Pager, loaded, page_number},
        prelude::*,
    },
};

/// Other users' bots that can be played against, and read if they are shared.
#[component]
pub fn Partners() -> impl IntoView {
    let (i18n, page, query) = (use_i18n(), page_number("others"), use_query_map());
    let search = Memo::new(move |_| query.read().get("search").unwrap_or_default());
    let partners = Resource::new(
        move || (search.get(), page.get()),
        |(search, page)| list_partners(search, page),
    );
    view! {
        <section class="panel partners">
            <h2>{t!(i18n, bots.of_others)}</h2>
            <Form action="/bots" attr:class="filters">
                <input type="search" class="form-control w-auto" name="search" maxlength="100" value=search.get_untracked() aria-label=move || t_string!(i18n, bots.title_or_owner) placeholder=move || t_string!(i18n, bots.title_or_owner) />
                <button class="btn btn-light">{t!(i18n, site.search)}</button>
            </Form>
            {loaded(partners, |partners| view! { <PartnerRows partners /> })}
        </section>
    }
}

#[component]
fn PartnerRows(partners: Listing<Partner>) -> impl IntoView {
    let i18n = use_i18n();
    if partners.total == 0 {
        return view! { <p class="mb-0 text-body-secondary">{t!(i18n, bots.no_partners)}</p> }
            .into_any();
    }
    let rows = partners.items.into_iter().map(|bot| view! {
        <li>
            <span class="player"><Avatar user=Some(bot.owner) /><span class="name">{bot.nickname}</span></span>
            <span class="grow"><strong>{bot.title}</strong>" "<span class="prompt">{bot.description}</span></span>
            {bot.shared.then(|| view! { <a class="btn btn-light btn-sm" href=format!("/bots/{}", bot.id)>{t!(i18n, bots.read_code)}</a> })}
            <a class="btn btn-light btn-sm" href=format!("/play?opponent={}", bot.id)>{t!(i18n, bots.play_against)}</a>
        </li>
    });
    view! {
        <ul class="rows">{rows.collect_view()}</ul>
        <Pager page=partners.page total=partners.total parameter="others" />
    }
    .into_any()
}
