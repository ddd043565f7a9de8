use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_params_map},
};

use crate::{
    api::{Reply, workshop::open_workbench},
    protocol::{BotId, ErrorCode},
    ui::{components::loaded, prelude::*, workshop::Workshop},
};

/// A new bot has `new` for its id, and so shares this route: its first save changes the address,
/// and leaves the editor and the board as they are.
#[component]
pub fn WorkshopPage() -> impl IntoView {
    let (parameters, navigate) = (use_params_map(), StoredValue::new(use_navigate()));
    let in_path = Memo::new(move |_| -> Reply<Option<BotId>> {
        match parameters.read().get_str("id").unwrap_or_default() {
            "new" => Ok(None),
            id => id.parse().map(Some).map_err(|_| ErrorCode::NotFound.into()),
        }
    });
    let just_created = StoredValue::new(None);
    let opened = Memo::new(move |last: Option<&(_, u32)>| match (last, in_path.get()) {
        (Some(last), Ok(Some(id))) if just_created.write_value().take() == Some(id) => last.clone(),
        (_, id) => (id, last.map_or(0, |(_, visits)| visits + 1)),
    });
    let on_created = Callback::new(move |id| {
        just_created.set_value(Some(id));
        let in_place = NavigateOptions { replace: true, scroll: false, ..Default::default() };
        navigate.with_value(|navigate| navigate(&format!("/bots/{id}/edit"), in_place));
    });
    let bench = Resource::new(move || opened.get(), |(id, _)| async { open_workbench(id?).await });
    loaded(bench, move |bench| view! { <Workshop bench on_created /> })
}
