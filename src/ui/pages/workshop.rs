use kob_protocol::{BotId, BotKind, ErrorCode, LessonProgress, STARTER_CODE, Workbench};
use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate},
};

use crate::{
    api::{
        Reply, destination, lessons::get_lesson_progress, manual::list_lessons,
        workshop::open_workbench,
    },
    ui::{
        components::{link_leading_back, loaded},
        lessons::{BRING_PARAMETER, lesson_in_url, lesson_link},
        prelude::*,
        workshop::{Workshop, WorkshopData, has_a_draft, lesson_to_open},
    },
};

/// What the URL puts in the editor.
#[derive(Clone, Copy, PartialEq)]
struct EditorTarget {
    /// `None` for a new bot or, in the lessons, for the viewer's own.
    bot: Option<BotId>,
    is_lesson: bool,
}

/// A new bot has `new` for its id, and so shares this route: its first save changes the URL,
/// and leaves the editor and the board as they are.
#[component]
pub fn WorkshopPage() -> impl IntoView {
    let i18n = use_i18n();
    let location = use_location();
    let navigate = StoredValue::new(use_navigate());
    let lesson = lesson_in_url();
    let viewer = Viewer::get();
    // This reads the location, whose path and query change together. The route's own parameters and
    // query change at different moments.
    let target_in_url = move || {
        let is_lesson = lesson.get().is_some();
        let bot = match location.pathname.read().split('/').collect::<Vec<_>>()[..] {
            [_, "bots", "new", "edit", ..] => Ok(None),
            [_, "bots", id, "edit", ..] => {
                id.parse().map(Some).map_err(|_| ErrorCode::NotFound.into())
            }
            // The page is on its way out.
            _ => return None,
        };
        Some(bot.map(|bot| EditorTarget { bot, is_lesson }))
    };
    let target = Memo::new(move |last: Option<&Reply<EditorTarget>>| {
        target_in_url().or(last.cloned()).unwrap_or(Err(ErrorCode::NotFound.into()))
    });
    // A tournament that sent its visitor here to write a bot.
    let came_from = Memo::new(move |_| {
        let next = destination(location.query.read().get_str("next")).to_owned();
        next.starts_with("/tournaments/").then_some(next)
    });
    let moved_to = StoredValue::new(None);
    // What the editor is loaded from. It stays as it is when the workshop itself changes the URL. Any
    // other change counts as a new visit, so that going to `new` again gives a fresh editor.
    let opened = Memo::new(move |last: Option<&(_, u32)>| match (last, target.get()) {
        (Some(last), Ok(target)) if moved_to.write_value().take() == Some(target) => last.clone(),
        (_, target) => (target, last.map_or(0, |(_, visits)| visits + 1)),
    });
    let loaded_visit = StoredValue::new(0);
    let on_moved = Callback::new(move |(bot, number): (Option<BotId>, Option<usize>)| {
        let wanted = EditorTarget { bot, is_lesson: number.is_some() };
        // While the next visit loads, the last one's workshop is still on show.
        let is_current = loaded_visit.get_value() == opened.get_untracked().1;
        let Some(Ok(current)) = untrack(target_in_url).filter(|_| is_current) else { return };
        let has_brought = location.query.read_untracked().get_str(BRING_PARAMETER).is_some();
        if current == wanted && lesson.get() == number && !has_brought {
            return;
        }
        moved_to.set_value(Some(wanted).filter(|&wanted| wanted != current));
        let path = match (bot, number) {
            (_, Some(number)) => lesson_link(bot, number),
            (Some(id), None) => format!("/bots/{id}/edit"),
            (None, None) => "/bots/new/edit".to_owned(),
        };
        let path = match came_from.get_untracked().filter(|_| number.is_none()) {
            Some(tournament) => link_leading_back(&path, &tournament),
            None => path,
        };
        let in_place = NavigateOptions { replace: true, scroll: false, ..Default::default() };
        untrack(|| navigate.with_value(|navigate| navigate(&path, in_place)));
    });
    let data = Resource::new(
        move || opened.get(),
        move |(target, visit)| {
            let opening = open(target, lesson.get_untracked(), viewer.id.get_untracked().is_none());
            async move { Ok((visit, opening.await?)) }
        },
    );
    // Leptos reuses elements when it can, so the next bot would get this one's fields, with what was
    // typed in them. The inner closure makes it build new ones.
    let workshop = loaded(data, move |(visit, data): (u32, WorkshopData)| {
        loaded_visit.set_value(visit);
        move || view! { <Workshop data=data.clone() on_moved /> }
    });
    let has_stranded_draft = RwSignal::new(false);
    Effect::new(move || {
        let is_gone =
            matches!(&*data.read(), Some(Err(error)) if error.code == ErrorCode::NotFound);
        let bot = target.get().ok().and_then(|target| target.bot).filter(|_| is_gone);
        has_stranded_draft
            .set(viewer.id.get().zip(bot).is_some_and(|(user, bot)| has_a_draft(user, bot)));
    });
    view! {
        <Show when=move || has_stranded_draft.get()>
            <p class="alert alert-primary"><a href="/bots/new/edit">{t!(i18n, workshop.stranded_draft)}</a></p>
        </Show>
        {move || came_from.get().map(|tournament| view! {
            <p class="alert alert-primary"><a href=tournament>{t!(i18n, tournament.back_from_workshop)}</a></p>
        })}
        {workshop}
    }
}

async fn open(
    target: Reply<EditorTarget>,
    lesson: Option<usize>,
    is_guest: bool,
) -> Reply<WorkshopData> {
    let asked = target?.bot;
    let Some(lesson) = lesson else {
        let bench = open_workbench(asked).await?;
        return Ok(WorkshopData { bench, starter: STARTER_CODE.to_owned(), progress: None });
    };
    let (bench, progress) = if is_guest && asked.is_none() {
        (Workbench::of_a_guest(), LessonProgress::default())
    } else {
        let progress = get_lesson_progress().await?;
        let bench = match open_workbench(asked.or(progress.bot)).await {
            // That bot has been deleted, and the lessons go on with the next or start afresh.
            Err(error) if error.code == ErrorCode::NotFound => open_workbench(progress.bot).await?,
            bench => bench?,
        };
        (bench, progress)
    };
    if bench.bot.as_ref().is_some_and(|bot| bot.kind != BotKind::Rhai) {
        return Err(ErrorCode::RhaiOnly.into());
    }
    let mut starter = String::new();
    if bench.bot.is_none() {
        let index = lesson_to_open(lesson, &progress) - 1;
        starter = list_lessons(String::new())
            .await?
            .into_iter()
            .nth(index)
            .ok_or(ErrorCode::NotFound)?
            .starter;
    }
    Ok(WorkshopData { bench, starter, progress: Some(progress) })
}
