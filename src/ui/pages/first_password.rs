use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
};

use crate::{
    api::{account::ChangePassword, destination},
    ui::{
        components::{CurrentPassword, ErrorNote, NewPassword, SignInFirst},
        prelude::*,
    },
};

/// For an account that a class has made, or whose password it has reset.
#[component]
pub fn FirstPasswordPage() -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get();
    if viewer.id.get_untracked().is_none() {
        return view! { <SignInFirst /> }.into_any();
    }
    let next = destination(use_query_map().read_untracked().get_str("next")).to_owned();
    let navigate = use_navigate();
    let change = ServerAction::<ChangePassword>::new();
    Effect::new(move || {
        if let Some(Ok(session)) = change.value().get() {
            viewer.sign_in(session.user, i18n);
            navigate(&next, NavigateOptions { replace: true, ..Default::default() });
        }
    });
    view! {
        <Title text=t!(i18n, class.choose_password) />
        <section class="panel narrow">
            <h1>{t!(i18n, class.choose_password)}</h1>
            <p>{t!(i18n, class.choose_password_about)}</p>
            <ActionForm action=change>
                <CurrentPassword label=t!(i18n, class.slips_password) />
                <NewPassword name="new_password" label=t!(i18n, site.next_password) />
                {move || change.value().get()?.err().map(|error| view! { <ErrorNote code=error.code /> })}
                <button class="btn btn-primary" disabled=change.pending()>{t!(i18n, site.change_password)}</button>
            </ActionForm>
        </section>
    }
    .into_any()
}
