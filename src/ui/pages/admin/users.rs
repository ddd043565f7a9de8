use kob_protocol::{Listing, ManagedBot, ManagedUser};

use crate::{
    api::admin::{
        ban, clear_avatar, clear_nickname, list_users, pause_bot, reset_password, set_teacher,
    },
    ui::{
        components::{
            Avatar, Confirm, LocalTime, Pager, Requests, SearchForm, loaded_in_place, page_number,
            search_text,
        },
        prelude::*,
    },
};

#[component]
pub fn Users() -> impl IntoView {
    let i18n = use_i18n();
    let page = page_number("page");
    let search = search_text();
    let users = Resource::new(
        move || (search.get(), page.get()),
        |(search, page)| list_users(search, page),
    );
    let list = move |Listing { items, total, page }: Listing<ManagedUser>| {
        view! {
            <p class=if total == 0 { "empty" } else { "prompt" }>{move || t_string!(i18n, admin.found, total)}</p>
            {items.into_iter().map(|user| view! { <UserRow user /> }).collect_view()}
            <Pager page total />
        }
    };
    view! {
        <section class="panel users">
            <h2>{t!(i18n, admin.users)}</h2>
            <SearchForm page="/admin" hint=t!(i18n, admin.either_name) />
            {loaded_in_place(users, list)}
        </section>
    }
}

/// It keeps its own state, so that it stays open while the admin works in it.
#[component]
fn UserRow(user: ManagedUser) -> impl IntoView {
    let ManagedUser { id, username, nickname, admin, teacher, banned, joined_at, bots } = user;
    let i18n = use_i18n();
    let requests = Requests::new();
    let viewer = Viewer::get();
    let nickname = RwSignal::new(nickname);
    let banned = RwSignal::new(banned);
    let teacher = RwSignal::new(teacher);
    let switch_teacher = move |_| {
        let value = !teacher.get();
        requests.send(set_teacher(id, value), move |()| teacher.set(value));
    };
    let password = RwSignal::new(None);
    let name = StoredValue::new(username.clone());
    let set_banned = move |value| requests.send(ban(id, value), move |()| banned.set(value));
    let cleared_nickname = move |()| nickname.set(format!("#{id}"));
    let cleared_avatar = move |()| *viewer.avatar_changes.write() += 1;
    let sanctions = move || {
        view! {
            <Confirm
                label=t!(i18n, admin.reset_password)
                question=move || t_string!(i18n, admin.reset_question, name = name.get_value())
                on_confirm=move |()| requests.send(reset_password(id), move |new| password.set(Some(new.password)))
            />
            {move || if banned.get() {
                view! { <button class="btn btn-light" on:click=move |_| set_banned(false)>{t!(i18n, admin.unban)}</button> }.into_any()
            } else {
                view! {
                    <Confirm
                        label=t!(i18n, admin.ban)
                        question=move || t_string!(i18n, admin.ban_question, name = name.get_value())
                        on_confirm=move |()| set_banned(true)
                    />
                }.into_any()
            }}
        }
    };
    view! {
        <details class="managed">
            <summary>
                <span class="player"><Avatar user=Some(id) /><span class="name">{username}</span></span>
                <span class="nickname text-body-secondary">{move || Some(nickname.get()).filter(|nickname| *nickname != name.get_value())}</span>
                {admin.then(|| view! { <span class="badge text-bg-primary">{t!(i18n, admin.is_admin)}</span> })}
                <span class="badge text-bg-primary" hidden=move || !teacher.get()>{t!(i18n, class.teacher)}</span>
                <span class="badge text-bg-danger" hidden=move || !banned.get()>{t!(i18n, admin.is_banned)}</span>
                <LocalTime at=joined_at />
            </summary>
            <div class="actions">
                <a class="btn btn-light" href=format!("/players/{id}")>{t!(i18n, admin.profile)}</a>
                <button class="btn btn-light" on:click=move |_| requests.send(clear_nickname(id), cleared_nickname)>{t!(i18n, admin.clear_nickname)}</button>
                <button class="btn btn-light" on:click=move |_| requests.send(clear_avatar(id), cleared_avatar)>{t!(i18n, admin.clear_avatar)}</button>
                <button class="btn btn-light" hidden=admin on:click=switch_teacher>
                    {move || if teacher.get() { t_string!(i18n, class.unmake_teacher) } else { t_string!(i18n, class.make_teacher) }}
                </button>
                {(!admin).then(sanctions)}
            </div>
            {move || password.get().map(|password: String| view! {
                <p class="alert alert-success" role="status">{t!(i18n, admin.new_password)}" "<code>{password}</code></p>
            })}
            {requests.note()}
            <ul class="rows">{bots.into_iter().map(|bot| view! { <BotRow bot requests banned /> }).collect_view()}</ul>
        </details>
    }
}

#[component]
fn BotRow(bot: ManagedBot, requests: Requests, banned: RwSignal<bool>) -> impl IntoView {
    let i18n = use_i18n();
    let ManagedBot { id, title, on_ladder, paused } = bot;
    let paused = RwSignal::new(paused);
    // A pause or a ban takes a bot off the ladder, and lifting it does not put the bot back.
    let is_on_ladder = Memo::new(move |was: Option<&bool>| {
        !paused.get() && !banned.get() && was.copied().unwrap_or(on_ladder)
    });
    let switch = move |_| {
        let value = !paused.get();
        requests.send(pause_bot(id, value), move |()| paused.set(value));
    };
    view! {
        <li>
            <a href=format!("/bots/{id}")>{title}</a>
            <span class="badge text-bg-success" hidden=move || !is_on_ladder.get()>{t!(i18n, ladder.ladder)}</span>
            <span class="badge text-bg-warning" hidden=move || !paused.get()>{t!(i18n, admin.is_paused)}</span>
            <button class="btn btn-light" on:click=switch>
                {move || if paused.get() { t_string!(i18n, admin.release) } else { t_string!(i18n, admin.pause) }}
            </button>
        </li>
    }
}
