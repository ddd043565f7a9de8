//! Code with its line numbers, and staff's comments under their lines.

use kob_protocol::{BotSource, ClassId, ClassWork, Comment, Topic, UserId};
use leptos::{ev::SubmitEvent, html};

use crate::{
    api::class_work::{add_comment, delete_comment, get_work},
    ui::{
        components::{
            CommentNote, ModuleFacts, Polled, RemoteFacts, Requests, SubmitButton, Submitted,
        },
        prelude::*,
        workshop::write::EditorHandle,
    },
};

const POLL_MS: u32 = 15_000;

/// What a comment is written to.
#[derive(Clone, Copy)]
struct Subject {
    class: ClassId,
    student: UserId,
    topic: Topic,
}

#[component]
pub fn Listing(work: ClassWork, editor: EditorHandle, may_comment: bool) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let class = work.class.id;
    let subject = work.student.map(|student| Subject { class, student, topic: work.topic });
    // Its one line of code is still listed, so that staff have somewhere to comment.
    let facts = match BotSource::of(&work.code) {
        BotSource::Rhai => None,
        BotSource::Module(module) => Some(view! { <ModuleFacts module /> }.into_any()),
        BotSource::Remote(_) => Some(view! { <RemoteFacts own_title=None /> }.into_any()),
    };
    let code = StoredValue::new(work.code);
    let polled = Polled::new(Some(work.comments), POLL_MS, move || async move {
        let Some(Subject { class, student, topic }) = subject else { return Ok(Vec::new()) };
        Ok(get_work(class, student, topic).await?.comments)
    });
    let placed = Memo::new(move |_| {
        let comments = polled.value.get().into_iter().flatten();
        comments.map(|comment| (comment.line_in(&code.read_value()), comment)).collect::<Vec<_>>()
    });
    let note = move |comment: Comment, quotes_the_line| {
        let id = comment.id;
        let delete =
            move |_| requests.send(delete_comment(class, id), move |()| polled.refresh.run(()));
        view! {
            <CommentNote comment quotes_the_line>
                <button class="btn btn-link btn-sm" hidden=!may_comment on:click=delete>{t!(i18n, bots.delete)}</button>
            </CommentNote>
        }
    };
    let notes_at = move |line: Option<u32>| {
        let placed = placed.read();
        placed
            .iter()
            .filter(|(at, _)| *at == line)
            .map(|(_, comment)| note(comment.clone(), line.is_none()))
            .collect_view()
    };

    let open_line = RwSignal::new(None);
    // It follows its writer to another line.
    let draft = StoredValue::new(String::new());
    let on_done = Callback::new(move |()| {
        open_line.set(None);
        draft.set_value(String::new());
        polled.refresh.run(());
    });
    let subject = subject.filter(|_| may_comment);
    let row = move |(text, line): (&str, u32)| {
        let quote = text.to_owned();
        let form = move || {
            let subject = subject.filter(|_| open_line.get() == Some(line))?;
            Some(view! { <CommentForm subject line quote=quote.clone() draft on_done /> })
        };
        view! {
            <div class="line" class:sought=move || editor.sought_line.get() == Some(line) data-line=line>
                <button disabled=subject.is_none() aria-label=move || t_string!(i18n, class.comment_on_line, line) on:click=move |_| open_line.set(Some(line))>{line}</button>
                <code>{text.to_owned()}</code>
            </div>
            {move || notes_at(Some(line))}
            {form}
        }
    };
    let frame = NodeRef::<html::Div>::new();
    Effect::new(move |_| {
        let selector = format!("[data-line='{}']", editor.sought_line.get()?);
        let frame = frame.get()?;
        let top = frame.query_selector(&selector).ok()??.get_bounding_client_rect().top()
            - frame.get_bounding_client_rect().top();
        frame.set_scroll_top(frame.scroll_top() + top as i32 - frame.client_height() / 2);
        Some(())
    });
    let has_moved_ones = move || placed.read().iter().any(|(at, _)| at.is_none());
    view! {
        {facts}
        <p class="prompt mb-0" hidden=subject.is_none()>{t!(i18n, class.how_to_comment)}</p>
        <div class="editor listing" tabindex="0" node_ref=frame>
            <p class="empty" hidden=!code.read_value().is_empty()>{t!(i18n, class.no_code)}</p>
            {code.read_value().lines().zip(1..).map(row).collect_view()}
            <h2 hidden=move || !has_moved_ones()>{t!(i18n, class.on_other_code)}</h2>
            {move || notes_at(None)}
        </div>
        {requests.note()}
    }
}

#[component]
fn CommentForm(
    subject: Subject,
    line: u32,
    quote: String,
    draft: StoredValue<String>,
    on_done: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let field = NodeRef::<html::Textarea>::new();
    Effect::new(move || _ = field.get().map(|field| field.focus()));
    let send = move |event: SubmitEvent| {
        let Subject { class, student, topic } = subject;
        let text = Submitted::of(&event).text("text");
        requests.send(
            add_comment(class, student, topic, line as u16, Some(quote.clone()), text),
            move |()| on_done.run(()),
        );
    };
    view! {
        <form class="comment" on:submit=send>
            <textarea class="form-control" name="text" rows="2" required maxlength="2000" aria-label=t!(i18n, class.your_comment) node_ref=field prop:value=draft.get_value() on:input=move |event| draft.set_value(event_target_value(&event)) />
            {requests.note()}
            <div class="actions">
                <SubmitButton label=t!(i18n, class.send_comment) requests />
                <button type="button" class="btn btn-light" on:click=move |_| on_done.run(())>{t!(i18n, site.cancel)}</button>
            </div>
        </form>
    }
}
