use kob_protocol::ErrorCode;
use leptos::task::spawn_local;

use super::{ErrorNote, SignInFirst};
use crate::{api::Reply, ui::prelude::*};

/// The calls that a part of a page makes to change something: whether one is in flight, and why
/// the last was refused.
#[derive(Clone, Copy)]
pub struct Requests {
    pub is_pending: RwSignal<bool>,
    refusal: RwSignal<Option<ErrorCode>>,
}

impl Requests {
    pub fn new() -> Self {
        Self { is_pending: RwSignal::new(false), refusal: RwSignal::new(None) }
    }

    /// `on_success` runs only if the page is still there.
    pub fn send<T>(
        self,
        call: impl Future<Output = Reply<T>> + 'static,
        on_success: impl FnOnce(T) + 'static,
    ) {
        self.is_pending.set(true);
        spawn_local(async move {
            let reply = call.await;
            if self.refusal.is_disposed() {
                return;
            }
            self.is_pending.set(false);
            match reply {
                Ok(value) => {
                    on_success(value);
                    self.refusal.set(None);
                }
                Err(error) => self.refusal.set(Some(error.code)),
            }
        });
    }

    pub fn forget_refusal(self) {
        self.refusal.set(None);
    }

    /// Shows the last refusal, if there was one.
    pub fn note(self) -> impl IntoView {
        move || {
            Some(match self.refusal.get()? {
                ErrorCode::SignInRequired => view! { <SignInFirst /> }.into_any(),
                code => view! { <ErrorNote code /> }.into_any(),
            })
        }
    }

    /// For a control that would do nothing before the page has hydrated, or while a request is pending.
    pub fn can_send(self) -> impl Fn() -> bool + Copy + Send + Sync + 'static {
        let is_hydrated = RwSignal::new(false);
        Effect::new(move || is_hydrated.set(true));
        move || is_hydrated.get() && !self.is_pending.get()
    }
}
