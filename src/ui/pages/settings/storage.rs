use kob_protocol::{Deleted, OwnStorage};

use crate::{
    api::storage::{delete_practice_games, get_own_storage},
    ui::{
        components::{Confirm, Requests, loaded_in_place},
        prelude::*,
    },
    wording::size,
};

#[component]
pub fn Storage() -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let avatar_changes = Viewer::get().avatar_changes;
    let storage = Resource::new(move || avatar_changes.get(), |_| get_own_storage());
    let games_deleted = RwSignal::new(None);
    let deleted = move |Deleted { deleted }| {
        games_deleted.set(Some(deleted));
        storage.refetch();
    };
    let usage = move |OwnStorage { used, quota }| {
        let facts = move || {
            [
                (t_string!(i18n, site.space_bots), used.bots),
                (t_string!(i18n, site.space_games), used.games),
                (t_string!(i18n, site.space_tournaments), used.tournaments),
                (t_string!(i18n, site.avatar), used.avatar),
            ]
            .map(|(name, bytes)| view! { <div><dt>{name}</dt><dd>{size(bytes)}</dd></div> })
        };
        view! {
            <p class:text-danger={used.total() >= quota}>
                {move || t_string!(i18n, site.space_used, used = size(used.total()), quota = size(quota))}
            </p>
            <dl class="facts">{facts}</dl>
        }
    };
    view! {
        <section class="panel storage">
            <h2>{t!(i18n, site.space)}</h2>
            {loaded_in_place(storage, usage)}
            <p class="prompt">{t!(i18n, site.space_about)}</p>
            <Confirm
                label=t!(i18n, site.delete_practice)
                question=move || t_string!(i18n, site.delete_practice_question).to_owned()
                on_confirm=move |()| requests.send(delete_practice_games(), deleted)
            />
            {move || games_deleted.get().map(|total: u64| view! {
                <p class="alert alert-success" role="status">{move || t_string!(i18n, site.games_deleted, total)}</p>
            })}
            {requests.note()}
        </section>
    }
}
