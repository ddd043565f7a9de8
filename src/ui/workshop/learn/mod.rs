//! The lessons, which stand beside the editor. One bot grows through all of them.

mod goal;

use kob_protocol::Lesson;
use leptos_router::hooks::use_location;

use self::goal::GoalCheck;
use super::{debug::Debugger, opponent::WorkshopOpponent};
use crate::{
    api::manual::list_lessons,
    ui::{
        announcer::announce,
        components::loaded_in_place,
        prelude::*,
        progress::{
            LessonProgress, a_guest_left_a_bot, lesson_in_url, link_that_brings_the_bot,
            remember_the_bot,
        },
    },
};

/// The lesson whose number is nearest, with that number.
pub fn nearest_lesson(lessons: &[Lesson], number: usize) -> Option<(usize, &Lesson)> {
    let number = number.min(lessons.len()).max(1);
    Some((number, lessons.get(number - 1)?))
}

#[component]
pub fn Lessons(debugger: Debugger) -> impl IntoView {
    let i18n = use_i18n();
    let site_budget = debugger.budget.get_untracked();
    let lessons = Resource::new(move || i18n.get_locale().to_string(), list_lessons);
    // A lesson sets a budget of its own, which must not outlast the lessons.
    on_cleanup(move || _ = debugger.budget.try_set(site_budget));
    let panel = NodeRef::<leptos::html::Section>::new();
    let number = lesson_in_url();
    let begin_at_the_top = move || {
        let Some(panel) = panel.get_untracked() else { return };
        panel.set_scroll_top(0);
        _ = panel.focus();
    };
    Effect::watch(move || number.track(), move |(), _, _| begin_at_the_top(), false);
    view! {
        <section class="panel lesson" tabindex="0" node_ref=panel aria-label=t!(i18n, lesson.lessons)>
            {loaded_in_place(lessons, move |lessons| view! { <Course debugger lessons /> })}
        </section>
    }
}

#[component]
fn Course(debugger: Debugger, lessons: Vec<Lesson>) -> impl IntoView {
    let i18n = use_i18n();
    let user = Viewer::get().id.get_untracked();
    let asked = lesson_in_url();
    let document = debugger.document;
    let count = lessons.len();
    let lessons = StoredValue::new(lessons);
    let current = Memo::new(move |_| {
        let lessons = lessons.read_value();
        nearest_lesson(&lessons, asked.get()?).map(|(number, lesson)| (number, lesson.clone()))
    });
    let number = Memo::new(move |_| current.read().as_ref().map(|(number, _)| *number));
    let progress = RwSignal::new(LessonProgress::default());
    let has_guest_bot = RwSignal::new(false);
    Effect::new(move || {
        if let Some((user, bot)) = user.zip(document.id.get()) {
            remember_the_bot(user, bot);
        }
        progress.set(LessonProgress::of(user));
        has_guest_bot.set(user.is_some() && a_guest_left_a_bot());
    });
    let holds_lesson_code = move || {
        let code = document.code.get_untracked();
        lessons
            .read_value()
            .iter()
            .any(|lesson| *lesson.starter == *code || *lesson.solution == *code)
    };
    Effect::new(move |last: Option<Option<usize>>| {
        let (number, lesson) = current.get()?;
        debugger.opponent.set(WorkshopOpponent::House(lesson.goal.opponent));
        debugger.budget.set(lesson.goal.budget);
        // On a change of lesson, a reader who has written nothing gets the new lesson's starter.
        if last.is_some() && holds_lesson_code() && document.id.get_untracked().is_none() {
            document.replace_code(&lesson.starter);
        }
        Some(number)
    });

    let path = use_location().pathname;
    let link = move |to: usize| format!("{}?lesson={to}", path.get());
    let steps = (1..=count).map(|this| {
        let title = lessons.read_value()[this - 1].article.title.clone();
        let is_passed = move || progress.get().has_passed(this);
        view! {
            <a href=move || link(this) class:passed=is_passed title=title.clone() aria-current=move || (number.get() == Some(this)).then_some("step")>
                {this}
                <span class="visually-hidden">{format!(" {title} ")}{move || is_passed().then(|| t_string!(i18n, lesson.passed))}</span>
            </a>
        }
    });
    let lesson = move |(number, Lesson { article, starter, solution, goal }): (usize, Lesson)| {
        let on_pass = Callback::new(move |()| progress.set(LessonProgress::pass(user, number)));
        let load_code = move |code: &str| {
            if holds_lesson_code() {
                document.replace_code(code)
            } else {
                document.import_code(code, t_string!(i18n, workshop.replace_question))
            }
        };
        let title = article.title.clone();
        announce(move || title.clone());
        let shown = solution.clone();
        view! {
            <h2>{article.title}</h2>
            <div class="article" inner_html=article.html />
            <GoalCheck debugger goal on_pass>
                {move || match (number < count, user) {
                    (true, _) => view! { <a class="btn btn-primary" href=link(number + 1)>{t!(i18n, lesson.next)}</a> }.into_any(),
                    (false, Some(_)) => view! { <p>{t!(i18n, lesson.the_end)}</p> }.into_any(),
                    (false, None) => view! { <p>{t!(i18n, lesson.the_end_for_a_guest)}</p> }.into_any(),
                }}
            </GoalCheck>
            <details class="stuck">
                <summary>{t!(i18n, lesson.stuck)}</summary>
                <pre class="code" tabindex="0"><code>{shown}</code></pre>
                <div class="actions">
                    <button class="btn btn-light btn-sm" on:click=move |_| load_code(&solution)>{t!(i18n, lesson.use_solution)}</button>
                    <button class="btn btn-light btn-sm" on:click=move |_| load_code(&starter)>{t!(i18n, lesson.start_again)}</button>
                </div>
            </details>
        }
    };

    view! {
        <nav class="steps" aria-label=t!(i18n, lesson.steps)>{steps.collect_view()}</nav>
        <Show when=move || has_guest_bot.get()>
            <p class="alert alert-primary">
                <a href=move || link_that_brings_the_bot(LessonProgress::of(None).next_lesson())>{t!(i18n, lesson.bring)}</a>
            </p>
        </Show>
        // Keyed, or the next lesson would take over the elements, with its solution open.
        <For each=move || current.get() key=|(number, _)| *number children=lesson />
    }
}
