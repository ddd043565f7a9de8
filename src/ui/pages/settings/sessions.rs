use kob_protocol::ActiveSession;

use crate::{
    api::sessions::{end_session, list_sessions},
    ui::{
        components::{Confirm, LocalTime, Requests, loaded_in_place},
        prelude::*,
    },
};

/// A new password ends all but this one.
#[component]
pub fn Sessions(password_changes: RwSignal<u32>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let sessions = Resource::new(move || password_changes.get(), |_| list_sessions());
    let row = move |ActiveSession { id, device, address, used_at, current }| {
        let device = move || match device.as_str() {
            "" => t_string!(i18n, site.unknown_device).to_owned(),
            name => name.to_owned(),
        };
        let end = move |()| requests.send(end_session(id), move |()| sessions.refetch());
        view! {
            <li>
                <strong>{device}</strong>
                <span class="text-body-secondary">{address}</span>
                {if current {
                    view! { <span class="badge text-bg-success">{t!(i18n, site.this_device)}</span> }.into_any()
                } else {
                    view! {
                        <span>{t!(i18n, site.last_used)}" "<LocalTime at=used_at /></span>
                        <Confirm
                            label=t!(i18n, site.end_session)
                            question=move || t_string!(i18n, site.end_session_question).to_owned()
                            on_confirm=end
                        />
                    }.into_any()
                }}
            </li>
        }
    };
    let list = move |sessions: Vec<ActiveSession>| {
        view! { <ul class="rows">{sessions.into_iter().map(row).collect_view()}</ul> }
    };
    view! {
        <section class="panel sessions">
            <h2>{t!(i18n, site.sessions)}</h2>
            {loaded_in_place(sessions, list)}
            {requests.note()}
        </section>
    }
}
