use kob_protocol::{ErrorCode, User};
use leptos::{ev::SubmitEvent, html, server_fn::ServerFn};
use leptos_router::{components::A, hooks::use_location};

use super::{Avatar, Requests, link_leading_back};
use crate::{
    api::account::{Logout, logout},
    ui::{
        browser::{on_window, target_matches, tell_other_tabs_of_sign_out, use_go_to},
        lessons::{NEXT_LESSON, lesson_in_url, link_that_brings_the_bot},
        preferences::{choose_language, switch_theme},
        prelude::*,
    },
};

#[component]
pub fn Navbar() -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get();
    let switch_language = move |_| {
        let other = if i18n.get_locale() == Locale::en { Locale::zh } else { Locale::en };
        choose_language(i18n, other);
    };
    let lesson = lesson_in_url();
    let location = use_location();
    // Signing in and registering both lead back here. From a lesson, they bring the guest's bot along.
    let account_link = move |page: &str| match lesson.get() {
        Some(number) => link_leading_back(page, &link_that_brings_the_bot(number)),
        None => {
            let query = location.query.read().to_query_string();
            match location.pathname.get().as_str() {
                "/login" | "/register" => format!("{page}{query}"),
                "/play" if query.is_empty() => page.to_owned(),
                here => link_leading_back(page, &format!("{here}{query}")),
            }
        }
    };
    let account = move || {
        viewer.id.track();
        match viewer.user.get_untracked() {
            Some(user) => view! { <UserMenu user /> }.into_any(),
            None => view! {
                <A href=move || account_link("/login") attr:class="nav-link">{t!(i18n, site.sign_in)}</A>
                <A href=move || account_link("/register") attr:class="nav-link">{t!(i18n, site.register)}</A>
            }
            .into_any(),
        }
    };

    view! {
        <nav class="site-nav" aria-label=t!(i18n, site.name)>
            <div class="container-xl">
                <a class="brand" href="/play"><span class="logo"></span><span class="wordmark">{t!(i18n, site.name)}</span></a>
                <div class="sections">
                    <A href="/play" attr:class="nav-link">{t!(i18n, site.play)}</A>
                    <a class="nav-link" href=NEXT_LESSON aria-current=move || lesson.get().and(Some("page"))>{t!(i18n, lesson.learn)}</a>
                    <A href="/games" attr:class="nav-link">{t!(i18n, site.games)}</A>
                    <A href="/rankings" attr:class="nav-link">{t!(i18n, site.rankings)}</A>
                    <A href="/tournaments" attr:class="nav-link">{t!(i18n, site.tournaments)}</A>
                    <A href="/docs" attr:class="nav-link">{t!(i18n, site.docs)}</A>
                </div>
                <button class="nav-link" on:click=switch_language>{t!(i18n, site.other_language)}</button>
                <button class="nav-link theme-switch" aria-label=t!(i18n, site.theme) title=t!(i18n, site.theme) on:click=|_| _ = switch_theme()></button>
                {account}
            </div>
        </nav>
    }
}

/// A `<details>` element, so that it opens before the page has hydrated.
#[component]
fn UserMenu(user: User) -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get();
    let navigate = use_go_to();
    let menu = NodeRef::<html::Details>::new();
    let close = move || {
        if let Some(menu) = menu.get_untracked() {
            menu.set_open(false);
        }
    };
    let path = use_location().pathname;
    Effect::watch(move || path.track(), move |(), _, _| close(), false);
    on_window("click", move |event| {
        // It stays open after Sign out, which may have a failure to show.
        if !target_matches(event, ".user-menu :is(summary, summary *, form *)") {
            close();
        }
    });

    // An `ActionForm` would put its parser of forms into the core of the page bundle.
    let requests = Requests::new();
    let sign_out = move |event: SubmitEvent| {
        event.prevent_default();
        let signing_out = async {
            match logout().await {
                // The server could not note it, but has removed the cookie.
                Err(error) if error.code == ErrorCode::StorageFull => Ok(()),
                reply => reply,
            }
        };
        requests.send(signing_out, move |()| {
            tell_other_tabs_of_sign_out();
            navigate("/play");
            // After the old page has gone, or it would take this for an expired sign-in.
            request_animation_frame(move || viewer.user.set(None));
        });
    };

    view! {
        <details class="user-menu" node_ref=menu>
            <summary class="nav-link">
                <Avatar user=Some(user.id) />
                <span class="text-truncate">{move || viewer.user.get().map(|user| user.nickname)}</span>
            </summary>
            <div class="dropdown-menu show">
                <A href="/bots" attr:class="dropdown-item">{t!(i18n, bots.mine)}</A>
                <A href="/classes" attr:class="dropdown-item">{t!(i18n, class.classes)}</A>
                <A href=format!("/players/{}", user.id) attr:class="dropdown-item">{t!(i18n, site.profile)}</A>
                <A href="/settings" attr:class="dropdown-item">{t!(i18n, site.settings)}</A>
                {user.admin.then(|| view! { <A href="/admin" attr:class="dropdown-item">{t!(i18n, admin.title)}</A> })}
                <form method="post" action=Logout::PATH on:submit=sign_out>
                    <button class="dropdown-item">{t!(i18n, site.sign_out)}</button>
                </form>
                {requests.note()}
            </div>
        </details>
    }
}
