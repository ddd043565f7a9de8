use kob_protocol::{ApiError, ErrorCode};
use leptos::ev::MouseEvent;

use super::Requests;
use crate::{
    api::Reply,
    ui::{browser::download_from, prelude::*},
};

/// A link to a file of the API's. Left to itself, a browser shows a refusal as a failed download with no reason.
#[component]
pub fn DownloadLink(
    path: String,
    #[prop(into)] label: Signal<&'static str>,
    #[prop(default = "btn btn-light")] class: &'static str,
) -> impl IntoView {
    let requests = Requests::new();
    let href = path.clone();
    let download = move |click: MouseEvent| {
        click.prevent_default();
        if !requests.is_pending.get_untracked() {
            requests.send(save(path.clone()), |()| ());
        }
    };
    view! {
        <a class=class href=href download="" aria-busy=move || requests.is_pending.get().then_some("true") on:click=download>{label}</a>
        {requests.note()}
    }
}

async fn save(path: String) -> Reply<()> {
    let refusal = download_from(&path).await.map_err(|_| ErrorCode::Offline)?;
    match refusal.as_string() {
        None => Ok(()),
        Some(body) => {
            Err(serde_json::from_str::<ApiError>(&body)
                .unwrap_or_else(|_| ErrorCode::Offline.into()))
        }
    }
}
