use leptos_router::hooks::use_navigate;

use crate::{
    api::{
        Reply,
        bots::{DeleteBot, get_bot},
        sharing::{ForkBot, ShareBot},
    },
    protocol::{Bot, BotId},
    ui::{
        components::{Confirm, FailureNote, Moment, Refusal, loaded, path_id},
        prelude::*,
    },
};

#[component]
pub fn BotPage() -> impl IntoView {
    let id = path_id::<BotId>("id");
    let bot = Resource::new(move || id.get(), |id| async { get_bot(id?).await });
    loaded(bot, |bot| view! { <BotDetails bot /> })
}

#[component]
fn BotDetails(bot: Bot) -> impl IntoView {
    let (i18n, id) = (use_i18n(), bot.id);
    let is_mine = Viewer::get().id.get_untracked() == Some(bot.owner);
    let (title, openness) = (bot.title.clone(), is_mine.then(|| bot.clone()));
    view! {
        <Title text=bot.title.clone() />
        <header class="page-head">
            <h1>{bot.title}</h1>
            <div class="actions">
                {is_mine.then(|| view! { <a class="btn btn-primary" href=format!("/bots/{id}/edit")>{t!(i18n, bots.edit)}</a> })}
                <a class="btn btn-light" href=format!("/play?opponent={id}")>{t!(i18n, bots.play_against)}</a>
                <a class="btn btn-light" href=format!("/games?bot={id}")>{t!(i18n, bots.its_games)}</a>
                <Fork id />
                {is_mine.then(|| view! { <Delete id title /> })}
            </div>
        </header>
        {openness.map(|bot| view! { <Openness bot /> })}
        <section class="panel">
            <p class="description">{bot.description}</p>
            <dl class="facts">
                <div><dt>{t!(i18n, bots.version)}</dt><dd>{bot.version}</dd></div>
                <div><dt>{t!(i18n, bots.created)}</dt><dd><Moment at=bot.created_at /></dd></div>
                <div><dt>{t!(i18n, bots.modified)}</dt><dd><Moment at=bot.updated_at /></dd></div>
            </dl>
            {bot.compile_error.map(|failure| view! { <FailureNote failure /> })}
            <pre class="code"><code>{bot.code}</code></pre>
        </section>
    }
}

fn refusal<T>(reply: Option<Reply<T>>) -> Option<impl IntoView> {
    reply?.err().map(|error| view! { <Refusal error /> })
}

#[component]
fn Fork(id: BotId) -> impl IntoView {
    let (i18n, navigate, fork) = (use_i18n(), use_navigate(), ServerAction::<ForkBot>::new());
    Effect::new(move || {
        if let Some(Ok(copy)) = fork.value().get() {
            navigate(&format!("/bots/{}/edit", copy.id), Default::default());
        }
    });
    view! {
        <button class="btn btn-light" disabled=fork.pending() on:click=move |_| _ = fork.dispatch(ForkBot { id })>{t!(i18n, bots.fork)}</button>
        {move || refusal(fork.value().get())}
    }
}

#[component]
fn Delete(id: BotId, title: String) -> impl IntoView {
    let (i18n, navigate, delete) = (use_i18n(), use_navigate(), ServerAction::<DeleteBot>::new());
    Effect::new(move || {
        if let Some(Ok(())) = delete.value().get() {
            navigate("/bots", Default::default());
        }
    });
    view! {
        <Confirm
            label=Signal::derive(move || t_string!(i18n, bots.delete))
            question=Signal::derive(move || t_string!(i18n, bots.delete_question, title = &title))
            on_confirm=move || _ = delete.dispatch(DeleteBot { id })
        />
        {move || refusal(delete.value().get())}
    }
}

/// What the owner lets other users do with the bot.
#[component]
fn Openness(bot: Bot) -> impl IntoView {
    let (i18n, id, share) = (use_i18n(), bot.id, ServerAction::<ShareBot>::new());
    let is_shared = Memo::new(move |last: Option<&bool>| match share.value().get() {
        Some(Ok(bot)) => bot.shared,
        _ => last.copied().unwrap_or(bot.shared),
    });
    view! {
        <section class="panel turn-head">
            <p class="mb-0">{move || if is_shared.get() { t_string!(i18n, bots.is_shared) } else { t_string!(i18n, bots.is_private) }}</p>
            <button class="btn btn-light" on:click=move |_| _ = share.dispatch(ShareBot { id, shared: !is_shared.get() })>
                {move || if is_shared.get() { t_string!(i18n, bots.unshare) } else { t_string!(i18n, bots.share) }}
            </button>
        </section>
        {move || refusal(share.value().get())}
    }
}
