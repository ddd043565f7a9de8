//! What is on the server's disk: its backups, and who uses the space.

use kob_protocol::{Backup, BackupStatus, SiteStorage, UserStorage};

use crate::{
    api::storage::get_site_storage,
    ui::{
        components::{LocalTime, TextWithCode, loaded_in_place},
        prelude::*,
    },
    wording::size,
};

#[component]
pub fn Backups(status: Memo<BackupStatus>) -> impl IntoView {
    let i18n = use_i18n();
    let latest = move || {
        match status.get() {
        BackupStatus { latest: Some(Backup { file, made_at, bytes }), .. } => view! {
            <p>{t!(i18n, admin.last_backup)}" "<LocalTime at=made_at />" · "{size(bytes)}</p>
            <p><code>{file}</code></p>
        }
        .into_any(),
        BackupStatus { enabled: true, .. } => {
            view! { <p class="prompt">{t!(i18n, admin.no_backup_yet)}</p> }.into_any()
        }
        BackupStatus { enabled: false, .. } => view! {
            <p class="prompt"><TextWithCode text=Signal::derive(move || t_string!(i18n, admin.backups_off).to_owned()) /></p>
        }
        .into_any(),
    }
    };
    let failure = move || {
        let cause = status.get().failure?;
        Some(
            view! { <p class="alert alert-danger" role="alert">{t!(i18n, admin.backup_failed)}" "{cause}</p> },
        )
    };
    view! {
        <section class="panel backups">
            <h2>{t!(i18n, admin.backups)}</h2>
            {failure}
            {latest}
        </section>
    }
}

#[component]
pub fn SpaceByUser() -> impl IntoView {
    let i18n = use_i18n();
    let table = move |SiteStorage { quota, users }| {
        let is_empty = users.is_empty();
        let row = move |UserStorage { id, username, used }| {
            view! {
                <tr>
                    <td><a href=format!("/players/{id}")>{username}</a></td>
                    <td>{size(used.bots)}</td>
                    <td>{size(used.games)}</td>
                    <td>{size(used.tournaments + used.avatar)}</td>
                    <td class:text-danger={used.total() >= quota}>{size(used.total())}</td>
                </tr>
            }
        };
        view! {
            <p class="prompt">{move || t_string!(i18n, admin.quota, quota = size(quota))}</p>
            <div class="table-responsive" tabindex="0" hidden=is_empty><table class="table">
                <thead>
                    <tr>
                        <th>{t!(i18n, admin.heaviest_users)}</th>
                        <th>{t!(i18n, site.space_bots)}</th>
                        <th>{t!(i18n, site.space_games)}</th>
                        <th>{t!(i18n, admin.other_space)}</th>
                        <th>{t!(i18n, admin.in_all)}</th>
                    </tr>
                </thead>
                <tbody>{users.into_iter().map(row).collect_view()}</tbody>
            </table></div>
        }
    };
    view! {
        <section class="panel space">
            <h2>{t!(i18n, admin.space)}</h2>
            {loaded_in_place(Resource::new(|| (), |()| get_site_storage()), table)}
        </section>
    }
}
