use crate::{
    api::account::DeleteAccount,
    ui::{
        browser::tell_other_tabs_of_sign_out,
        components::{DownloadLink, ErrorNote},
        prelude::*,
    },
};

#[component]
pub fn YourData() -> impl IntoView {
    let i18n = use_i18n();
    let delete = ServerAction::<DeleteAccount>::new();
    Effect::new(move || {
        if let Some(Ok(_)) = delete.value().get() {
            tell_other_tabs_of_sign_out();
            _ = window().location().assign("/play");
        }
    });
    view! {
        <section class="panel your-data">
            <h2>{t!(i18n, site.your_data)}</h2>
            <p>{t!(i18n, site.export_about)}</p>
            <div class="actions mb-3"><DownloadLink path="/api/account/export".to_owned() label=t!(i18n, site.export) /></div>
            <details>
                <summary class="text-danger">{t!(i18n, site.delete_account)}</summary>
                <p class="mt-2">{t!(i18n, site.delete_about)}</p>
                <ActionForm action=delete attr:class="filters">
                    <label>
                        {t!(i18n, site.your_password)}
                        <input class="form-control" type="password" name="password" autocomplete="off" required />
                    </label>
                    <button class="btn btn-danger" disabled=delete.pending()>{t!(i18n, site.delete_for_good)}</button>
                </ActionForm>
                {move || delete.value().get()?.err().map(|error| view! { <ErrorNote code=error.code /> })}
            </details>
        </section>
    }
}
