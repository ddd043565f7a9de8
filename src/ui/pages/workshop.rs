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
        progress::{BRING_PARAMETER, lesson_in_url},
        workshop::{StartingPoint, Workshop, nearest_lesson},
    },
};

/// What the URL puts in the editor.
#[derive(Clone, Copy, PartialEq)]
enum EditorTarget {
    Stored(BotId),
    New,
    Lessons { brings_the_guests_bot: bool },
}

/// A new bot has `new` for its id, and so shares this route: its first save changes the URL,
/// and leaves the editor and the board as they are.
#[component]
pub fn WorkshopPage() -> impl IntoView {
    let location = use_location();
    let navigate = StoredValue::new(use_navigate());
    let lesson = lesson_in_url();
    let viewer = Viewer::get();
    // This reads the location, whose path and query change together. The route's own parameters and
    // query change at different moments.
    let target = Memo::new(move |last: Option<&Reply<EditorTarget>>| {
        let brings_the_guests_bot = location.query.read().get_str(BRING_PARAMETER).is_some();
        match location.pathname.read().split('/').collect::<Vec<_>>()[..] {
            [_, "bots", "new", "edit", ..] if lesson.get().is_none() => Ok(EditorTarget::New),
            [_, "bots", "new", "edit", ..] => Ok(EditorTarget::Lessons { brings_the_guests_bot }),
            [_, "bots", id, "edit", ..] => {
                id.parse().map(EditorTarget::Stored).map_err(|_| ErrorCode::NotFound.into())
            }
            // The page is on its way out.
            _ => last.cloned().unwrap_or(Ok(EditorTarget::New)),
        }
    });
    let just_created = StoredValue::new(None);
    // What the editor is loaded from. It stays as it is when the URL changes on a first save. Any
    // other change counts as a new visit, so that going to `new` again gives a fresh editor.
    let opened = Memo::new(move |last: Option<&(_, u32)>| match (last, target.get()) {
        (Some(last), Ok(EditorTarget::Stored(id)))
            if just_created.write_value().take() == Some(id) =>
        {
            last.clone()
        }
        (_, target) => (target, last.map_or(0, |(_, visits)| visits + 1)),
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
        move |(target, _)| {
            open(target, lesson.get_untracked(), viewer.id.get_untracked().is_none())
        },
    );
    // Leptos reuses elements when it can, so the next bot would get this one's fields, with what was
    // typed in them. The inner closure makes it build new ones.
    loaded(bench, move |opened| {
        move || {
            let (bench, starting_point) = opened.clone();
            view! { <Workshop bench starting_point on_created /> }
        }
    })
}

async fn open(
    target: Reply<EditorTarget>,
    lesson: Option<usize>,
    is_guest: bool,
) -> Reply<(Workbench, StartingPoint)> {
    let brings_the_guests_bot = match target? {
        EditorTarget::New => return Ok((open_workbench(None).await?, StartingPoint::Usual)),
        EditorTarget::Stored(id) => match open_workbench(Some(id)).await {
            // The bot of the lessons has been deleted, and they start afresh.
            Err(error) if error.code == ErrorCode::NotFound && lesson.is_some() => false,
            bench => return Ok((bench?, StartingPoint::Usual)),
        },
        EditorTarget::Lessons { brings_the_guests_bot } => brings_the_guests_bot,
    };
    let lessons = list_lessons(String::new()).await?;
    let (_, lesson) = nearest_lesson(&lessons, lesson.unwrap_or(1)).ok_or(ErrorCode::NotFound)?;
    let bench = if is_guest { Workbench::of_a_guest() } else { open_workbench(None).await? };
    Ok((bench, StartingPoint::Lesson { starter: lesson.starter.clone(), brings_the_guests_bot }))
}
