use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
};

use crate::{
    api::{
        Reply,
        account::{Login, Register},
        destination,
    },
    protocol::{PASSWORD_LENGTH, Session},
    ui::{
        components::{ErrorNote, sign_in_link},
        prelude::*,
    },
};

#[component]
pub fn LoginPage() -> impl IntoView {
    let (i18n, login, next) = (use_i18n(), ServerAction::<Login>::new(), next_page());
    view! {
        <Title text=move || t_string!(i18n, site.sign_in) />
        <section class="panel narrow">
            <h1>{t!(i18n, site.sign_in)}</h1>
            <ActionForm action=login>
                <Username />
                <label>
                    {t!(i18n, site.password)}
                    <input class="form-control" type="password" name="password" autocomplete="current-password" required />
                </label>
                <Outcome reply=Signal::derive(move || login.value().get()) next />
                <button class="btn btn-primary" disabled=login.pending()>{t!(i18n, site.sign_in)}</button>
            </ActionForm>
            <a href=move || sign_in_link("/register", &next.get())>{t!(i18n, site.no_account)}</a>
        </section>
    }
}

#[component]
pub fn RegisterPage() -> impl IntoView {
    let (i18n, register, next) = (use_i18n(), ServerAction::<Register>::new(), next_page());
    view! {
        <Title text=move || t_string!(i18n, site.register) />
        <section class="panel narrow">
            <h1>{t!(i18n, site.register)}</h1>
            <ActionForm action=register>
                <Username />
                <label>
                    {t!(i18n, site.new_password)}
                    <input class="form-control" type="password" name="password" autocomplete="new-password" required minlength=*PASSWORD_LENGTH.start() />
                </label>
                <label>
                    {t!(i18n, site.password_again)}
                    <input class="form-control" type="password" name="confirm" autocomplete="new-password" required />
                </label>
                <Outcome reply=Signal::derive(move || register.value().get()) next />
                <button class="btn btn-primary" disabled=register.pending()>{t!(i18n, site.register)}</button>
            </ActionForm>
            <a href=move || sign_in_link("/login", &next.get())>{t!(i18n, site.have_account)}</a>
        </section>
    }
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
fn Outcome(reply: Signal<Option<Reply<Session>>>, next: Memo<String>) -> impl IntoView {
    let (i18n, viewer, navigate) = (use_i18n(), Viewer::get(), use_navigate());
    Effect::new(move || {
        if let Some(Ok(session)) = reply.get() {
            viewer.sign_in(session.user, i18n);
            navigate(
                &next.get_untracked(),
                NavigateOptions { replace: true, ..Default::default() },
            );
        }
    });
    view! {
        <input type="hidden" name="next" value=next />
        {move || reply.get()?.err().map(|error| view! { <ErrorNote code=error.code /> })}
    }
}
