use kob_protocol::BotId;

use super::Source;
use crate::{
    api::sharing::share_bot,
    ui::{
        components::{FailureNote, LocalTime, ModuleFacts, Requests},
        prelude::*,
    },
};

#[component]
pub fn Code(source: Source) -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get().id.get_untracked();
    let (code, details) = match source {
        Source::Hidden => return None,
        Source::House(code) => (code, None),
        Source::Bot(bot) => {
            let id = bot.id;
            let shared = bot.shared;
            let is_mine = Some(bot.owner) == viewer;
            let details = view! {
                {is_mine.then(|| view! { <Sharing id shared /> })}
                <dl class="facts">
                    <div><dt>{t!(i18n, bots.version)}</dt><dd>{bot.version}</dd></div>
                    <div><dt>{t!(i18n, bots.created)}</dt><dd><LocalTime at=bot.created_at /></dd></div>
                    <div><dt>{t!(i18n, bots.modified)}</dt><dd><LocalTime at=bot.updated_at /></dd></div>
                </dl>
                {bot.compile_error.map(|failure| view! { <FailureNote failure /> })}
            };
            (bot.code, Some(details))
        }
    };
    let program = match code.parse() {
        Ok(module) => view! { <ModuleFacts module /> }.into_any(),
        Err(()) => view! { <pre class="code" tabindex="0"><code>{code}</code></pre> }.into_any(),
    };
    Some(view! {
        <section class="panel">
            <h2>{t!(i18n, bots.code)}</h2>
            {details}
            {program}
        </section>
    })
}

#[component]
fn Sharing(id: BotId, shared: bool) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let is_shared = RwSignal::new(shared);
    let toggle = move |_| {
        requests.send(share_bot(id, !is_shared.get()), move |bot| is_shared.set(bot.shared))
    };
    view! {
        <div class="turn-head mb-2">
            <p class="mb-0">{move || if is_shared.get() { t_string!(i18n, bots.is_shared) } else { t_string!(i18n, bots.is_private) }}</p>
            <button class="btn btn-light" on:click=toggle>
                {move || if is_shared.get() { t_string!(i18n, bots.unshare) } else { t_string!(i18n, bots.share) }}
            </button>
        </div>
        {requests.note()}
    }
}
