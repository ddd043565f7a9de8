//! Async work that ends with its component.

use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use leptos::task::spawn_local;

use super::Scoped;

/// Runs one future at a time. It is cancelled when it is stopped or replaced, or its component goes.
#[derive(Clone, Copy)]
pub struct Task(Scoped<AbortOnDrop>);

struct AbortOnDrop(AbortHandle);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Task {
    pub fn new() -> Self {
        Self(Scoped::new())
    }

    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.start_boxed(Box::pin(work));
    }

    /// Not generic, so that the page bundle holds it once.
    fn start_boxed(self, work: LocalBoxFuture<'static, ()>) {
        let (work, handle) = abortable(work);
        self.0.set(AbortOnDrop(handle));
        spawn_local(async move { _ = work.await });
    }

    pub fn stop(self) {
        self.0.release();
    }
}
