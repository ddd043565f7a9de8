//! Timers, listeners and other browser resources that end with their component.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use send_wrapper::SendWrapper;

/// Holds a browser resource until it is replaced or its component goes, and then drops it. On the
/// server it stays empty.
pub struct Scoped<T: 'static>(StoredValue<Option<SendWrapper<Rc<T>>>>);

impl<T> Clone for Scoped<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Scoped<T> {}

impl<T> Scoped<T> {
    pub fn new() -> Self {
        Self(StoredValue::new(None))
    }

    pub fn set(self, resource: T) {
        self.0.try_update_value(|slot| slot.replace(SendWrapper::new(Rc::new(resource))));
    }

    pub fn release(self) {
        self.0.try_update_value(Option::take);
    }

    pub fn get(self) -> Option<Rc<T>> {
        self.0.try_with_value(|slot| slot.as_deref().cloned()).flatten()
    }
}

impl Scoped<Timeout> {
    /// Runs `action` later, in place of whatever was to run.
    pub fn after(self, milliseconds: f64, action: impl FnOnce() + 'static) {
        self.set(Timeout::new(milliseconds.max(0.0).ceil() as u32, action));
    }
}
