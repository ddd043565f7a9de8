//! Reading a form that a page sends by itself.

use kob_protocol::House;
use leptos::ev::SubmitEvent;
use web_sys::FormData;

use crate::ui::prelude::*;

pub struct Submitted(Option<FormData>);

impl Submitted {
    /// It also keeps the browser from sending the form.
    pub fn of(event: &SubmitEvent) -> Self {
        event.prevent_default();
        Self(FormData::new_with_form(&event_target(event)).ok())
    }

    pub fn text(&self, name: &str) -> String {
        self.0.as_ref().and_then(|form| form.get(name).as_string()).unwrap_or_default()
    }

    pub fn is_ticked(&self, name: &str) -> bool {
        self.0.as_ref().is_some_and(|form| form.has(name))
    }

    /// Those that are ticked in [`HouseChoices`], with commas between them.
    pub fn house_bots(&self) -> String {
        let ticked = House::ALL.map(House::name).into_iter().filter(|name| self.is_ticked(name));
        ticked.collect::<Vec<_>>().join(",")
    }
}

#[component]
pub fn Checkbox(
    name: &'static str,
    #[prop(into)] label: Signal<&'static str>,
    #[prop(optional)] is_ticked: bool,
) -> impl IntoView {
    view! { <label class="fw-normal"><input type="checkbox" class="form-check-input" name=name checked=is_ticked />" "{label}</label> }
}

#[component]
pub fn HouseChoices(#[prop(optional)] ticked: Vec<House>) -> impl IntoView {
    let choices = House::ALL.map(|house| view! { <Checkbox name=house.name() label=house.name() is_ticked=ticked.contains(&house) /> });
    view! { <div class="actions">{choices}</div> }
}

/// It waits for the page's code, without which the browser would send the form to nowhere.
#[component]
pub fn SubmitButton(
    #[prop(into)] label: Signal<&'static str>,
    requests: super::Requests,
) -> impl IntoView {
    let can_send = requests.can_send();
    view! { <button class="btn btn-primary" disabled=move || !can_send()>{label}</button> }
}
