use kob_protocol::{Bot, Listing};

use super::partners::Partners;
use crate::{
    api::bots::list_bots,
    ui::{
        browser::use_go_to,
        components::{
            Empty, KindBadge, LocalTime, ModulePicker, Pager, Requests, create_module_bot, loaded,
            page_number,
        },
        prelude::*,
    },
};

#[component]
pub fn BotsPage() -> impl IntoView {
    let i18n = use_i18n();
    let page = page_number("page");
    let bots = Resource::new(move || page.get(), list_bots);
    let go_to = use_go_to();
    let requests = Requests::new();
    let create = move |file| {
        requests.send(create_module_bot(file), move |id| go_to(&format!("/bots/{id}/edit")))
    };
    view! {
        <Title text=t!(i18n, bots.mine) />
        <header class="page-head">
            <h1>{t!(i18n, bots.mine)}</h1>
            <div class="actions">
                <a href="/docs/languages">{t!(i18n, bots.other_languages)}</a>
                <ModulePicker label=t!(i18n, bots.upload_module) class="btn btn-light" requests on_file=create />
                <a class="btn btn-primary" href="/bots/new/edit">{t!(i18n, bots.create)}</a>
            </div>
        </header>
        {requests.note()}
        {loaded(bots, |bots| view! { <BotTable bots /> })}
        <Partners />
    }
}

#[component]
fn BotTable(bots: Listing<Bot>) -> impl IntoView {
    let i18n = use_i18n();
    if bots.total == 0 {
        return view! { <div class="panel"><Empty text=t!(i18n, bots.none) /></div> }.into_any();
    }
    let rows = bots.items.into_iter().map(|bot| view! {
        <tr>
            <td>
                <a href=format!("/bots/{}", bot.id)>{bot.title}</a>" "
                <KindBadge kind=bot.kind online=bot.online />
                {bot.compile_error.map(|_| view! { <span class="badge text-bg-warning ms-2">{t!(i18n, bots.broken)}</span> })}
                {bot.shared.then(|| view! { <span class="badge text-bg-light ms-2">{t!(i18n, bots.shared)}</span> })}
                {(bot.paused || bot.paused_for_forfeits).then(|| view! { <span class="badge text-bg-warning ms-2">{t!(i18n, admin.is_paused)}</span> })}
                {bot.ladder_version.filter(|_| !bot.paused_for_forfeits).map(|version| view! { <span class="badge text-bg-light ms-2">{move || t_string!(i18n, ladder.live_version, version)}</span> })}
            </td>
            <td>{bot.version}</td>
            <td class="created"><LocalTime at=bot.created_at /></td>
            <td><LocalTime at=bot.updated_at /></td>
            <td class="text-end"><a class="btn btn-light btn-sm" href=format!("/bots/{}/edit", bot.id)>{t!(i18n, bots.edit)}</a></td>
        </tr>
    });
    view! {
        <div class="panel table-responsive">
            <table class="table own-bots">
                <thead>
                    <tr>
                        <th>{t!(i18n, bots.title)}</th>
                        <th>{t!(i18n, bots.version)}</th>
                        <th class="created">{t!(i18n, bots.created)}</th>
                        <th>{t!(i18n, bots.modified)}</th>
                        <td></td>
                    </tr>
                </thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
        <Pager page=bots.page total=bots.total />
    }
    .into_any()
}
