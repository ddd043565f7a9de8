use kob_protocol::{ClassId, ClassWork, ErrorCode, SubmissionId, Topic, UserId};
use leptos_router::hooks::use_location;

use crate::{
    api::{Reply, assignments::get_submission, class_work::get_work},
    ui::{components::loaded, prelude::*, workshop::Review},
};

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Submission(SubmissionId),
    Latest(ClassId, UserId, Topic),
}

/// A student's class work in the debugger, for them or their staff.
#[component]
pub fn ClassWorkPage() -> impl IntoView {
    let location = use_location();
    let wanted_in_url = move || {
        let query = location.query.read();
        match location.pathname.read().split('/').collect::<Vec<_>>()[..] {
            [_, "submissions", id, ..] => Some(Wanted::Submission(id.parse().ok()?)),
            [_, "classes", id, "work", ..] => Some(Wanted::Latest(
                id.parse().ok()?,
                query.get_str("user")?.parse().ok()?,
                query.get_str("topic")?.parse().ok()?,
            )),
            _ => None,
        }
    };
    // The last one stays while the page is on its way out.
    let wanted =
        Memo::new(move |last: Option<&Option<Wanted>>| wanted_in_url().or(last.copied().flatten()));
    let work = Resource::new(move || wanted.get(), fetch);
    // The inner closure makes Leptos build new elements for the next student's work.
    loaded(work, |work: ClassWork| move || view! { <Review work=work.clone() /> })
}

async fn fetch(wanted: Option<Wanted>) -> Reply<ClassWork> {
    match wanted.ok_or(ErrorCode::NotFound)? {
        Wanted::Submission(id) => get_submission(id).await,
        Wanted::Latest(class, user, topic) => get_work(class, user, topic).await,
    }
}
