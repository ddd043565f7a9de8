//! Data that keeps itself up to date.

use kob_protocol::ErrorCode;

use super::{ErrorNote, Loading, SignInFirst};
use crate::{
    api::Reply,
    ui::{browser::poll, prelude::*},
};

/// The last good reply stays on show while later ones fail.
pub struct Polled<T: Send + Sync + 'static> {
    pub value: Memo<Option<T>>,
    pub error: RwSignal<Option<ErrorCode>>,
    pub refresh: Callback<()>,
    is_fetching: StoredValue<bool>,
}

impl<T: Send + Sync> Clone for Polled<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Polled<T> {}

impl<T: Clone + PartialEq + Send + Sync> Polled<T> {
    /// With no `first` value, it fetches one at once.
    pub fn new<F: Future<Output = Reply<T>> + 'static>(
        first: Option<T>,
        every_ms: u32,
        fetch: impl Fn() -> F + Copy + Send + Sync + 'static,
    ) -> Self {
        Self::start(first, Some(every_ms), fetch)
    }

    /// For what is too costly to ask for again and again. Unlike a resource, it may be made inside another's view.
    pub fn once<F: Future<Output = Reply<T>> + 'static>(
        fetch: impl Fn() -> F + Copy + Send + Sync + 'static,
    ) -> Self {
        Self::start(None, None, fetch)
    }

    fn start<F: Future<Output = Reply<T>> + 'static>(
        first: Option<T>,
        every_ms: Option<u32>,
        fetch: impl Fn() -> F + Copy + Send + Sync + 'static,
    ) -> Self {
        let has_first = first.is_some();
        let latest = RwSignal::new(first);
        let error = RwSignal::new(None);
        let is_fetching = StoredValue::new(false);
        let refresh = poll(
            every_ms.unwrap_or_default(),
            move || every_ms.is_some(),
            move || async move {
                is_fetching.set_value(true);
                let code = fetch()
                    .await
                    .map(|value| latest.set(Some(value)))
                    .err()
                    .map(|error| error.code);
                is_fetching.set_value(false);
                if error.get_untracked() != code {
                    error.set(code);
                }
            },
        );
        Effect::new(move || {
            if !has_first {
                refresh.run(());
            }
        });
        Self { value: Memo::new(move |_| latest.get()), error, refresh, is_fetching }
    }

    /// Fetches more often while something is about to change.
    pub fn hurry_while(self, is_changing: Memo<bool>, every_ms: u32) {
        poll(
            every_ms,
            move || is_changing.get(),
            move || async move {
                if !self.is_fetching.get_value() {
                    self.refresh.run(());
                }
            },
        );
    }

    /// Says why the last fetch failed, or that the first is on its way.
    pub fn note(self) -> impl IntoView {
        let is_empty = Memo::new(move |_| self.value.read().is_none());
        move || note(self.error.get(), is_empty.get())
    }
}

fn note(error: Option<ErrorCode>, is_empty: bool) -> AnyView {
    match error {
        Some(ErrorCode::SignInRequired) => view! { <SignInFirst /> }.into_any(),
        Some(code) => view! { <ErrorNote code /> }.into_any(),
        None => is_empty.then(Loading).into_any(),
    }
}
