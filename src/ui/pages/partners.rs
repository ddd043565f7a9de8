use kob_protocol::{BotKind, Listing, Partner};

use crate::{
    api::sharing::list_partners,
    ui::{
        components::{
            Avatar, Empty, KindBadge, Pager, SearchForm, loaded, page_number, search_text,
        },
        prelude::*,
    },
};

/// Other users' bots that can be played against, and read if they are shared.
#[component]
pub fn Partners() -> impl IntoView {
    let i18n = use_i18n();
    let page = page_number("others");
    let search = search_text();
    let partners = Resource::new(
        move || (search.get(), page.get()),
        |(search, page)| list_partners(search, page),
    );
    view! {
        <section class="panel partners">
            <h2>{t!(i18n, bots.of_others)}</h2>
            <SearchForm page="/bots" hint=Signal::derive(t!(i18n, bots.title_or_owner)) />
            {loaded(partners, |partners| view! { <PartnerRows partners /> })}
        </section>
    }
}

#[component]
fn PartnerRows(partners: Listing<Partner>) -> impl IntoView {
    let i18n = use_i18n();
    if partners.total == 0 {
        return view! { <Empty text=t!(i18n, bots.no_partners) /> }.into_any();
    }
    let rows = partners.items.into_iter().map(|bot| view! {
        <li>
            <span class="player"><Avatar user=Some(bot.owner) /><span class="name">{bot.nickname}</span></span>
            <span class="grow"><strong>{bot.title}</strong>" "<KindBadge kind=bot.kind online=bot.online />" "<span class="prompt">{bot.description}</span></span>
            {(bot.shared && bot.kind != BotKind::Remote).then(|| view! { <a class="btn btn-light btn-sm" href=format!("/bots/{}", bot.id)>{t!(i18n, bots.read_code)}</a> })}
            <a class="btn btn-light btn-sm" hidden={bot.kind == BotKind::Remote && !bot.online} href=format!("/play?opponent={}", bot.id)>{t!(i18n, bots.play_against)}</a>
        </li>
    });
    view! {
        <ul class="rows">{rows.collect_view()}</ul>
        <Pager page=partners.page total=partners.total parameter="others" />
    }
    .into_any()
}
