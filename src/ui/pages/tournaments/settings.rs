//! The fields that the form for a new tournament and the form that changes one have in common.

use kob_protocol::{Phase, Tournament};
use kob_rules::WallCount;
use leptos::ev::SubmitEvent;

use crate::{
    api::{OptionalField, tournaments::update_tournament},
    ui::{
        components::{
            Checkbox, DeadlineField, Requests, SubmitButton, Submitted, textarea_html, with_offset,
        },
        prelude::*,
    },
};

#[component]
pub fn NameFields(
    #[prop(optional)] name: String,
    #[prop(optional)] description: String,
) -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <label>
            {t!(i18n, tournament.name)}
            <input class="form-control" name="name" value=name required />
        </label>
        <label>
            {t!(i18n, bots.description)}
            <textarea class="form-control" name="description" rows="2" inner_html=textarea_html(&description)></textarea>
        </label>
    }
}

#[component]
pub fn WallsField(#[prop(optional)] chosen: WallCount) -> impl IntoView {
    let i18n = use_i18n();
    let options = WallCount::all()
        .map(|walls| view! { <option selected=walls == chosen>{walls.get()}</option> });
    view! { <label>{t!(i18n, play.walls)}<select class="form-select" name="walls">{options.collect_view()}</select></label> }
}

pub fn walls_in(form: &Submitted) -> Option<WallCount> {
    WallCount::try_from(form.text("walls").parse::<u8>().ok()?).ok()
}

/// It sends only what was edited, so that it undoes no other organiser's change.
#[component]
pub fn EditForm(tournament: Tournament, on_saved: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let is_open = tournament.phase == Phase::Open;
    let old = tournament.clone();
    let submit = move |event: SubmitEvent| {
        let form = Submitted::of(&event);
        let saved = update_tournament(
            old.id,
            if_changed(form.text("name"), &old.name),
            is_open
                .then(|| with_offset(&form.text("deadline")))
                .filter(|new| !is_same_minute(new, &old.deadline.0)),
            OptionalField(if_changed(form.text("description"), &old.description)),
            walls_in(&form).filter(|&walls| walls != old.walls),
            if_changed(form.is_ticked("private"), &old.private),
            if_changed(form.is_ticked("holds_results"), &old.holds_results).filter(|_| is_open),
        );
        requests.send(saved, move |_| on_saved.run(()));
    };
    view! {
        <form on:submit=submit>
            <NameFields name=tournament.name description=tournament.description />
            {is_open.then(|| view! {
                <DeadlineField label=t!(i18n, tournament.deadline_label) value=tournament.deadline />
                <WallsField chosen=tournament.walls />
                <Checkbox name="holds_results" label=t!(i18n, tournament.hold_label) is_ticked=tournament.holds_results />
            })}
            {(is_open || tournament.private).then(|| view! {
                <Checkbox name="private" label=t!(i18n, tournament.private_label) is_ticked=tournament.private />
            })}
            <SubmitButton label=t!(i18n, bots.save) requests />
            {requests.note()}
        </form>
    }
}

fn if_changed<T: PartialEq>(new: T, old: &T) -> Option<T> {
    (new != *old).then_some(new)
}

/// The field has no seconds.
fn is_same_minute(one: &str, other: &str) -> bool {
    let minute = |time| (js_sys::Date::parse(time) / 60_000.0).floor();
    minute(one) == minute(other)
}
