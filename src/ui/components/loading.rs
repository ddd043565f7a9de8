//! Showing data that may be on its way, or may have been refused.

use std::str::FromStr;

use kob_protocol::{ApiError, ErrorCode};
use leptos::reactive::wrappers::write::SignalSetter;
use leptos_router::hooks::use_params_map;
use serde::{Serialize, de::DeserializeOwned};

use super::{ErrorNote, Failed, Loading, SignInFirst};
use crate::{
    api::Reply,
    ui::{pages::NotFoundPage, prelude::*, response},
};

pub trait ResourceData: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> ResourceData for T {}

/// How to show data that has come.
pub trait ShowFn<T, V>: Fn(T) -> V + Copy + Send + Sync + 'static {}

impl<T, V, F: Fn(T) -> V + Copy + Send + Sync + 'static> ShowFn<T, V> for F {}

/// Shows `data` once it has come. If it is refused, that is the whole page's state: the viewer is
/// sent to sign in, or sees the Not Found page or the error.
pub fn loaded<T: ResourceData, V: IntoAny>(
    data: Resource<Reply<T>>,
    show: impl ShowFn<T, V>,
) -> AnyView {
    loaded_or(data, show, |error| view! { <Refusal error /> }.into_any())
}

/// As [`loaded`], for one part of a page: a refusal is only a note in that place.
pub fn loaded_in_place<T: ResourceData, V: IntoAny>(
    data: Resource<Reply<T>>,
    show: impl ShowFn<T, V>,
) -> AnyView {
    loaded_or(data, show, |error| view! { <ErrorNote code=error.code /> }.into_any())
}

/// As [`loaded`], for an embedded page, which must not link or redirect to any other: a refusal is
/// a note, and sets the HTTP status.
pub fn loaded_without_links<T: ResourceData, V: IntoAny>(
    data: Resource<Reply<T>>,
    show: impl ShowFn<T, V>,
) -> AnyView {
    loaded_or(data, show, |error| refusal_note(error.code))
}

fn refusal_note(code: ErrorCode) -> AnyView {
    response::set_status(code.status());
    view! { <ErrorNote code /> }.into_any()
}

fn loaded_or<T: ResourceData, V: IntoAny>(
    data: Resource<Reply<T>>,
    show: impl ShowFn<T, V>,
    refuse: fn(ApiError) -> AnyView,
) -> AnyView {
    let on_retry = Callback::new(move |()| data.refetch());
    let content = move || {
        let reply = data.get()?;
        Some(untrack(|| match reply {
            Ok(value) => show(value).into_any(),
            Err(error) => in_place_of_data(error, on_retry, refuse),
        }))
    };
    while_loading(move || content().into_any())
}

fn in_place_of_data(
    error: ApiError,
    on_retry: Callback<()>,
    refuse: fn(ApiError) -> AnyView,
) -> AnyView {
    let code = error.code;
    if code != ErrorCode::Offline && code.status() < 500 {
        return refuse(error);
    }
    response::set_status(code.status());
    view! { <Failed code on_retry /> }.into_any()
}

/// Old data stays, marked as busy, until the new has come.
fn while_loading(content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    // One type for every caller, which keeps the page bundle small.
    fn boundary(content: ViewFn) -> AnyView {
        let is_pending = RwSignal::new(false);
        // The server sends no page until nothing is pending.
        let set_pending: Option<SignalSetter<bool>> =
            cfg!(feature = "hydrate").then(|| is_pending.into());
        view! {
            <div class="loaded" aria-busy=move || is_pending.get().then_some("true")>
                <Transition fallback=Loading nostrip:set_pending=set_pending>{move || content.run()}</Transition>
            </div>
        }
        .into_any()
    }
    boundary(content.into())
}

/// The id in the page's path. One that does not parse is `NotFound`.
pub fn path_id<T: FromStr + Clone + PartialEq + Send + Sync + 'static>(
    name: &'static str,
) -> Memo<Reply<T>> {
    let parameters = use_params_map();
    Memo::new(move |_| {
        let id = parameters.read().get_str(name).and_then(|id| id.parse().ok());
        id.ok_or_else(|| ErrorCode::NotFound.into())
    })
}

/// Stands in for a page whose data was refused.
#[component]
pub fn Refusal(error: ApiError) -> impl IntoView {
    match error.code {
        ErrorCode::SignInRequired => view! { <SignInFirst /> }.into_any(),
        ErrorCode::NotFound => view! { <NotFoundPage /> }.into_any(),
        code => refusal_note(code),
    }
}
