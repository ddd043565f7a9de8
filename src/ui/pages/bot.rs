use leptos_router::hooks::use_navigate;

use crate::{
    api::{
        Reply,
        bots::{DeleteBot, get_bot},
    },
    protocol::{Bot, BotId},
    ui::{
        components::{Confirm, FailureNote, Moment, Refusal, SignInFirst, loaded, path_id},
        prelude::*,
        workshop::BotForm,
    },
};

fn bot_in_path() -> Resource<Reply<Bot>> {
    let id = path_id::<BotId>("id");
    Resource::new(move || id.get(), |id| async { get_bot(id?).await })
}

#[component]
pub fn NewBotPage() -> impl IntoView {
    let i18n = use_i18n();
    if Viewer::get().id.get_untracked().is_none() {
        return view! { <SignInFirst /> }.into_any();
    }
    view! {
        <Title text=move || t_string!(i18n, bots.create) />
        <header class="page-head"><h1>{t!(i18n, bots.create)}</h1></header>
        <BotForm bot=None />
    }
    .into_any()
}

#[component]
pub fn EditBotPage() -> impl IntoView {
    let i18n = use_i18n();
    loaded(bot_in_path(), move |bot| {
        view! {
            <Title text=bot.title.clone() />
            <header class="page-head">
                <h1>{t!(i18n, bots.edit_heading)}</h1>
                <a class="btn btn-light" href=format!("/bots/{}", bot.id)>{t!(i18n, bots.details)}</a>
            </header>
            <BotForm bot=Some(bot) />
        }
    })
}

#[component]
pub fn BotPage() -> impl IntoView {
    loaded(bot_in_path(), |bot| view! { <BotDetails bot /> })
}

#[component]
fn BotDetails(bot: Bot) -> impl IntoView {
    let (i18n, navigate) = (use_i18n(), use_navigate());
    let (id, title) = (bot.id, bot.title.clone());
    let delete = ServerAction::<DeleteBot>::new();
    Effect::new(move || {
        if let Some(Ok(())) = delete.value().get() {
            navigate("/bots", Default::default());
        }
    });

    view! {
        <Title text=bot.title.clone() />
        <header class="page-head">
            <h1>{bot.title}</h1>
            <div class="actions">
                <a class="btn btn-primary" href=format!("/bots/{id}/edit")>{t!(i18n, bots.edit)}</a>
                <a class="btn btn-light" href=format!("/play?opponent={id}")>{t!(i18n, bots.play_against)}</a>
                <a class="btn btn-light" href=format!("/games?bot={id}")>{t!(i18n, bots.its_games)}</a>
                <Confirm
                    label=Signal::derive(move || t_string!(i18n, bots.delete))
                    question=Signal::derive(move || t_string!(i18n, bots.delete_question, title = &title))
                    on_confirm=move || _ = delete.dispatch(DeleteBot { id })
                />
            </div>
        </header>
        {move || delete.value().get()?.err().map(|error| view! { <Refusal error /> })}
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
