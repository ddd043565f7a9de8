use kob_protocol::{PersonalToken, TOKEN_NAME_LENGTH, TokenScope};
use leptos::html;

use crate::{
    api::tokens::{CreateToken, list_tokens, revoke_token},
    ui::{
        components::{
            Confirm, CopyField, ErrorNote, LocalTime, Requests, TextWithCode, loaded_in_place,
        },
        prelude::*,
    },
};

/// A new password revokes them all.
#[component]
pub fn Tokens(password_changes: RwSignal<u32>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let create = ServerAction::<CreateToken>::new();
    let tokens =
        Resource::new(move || (create.version().get(), password_changes.get()), |_| list_tokens());
    let form = NodeRef::<html::Form>::new();
    Effect::new(move || {
        if let Some(Ok(_)) = create.value().get()
            && let Some(form) = form.get()
        {
            form.reset();
        }
    });
    Effect::watch(move || password_changes.get(), move |_, _, _| create.value().set(None), false);

    let made = move || {
        Some(match create.value().get()? {
            Ok(new) => view! {
                <div class="alert alert-success" role="status">
                    <p>{t!(i18n, site.token_made)}</p>
                    <CopyField text=new.token label=t!(i18n, site.token) />
                </div>
            }
            .into_any(),
            Err(error) => view! { <ErrorNote code=error.code /> }.into_any(),
        })
    };
    let row = move |PersonalToken { id, name, scope, created_at }| {
        let revoked = move |()| {
            create.value().set(None);
            tokens.refetch();
        };
        let shown = name.clone();
        view! {
            <li>
                <strong>{shown}</strong>
                {match scope {
                    TokenScope::Bots => view! { <span class="badge text-bg-success">{t!(i18n, site.scope_bots)}</span> }.into_any(),
                    TokenScope::All => view! { <span class="badge text-bg-warning">{t!(i18n, site.scope_all)}</span> }.into_any(),
                }}
                <LocalTime at=created_at />
                <Confirm
                    label=t!(i18n, site.revoke)
                    question=move || t_string!(i18n, site.revoke_question, name = &name)
                    on_confirm=move |()| requests.send(revoke_token(id), revoked)
                />
            </li>
        }
    };
    let list = move |tokens: Vec<PersonalToken>| {
        if tokens.is_empty() {
            return view! { <p class="prompt">{t!(i18n, site.no_tokens)}</p> }.into_any();
        }
        view! { <ul class="rows">{tokens.into_iter().map(row).collect_view()}</ul> }.into_any()
    };
    view! {
        <section class="panel tokens">
            <h2>{t!(i18n, site.tokens)}</h2>
            <p><TextWithCode text=Signal::derive(move || t_string!(i18n, site.tokens_about).to_owned()) /></p>
            {loaded_in_place(tokens, list)}
            {requests.note()}
            {made}
            <ActionForm action=create node_ref=form attr:class="filters">
                <label>
                    {t!(i18n, site.token_name)}
                    <input class="form-control" name="name" required maxlength=*TOKEN_NAME_LENGTH.end() />
                </label>
                <label>
                    {t!(i18n, site.token_scope)}
                    <select class="form-select" name="scope">
                        <option value="bots">{t!(i18n, site.scope_bots)}</option>
                        <option value="all">{t!(i18n, site.scope_all)}</option>
                    </select>
                </label>
                <button class="btn btn-primary" disabled=create.pending()>{t!(i18n, site.make_token)}</button>
            </ActionForm>
        </section>
    }
}
