//! A class as its teacher and assistants see it.

use kob_protocol::{Class, ClassId, ClassRole, Slip};

use super::{
    assignments::StaffAssignments,
    competition::Competition,
    grid::ProgressGrid,
    people::People,
    settings::ClassSettings,
    slips::{SlipSheet, slips_of},
};
use crate::ui::{components::page_tabs, prelude::*};

/// What the parts of the page share.
#[derive(Clone, Copy)]
pub struct ClassState {
    pub id: ClassId,
    pub is_teacher: bool,
    pub is_archived: bool,
    /// The passwords that this visit has made. They are nowhere else.
    pub slips: RwSignal<Vec<Slip>>,
}

impl ClassState {
    /// A newer slip replaces an older one for the same student.
    pub fn add_slips(self, mut new: Vec<Slip>) {
        new.retain(|slip| slip.password.is_some());
        let mut slips = self.slips.write();
        slips.retain(|old| new.iter().all(|slip| slip.username != old.username));
        slips.extend(new);
    }
}

#[component]
pub fn StaffView(class: Class, on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let id = class.id;
    let slips = slips_of(id);
    let state = ClassState {
        id,
        is_teacher: class.role == Some(ClassRole::Teacher),
        is_archived: class.archived,
        slips,
    };
    let mut tabs = vec![
        ("progress", Signal::derive(t!(i18n, class.progress))),
        ("assignments", Signal::derive(t!(i18n, assignment.assignments))),
        ("people", Signal::derive(t!(i18n, class.people))),
        ("competition", Signal::derive(t!(i18n, class.competition))),
    ];
    if state.is_teacher {
        tabs.push(("settings", Signal::derive(t!(i18n, site.settings))));
    }
    let (links, tab) = page_tabs(&format!("/classes/{id}"), tabs);
    let section = move || match tab.get() {
        "assignments" => view! { <StaffAssignments state /> }.into_any(),
        "people" => view! { <People state key=class.key.clone().unwrap_or_default() /> }.into_any(),
        "competition" => view! { <Competition id may_organise=!state.is_archived /> }.into_any(),
        "settings" => {
            view! { <ClassSettings state name=class.name.clone() on_change /> }.into_any()
        }
        _ => view! { <ProgressGrid id /> }.into_any(),
    };
    view! { {links}<SlipSheet slips />{section} }
}
