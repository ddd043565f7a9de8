use kob_protocol::{BotId, ErrorCode, Workbench};
use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate},
};

use crate::{
    api::{Reply, manual::list_lessons, workshop::open_workbench},
    ui::{
        components::loaded,
        prelude::*,
        progress::{BRING, lesson_in_the_address},
        workshop::{Beginning, Workshop, nearest},
    },
};

/// What the address puts in the editor.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Stored(BotId),
    New,
    Lessons { brings_the_guests_bot: bool },
}

/// A new bot has `new` for its id, and so shares this route: its first save changes the address,
/// and leaves the editor and the board as they are.
#[component]
pub fn WorkshopPage() -> impl IntoView {
    let (location, navigate) = (use_location(), StoredValue::new(use_navigate()));
    let (lesson, viewer) = (lesson_in_the_address(), Viewer::get());
    // The route's own parameters and query change at different moments, and the location's at once.
    let wanted = Memo::new(move |last: Option<&Reply<Wanted>>| {
        let brings_the_guests_bot = location.query.read().get_str(BRING).is_some();
        match location.pathname.read().split('/').collect::<Vec<_>>()[..] {
            [_, "bots", "new", "edit", ..] if lesson.get().is_none() => Ok(Wanted::New),
            [_, "bots", "new", "edit", ..] => Ok(Wanted::Lessons { brings_the_guests_bot }),
            [_, "bots", id, "edit", ..] => {
                id.parse().map(Wanted::Stored).map_err(|_| ErrorCode::NotFound.into())
            }
            // The page is on its way out.
            _ => last.cloned().unwrap_or(Ok(Wanted::New)),
        }
    });
    let just_created = StoredValue::new(None);
    let opened = Memo::new(move |last: Option<&(_, u32)>| match (last, wanted.get()) {
        (Some(last), Ok(Wanted::Stored(id))) if just_created.write_value().take() == Some(id) => {
            last.clone()
        }
        (_, wanted) => (wanted, last.map_or(0, |(_, visits)| visits + 1)),
    });
    let on_created = Callback::new(move |id| {
        just_created.set_value(Some(id));
        let query = lesson.get_untracked().map(|number| format!("?lesson={number}"));
        let path = format!("/bots/{id}/edit{}", query.unwrap_or_default());
        let in_place = NavigateOptions { replace: true, scroll: false, ..Default::default() };
        navigate.with_value(|navigate| navigate(&path, in_place));
    });
    let bench = Resource::new(
        move || opened.get(),
        move |(wanted, _)| {
            open(wanted, lesson.get_untracked(), viewer.id.get_untracked().is_none())
        },
    );
    // Behind a closure, the next bot gets fields of its own. Else it would take over this one's,
    // with what was typed in them.
    loaded(bench, move |opened| {
        move || {
            let (bench, beginning) = opened.clone();
            view! { <Workshop bench beginning on_created /> }
        }
    })
}

async fn open(
    wanted: Reply<Wanted>,
    lesson: Option<usize>,
    is_guest: bool,
) -> Reply<(Workbench, Beginning)> {
    let brings_the_guests_bot = match wanted? {
        Wanted::New => return Ok((open_workbench(None).await?, Beginning::Usual)),
        Wanted::Stored(id) => match open_workbench(Some(id)).await {
            // The bot of the lessons has been deleted, and they start afresh.
            Err(error) if error.code == ErrorCode::NotFound && lesson.is_some() => false,
            bench => return Ok((bench?, Beginning::Usual)),
        },
        Wanted::Lessons { brings_the_guests_bot } => brings_the_guests_bot,
    };
    let lessons = list_lessons(String::new()).await?;
    let (_, lesson) = nearest(&lessons, lesson.unwrap_or(1)).ok_or(ErrorCode::NotFound)?;
    let bench = if is_guest { Workbench::of_a_guest() } else { open_workbench(None).await? };
    Ok((bench, Beginning::Lesson { starter: lesson.starter.clone(), brings_the_guests_bot }))
}
