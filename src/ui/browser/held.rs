//! Resources and work that end with their component.

use std::rc::Rc;

use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use gloo_timers::callback::Timeout;
use leptos::{prelude::*, task::spawn_local};
use send_wrapper::SendWrapper;

/// Holds a browser resource until it is replaced or its component goes, and then drops it. On the
/// server it stays empty.
pub struct Held<T: 'static>(StoredValue<Option<SendWrapper<Rc<T>>>>);

impl<T> Clone for Held<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Held<T> {}

impl<T> Held<T> {
    pub fn new() -> Self {
        Self(StoredValue::new(None))
    }

    pub fn set(self, resource: T) {
        self.0.try_update_value(|held| held.replace(SendWrapper::new(Rc::new(resource))));
    }

    pub fn release(self) {
        self.0.try_update_value(Option::take);
    }

    pub fn get(self) -> Option<Rc<T>> {
        self.0.try_with_value(|held| held.as_deref().cloned()).flatten()
    }
}

impl Held<Timeout> {
    /// Runs `action` later, in place of whatever was to run.
    pub fn after(self, milliseconds: f64, action: impl FnOnce() + 'static) {
        self.set(Timeout::new(milliseconds.max(0.0).ceil() as u32, action));
    }
}

/// Work that is dropped where it stands when it is stopped or replaced, or its component goes.
#[derive(Clone, Copy)]
pub struct Task(Held<Running>);

struct Running(AbortHandle);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Task {
    pub fn new() -> Self {
        Self(Held::new())
    }

    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.start_boxed(Box::pin(work));
    }

    /// Not generic, so that the page bundle holds it once.
    fn start_boxed(self, work: LocalBoxFuture<'static, ()>) {
        let (work, handle) = abortable(work);
        self.0.set(Running(handle));
        spawn_local(async move { _ = work.await });
    }

    pub fn stop(self) {
        self.0.release();
    }
}
