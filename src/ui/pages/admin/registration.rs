use kob_protocol::{ErrorCode, Registration, RegistrationMode};
use leptos_router::location::Url;

use crate::{
    api::admin::set_registration,
    ui::{
        components::{CopyLink, Requests},
        prelude::*,
    },
    wording,
};

#[component]
pub fn RegistrationPanel(saved: Registration, is_fixed: bool) -> impl IntoView {
    use RegistrationMode::*;
    let i18n = use_i18n();
    let requests = Requests::new();
    let first = saved.clone();
    let chosen = RwSignal::new(saved.clone());
    let saved = RwSignal::new(saved);
    let has_saved = RwSignal::new(false);
    let radio_button = move |mode| {
        let name = move || match mode {
            Open => t_string!(i18n, admin.open),
            Invite => t_string!(i18n, admin.invite),
            Closed => t_string!(i18n, admin.closed),
        };
        view! {
            <label class="form-check">
                <input class="form-check-input" type="radio" name="mode" checked=mode == first.mode on:change=move |_| chosen.write().mode = mode />
                {name}
            </label>
        }
    };
    let save = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        // The field for the code is hidden in the other modes, and what is hidden is not saved.
        if chosen.read().mode != Invite {
            chosen.write().invite_code = saved.read().invite_code.clone();
        }
        let sent = chosen.get();
        requests.send(set_registration(sent.mode, sent.invite_code.clone()), move |()| {
            saved.set(sent);
            has_saved.set(true);
        });
    };
    let link = move || {
        let Registration { mode, invite_code } = saved.get();
        let path = format!("/register?invite={}", Url::escape(invite_code.trim()));
        (mode == Invite).then(
            || view! { <p class="mt-3 mb-1">{t!(i18n, admin.invite_link)}</p><CopyLink path /> },
        )
    };
    view! {
        <section class="panel registration">
            <h2>{t!(i18n, admin.registration)}</h2>
            {is_fixed.then(|| view! { <p>{move || wording::error(i18n.get_locale(), ErrorCode::RegistrationFixed)}</p> })}
            <form on:submit=save>
                <fieldset disabled=is_fixed>
                    {[Open, Invite, Closed].map(radio_button)}
                    <label hidden=move || chosen.read().mode != Invite>
                        {t!(i18n, admin.invite_code)}
                        <input class="form-control" value=first.invite_code prop:value=move || chosen.read().invite_code.clone() autocomplete="off" on:input=move |event| chosen.write().invite_code = event_target_value(&event) />
                    </label>
                    <button class="btn btn-primary" disabled=requests.is_pending>{t!(i18n, bots.save)}</button>
                    <span class="ms-2" role="status">{move || (has_saved.get() && chosen.get() == saved.get()).then(|| t_string!(i18n, site.saved))}</span>
                </fieldset>
            </form>
            {requests.note()}
            {link}
        </section>
    }
}
