//! The form in which a bot is written.

mod draft;
mod editor;

use leptos::{ev::SubmitEvent, html, task::spawn_local};
use leptos_router::{NavigateOptions, hooks::use_navigate};

use self::{
    draft::{Draft, DraftSlot},
    editor::CodeEditor,
};
use super::{
    components::{ErrorNote, FailureNote, SignInFirst, textarea_html},
    prelude::*,
};
use crate::{
    api::{
        Reply,
        bots::{create_bot, update_bot},
    },
    protocol::{Bot, BotId, ErrorCode, STARTER_CODE},
};

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Untouched,
    Restored,
    Edited,
    Saving,
    Saved,
    Refused(ErrorCode),
}

/// The fields are uncontrolled, so that what was typed before hydration stays.
#[derive(Clone, Copy, Default)]
struct Fields {
    title: NodeRef<html::Input>,
    description: NodeRef<html::Textarea>,
    code: NodeRef<html::Textarea>,
    new_code: RwSignal<Option<String>>,
}

impl Fields {
    fn read(self) -> Option<Draft> {
        Some(Draft {
            title: self.title.try_get_untracked()??.value(),
            description: self.description.get_untracked()?.value(),
            code: self.code.get_untracked()?.value(),
        })
    }

    fn write(self, draft: Draft) -> Option<()> {
        self.title.get_untracked()?.set_value(&draft.title);
        self.description.get_untracked()?.set_value(&draft.description);
        self.new_code.set(Some(draft.code));
        Some(())
    }
}

/// Edits `bot`, or without one starts a new bot from the template.
#[component]
pub fn BotForm(bot: Option<Bot>) -> impl IntoView {
    let (i18n, navigate) = (use_i18n(), StoredValue::new(use_navigate()));
    let id = bot.as_ref().map(|bot| bot.id);
    let version = RwSignal::new(bot.as_ref().map_or(0, |bot| bot.version));
    let failure = RwSignal::new(bot.as_ref().and_then(|bot| bot.compile_error.clone()));
    let first = match bot {
        Some(Bot { title, description, code, .. }) => Draft { title, description, code },
        None => Draft {
            title: String::new(),
            description: String::new(),
            code: STARTER_CODE.to_owned(),
        },
    };
    let (stored, fields) = (StoredValue::new(first.clone()), Fields::default());
    let (slot, status) = (
        DraftSlot { user: Viewer::get().id.get_untracked(), bot: id },
        RwSignal::new(Status::Untouched),
    );

    Effect::new(move |_| {
        fields.code.get()?;
        fields.write(slot.load().filter(|draft| *draft != *stored.read_value())?)?;
        status.set(Status::Restored);
        Some(())
    });
    let edited = move |_| {
        fields.read().inspect(|draft| _ = slot.keep(draft));
        if status.get_untracked() != Status::Saving {
            status.set(Status::Edited);
        }
    };
    let discard = move |_| {
        slot.clear();
        fields.write(stored.get_value());
        status.set(Status::Untouched);
    };
    let saved = move |sent: Draft, bot: Bot| {
        // Typing may have gone on while the request was out.
        let newer = fields.read().filter(|now| *now != sent);
        if newer.is_none() || id.is_none() {
            slot.clear();
        }
        newer.as_ref().inspect(|draft| _ = DraftSlot { bot: Some(bot.id), ..slot }.keep(draft));
        status.try_set(if newer.is_some() { Status::Edited } else { Status::Saved });
        stored.try_set_value(sent);
        version.try_set(bot.version);
        failure.try_set(bot.compile_error);
        if id.is_none() {
            let replace = NavigateOptions { replace: true, ..Default::default() };
            navigate
                .try_with_value(|navigate| navigate(&format!("/bots/{}/edit", bot.id), replace));
        }
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(draft) = fields.read().filter(|_| status.get_untracked() != Status::Saving) else {
            return;
        };
        slot.keep(&draft);
        status.set(Status::Saving);
        let base_version = version.get_untracked();
        spawn_local(async move {
            match save(id, draft.clone(), base_version).await {
                Ok(bot) => saved(draft, bot),
                Err(error) => _ = status.try_set(Status::Refused(error.code)),
            }
        });
    };

    view! {
        <form class="bot-form" method="post" action=if id.is_some() { "/api/bots/update" } else { "/api/bots/create" } on:submit=submit on:input=edited>
            <input type="hidden" name="id" value=id.map(|id| id.0) />
            <input type="hidden" name="base_version" value=version />
            <div class="fields">
                <label>
                    {t!(i18n, bots.title)}
                    <input class="form-control" name="title" required value=first.title node_ref=fields.title />
                </label>
                <label>
                    {t!(i18n, bots.description)}
                    <textarea class="form-control" name="description" rows="1" inner_html=textarea_html(&first.description) node_ref=fields.description />
                </label>
            </div>
            <CodeEditor code=first.code field=fields.code replacement=fields.new_code failure />
            <div class="actions">
                <button class="btn btn-primary">{t!(i18n, bots.save)}</button>
                {id.map(|id| view! { <a class="btn btn-light" href=format!("/play?opponent={id}")>{t!(i18n, bots.play_against)}</a> })}
                <a class="btn btn-light" href="/docs" target="_blank">{t!(i18n, bots.reference)}</a>
                <span role="status">{move || status_text(i18n, status.get(), version.get())}</span>
                <Show when=move || status.get() == Status::Restored>
                    <button type="button" class="btn btn-link" on:click=discard>{t!(i18n, bots.discard)}</button>
                </Show>
            </div>
            {move || match status.get() {
                Status::Refused(ErrorCode::SignInRequired) => Some(view! { <SignInFirst /> }.into_any()),
                Status::Refused(code) => Some(view! { <ErrorNote code /> }.into_any()),
                _ => None,
            }}
            {move || failure.get().map(|failure| view! { <p class="mb-1">{t!(i18n, bots.saved_but_broken)}</p> <FailureNote failure /> })}
        </form>
    }
}

async fn save(id: Option<BotId>, draft: Draft, base_version: i32) -> Reply<Bot> {
    let Draft { title, description, code } = draft;
    match id {
        Some(id) => update_bot(id, title, description, code, base_version).await,
        None => create_bot(title, description, code).await,
    }
}

fn status_text(i18n: I18n, status: Status, version: i32) -> String {
    match status {
        Status::Untouched if version == 0 => String::new(),
        Status::Untouched | Status::Saved => t_string!(i18n, bots.saved, version),
        Status::Restored => t_string!(i18n, bots.restored).to_owned(),
        Status::Saving => t_string!(i18n, bots.saving).to_owned(),
        Status::Refused(ErrorCode::StaleVersion) => t_string!(i18n, bots.stale_hint).to_owned(),
        Status::Edited | Status::Refused(_) => t_string!(i18n, bots.unsaved).to_owned(),
    }
}
