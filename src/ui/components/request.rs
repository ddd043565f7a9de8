use kob_protocol::ErrorCode;
use leptos::task::spawn_local;

use super::{ErrorNote, SignInFirst};
use crate::{api::Reply, ui::prelude::*};

/// The writes of a part of a page: whether one is out, and why the last was refused.
#[derive(Clone, Copy)]
pub struct Requests {
    pub is_pending: RwSignal<bool>,
    refusal: RwSignal<Option<ErrorCode>>,
}

impl Requests {
    pub fn new() -> Self {
        Self { is_pending: RwSignal::new(false), refusal: RwSignal::new(None) }
    }

    /// `then` runs on success, if the page is still there.
    pub fn send<T>(
        self,
        call: impl Future<Output = Reply<T>> + 'static,
        then: impl FnOnce(T) + 'static,
    ) {
        self.is_pending.set(true);
        spawn_local(async move {
            let reply = call.await;
            if !self.refusal.is_disposed() {
                self.is_pending.set(false);
                self.refusal.set(reply.map(then).err().map(|error| error.code));
            }
        });
    }

    pub fn note(self) -> impl IntoView {
        move || {
            Some(match self.refusal.get()? {
                ErrorCode::SignInRequired => view! { <SignInFirst /> }.into_any(),
                code => view! { <ErrorNote code /> }.into_any(),
            })
        }
    }
}
