mod data;
mod sessions;
mod storage;
mod tokens;

use kob_protocol::{AVATAR_BYTES, ApiError, ErrorCode, User};
use leptos::{ev::SubmitEvent, html};
use web_sys::{File, HtmlInputElement};

use self::{data::YourData, sessions::Sessions, storage::Storage, tokens::Tokens};
use crate::{
    api::{
        OptionalField, Reply,
        account::{ChangePassword, remove_avatar, update_account},
    },
    ui::{
        browser::upload,
        components::{
            Avatar, CurrentPassword, ErrorNote, NewPassword, Requests, SignInFirst, SubmitButton,
            Submitted,
        },
        prelude::*,
    },
};

#[component]
pub fn SettingsPage() -> impl IntoView {
    let i18n = use_i18n();
    let Some(user) = Viewer::get().user.get_untracked() else {
        return view! { <SignInFirst /> }.into_any();
    };
    let password_changes = RwSignal::new(0);
    view! {
        <Title text=t!(i18n, site.settings) />
        <header class="page-head"><h1>{t!(i18n, site.settings)}</h1></header>
        <div class="lobby settings">
            <Names user=user.clone() />
            <Picture user />
            <Password on_change=move |()| *password_changes.write() += 1 />
        </div>
        <Sessions password_changes />
        <Tokens password_changes />
        <Storage />
        <YourData />
    }
    .into_any()
}

#[component]
fn Names(user: User) -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get();
    let requests = Requests::new();
    let is_saved = RwSignal::new(false);
    let has_chosen_language = StoredValue::new(false);
    let nickname_field = NodeRef::<html::Input>::new();
    // Only what was edited is sent, or this page would undo what another device has saved since.
    let submit = move |event: SubmitEvent| {
        let form = Submitted::of(&event);
        let old_nickname = viewer.user.get_untracked().map(|user| user.nickname);
        let nickname =
            Some(form.text("nickname")).filter(|typed| Some(typed) != old_nickname.as_ref());
        let language = has_chosen_language.get_value().then(|| form.text("language"));
        is_saved.set(false);
        requests.send(update_account(OptionalField(nickname), language), move |user| {
            has_chosen_language.set_value(false);
            if let Some(field) = nickname_field.get_untracked() {
                field.set_value(&user.nickname);
            }
            viewer.sign_in(user, i18n);
            is_saved.set(true);
        });
    };
    let languages = [(Locale::en, "English"), (Locale::zh, "中文")].map(|(locale, name)| view! {
        <option value=locale.to_string() selected=move || i18n.get_locale() == locale>{name}</option>
    });
    view! {
        <section class="panel">
            <h2>{user.username}</h2>
            <form on:submit=submit>
                <label>
                    {t!(i18n, site.nickname)}
                    <input class="form-control" name="nickname" value=user.nickname node_ref=nickname_field required />
                </label>
                <label>
                    {t!(i18n, site.language)}
                    <select class="form-select" name="language" on:change=move |_| has_chosen_language.set_value(true)>{languages}</select>
                </label>
                <SubmitButton label=t!(i18n, bots.save) requests />
                {move || reply_note(is_saved.get().then_some(Ok(())), t_string!(i18n, site.saved))}
                {requests.note()}
            </form>
        </section>
    }
}

fn reply_note<T>(reply: Option<Reply<T>>, success: &'static str) -> Option<AnyView> {
    Some(match reply? {
        Ok(_) => view! { <p class="alert alert-success" role="status">{success}</p> }.into_any(),
        Err(error) => view! { <ErrorNote code=error.code /> }.into_any(),
    })
}

#[component]
fn Picture(user: User) -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get();
    let requests = Requests::new();
    let changed = move |()| *viewer.avatar_changes.write() += 1;
    let choose = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        requests.send(send_picture(file), changed);
    };
    view! {
        <section class="panel">
            <h2>{t!(i18n, site.avatar)}</h2>
            <p class="portrait"><Avatar user=Some(user.id) /><span class="prompt">{t!(i18n, site.avatar_about)}</span></p>
            <div class="actions">
                <label class="btn btn-primary upload mb-0" class:disabled=requests.is_pending>
                    {t!(i18n, site.choose_picture)}
                    <input type="file" class="visually-hidden" accept="image/png,image/jpeg,image/webp" on:change=choose />
                </label>
                <button class="btn btn-light" on:click=move |_| requests.send(remove_avatar(), changed)>{t!(i18n, site.use_pattern)}</button>
            </div>
            {requests.note()}
        </section>
    }
}

async fn send_picture(file: File) -> Reply<()> {
    if file.size() > AVATAR_BYTES as f64 {
        return Err(ErrorCode::ImageTooLarge.into());
    }
    let reply = upload("/api/account/avatar", &file).await.ok().and_then(|json| json.as_string());
    // The body is `null` on success.
    let body = reply.and_then(|json| serde_json::from_str::<Option<ApiError>>(&json).ok());
    match body {
        Some(None) => Ok(()),
        Some(Some(error)) => Err(error),
        None => Err(ErrorCode::Offline.into()),
    }
}

#[component]
fn Password(#[prop(into)] on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let change = ServerAction::<ChangePassword>::new();
    let form = NodeRef::<html::Form>::new();
    Effect::new(move || {
        if let Some(Ok(_)) = change.value().get()
            && let Some(form) = form.get()
        {
            form.reset();
            on_change.try_run(());
        }
    });
    view! {
        <section class="panel">
            <h2>{t!(i18n, site.password)}</h2>
            <ActionForm action=change node_ref=form>
                <CurrentPassword label=t!(i18n, site.current_password) />
                <NewPassword name="new_password" label=t!(i18n, site.next_password) />
                <button class="btn btn-primary" disabled=change.pending()>{t!(i18n, site.change_password)}</button>
                {move || reply_note(change.value().get(), t_string!(i18n, site.password_changed))}
            </ActionForm>
        </section>
    }
}
