use kob_protocol::{ErrorCode, RegistrationMode, Session};
use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
};

use crate::{
    api::{
        Reply,
        account::{Login, Register, get_registration_mode},
        destination,
    },
    ui::{
        components::{CurrentPassword, ErrorNote, NewPassword, loaded_in_place},
        lessons::{NEXT_LESSON, a_guest_left_work},
        prelude::*,
    },
    wording,
};

#[component]
pub fn LoginPage() -> impl IntoView {
    let i18n = use_i18n();
    let login = ServerAction::<Login>::new();
    let next = next_page();
    view! {
        <Title text=t!(i18n, site.sign_in) />
        <section class="panel narrow">
            <h1>{t!(i18n, site.sign_in)}</h1>
            <ActionForm action=login>
                <Username />
                <CurrentPassword label=t!(i18n, site.password) />
                <SignInResult reply=Signal::derive(move || login.value().get()) next />
                <button class="btn btn-primary" disabled=login.pending()>{t!(i18n, site.sign_in)}</button>
            </ActionForm>
            <a href=with_this_query("/register")>{t!(i18n, site.no_account)}</a>
        </section>
    }
}

#[component]
pub fn RegisterPage() -> impl IntoView {
    let i18n = use_i18n();
    let next = next_page();
    let mode = Resource::new(|| (), |()| get_registration_mode());
    view! {
        <Title text=t!(i18n, site.register) />
        <section class="panel narrow">
            <h1>{t!(i18n, site.register)}</h1>
            {loaded_in_place(mode, move |mode| view! { <RegisterForm mode next /> })}
            <a href=with_this_query("/login")>{t!(i18n, site.have_account)}</a>
        </section>
    }
}

#[component]
fn RegisterForm(mode: RegistrationMode, next: Memo<String>) -> impl IntoView {
    let i18n = use_i18n();
    let register = ServerAction::<Register>::new();
    let invite = use_query_map().read_untracked().get("invite");
    if mode == RegistrationMode::Closed {
        let closed = move || wording::error(i18n.get_locale(), ErrorCode::RegistrationClosed);
        return view! { <p role="status">{closed}</p> }.into_any();
    }
    // An admin may have asked for a code since the page was loaded.
    let needs_invite = Memo::new(move |needed: Option<&bool>| {
        let was_refused = matches!(register.value().get(), Some(Err(error)) if error.code == ErrorCode::WrongInvite);
        mode == RegistrationMode::Invite || was_refused || needed == Some(&true)
    });
    view! {
        <ActionForm action=register>
            <Username />
            <NewPassword name="password" label=t!(i18n, site.new_password) />
            {move || needs_invite.get().then(|| view! {
                <label>
                    {t!(i18n, admin.invite_code)}
                    <input class="form-control" name="invite" value=invite.clone() autocomplete="off" autocapitalize="none" required />
                </label>
            })}
            <SignInResult reply=Signal::derive(move || register.value().get()) next is_new=true />
            <button class="btn btn-primary" disabled=register.pending()>{t!(i18n, site.register)}</button>
        </ActionForm>
    }
    .into_any()
}

/// Where a new user goes. If a guest has done lessons in this browser, that is to be asked whether
/// the work is theirs, unless they were on their way somewhere.
fn after_registering(next: String) -> String {
    let has_no_errand = ["/play", "/bots/new/edit"].contains(&next.as_str());
    if a_guest_left_work() && has_no_errand { NEXT_LESSON.to_owned() } else { next }
}

/// The other of the two pages needs the same destination and invite code.
fn with_this_query(page: &'static str) -> Signal<String> {
    let query = use_query_map();
    Signal::derive(move || format!("{page}{}", query.read().to_query_string()))
}

fn next_page() -> Memo<String> {
    let query = use_query_map();
    Memo::new(move |_| destination(query.read().get_str("next")).to_owned())
}

#[component]
fn Username() -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <label>
            {t!(i18n, site.username)}
            <input class="form-control" name="username" autocomplete="username" autocapitalize="none" required autofocus />
        </label>
    }
}

/// Goes on to `next` once signed in, or shows why not.
#[component]
fn SignInResult(
    reply: Signal<Option<Reply<Session>>>,
    next: Memo<String>,
    #[prop(optional)] is_new: bool,
) -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get();
    let navigate = use_navigate();
    Effect::new(move || {
        if let Some(Ok(session)) = reply.get() {
            viewer.sign_in(session.user, i18n);
            let next = next.get_untracked();
            let next = if is_new { after_registering(next) } else { next };
            navigate(&next, NavigateOptions { replace: true, ..Default::default() });
        }
    });
    view! {
        <input type="hidden" name="next" value=next />
        {move || reply.get()?.err().map(|error| view! { <ErrorNote code=error.code /> })}
    }
}
