//! The lessons, which stand beside the editor. One bot grows through all of them.

mod goal;
mod kept_passes;
mod progress;

use kob_protocol::{GoalOpponent, Lesson};

use self::goal::GoalCheck;
pub use self::progress::{Progress, lesson_to_open};
use super::{debug::Debugger, opponent::WorkshopOpponent};
use crate::{
    api::manual::list_lessons,
    ui::{announcer::announce, components::loaded_in_place, lessons::lesson_link, prelude::*},
};

#[component]
pub fn Lessons(debugger: Debugger, progress: Progress) -> impl IntoView {
    let i18n = use_i18n();
    let lessons = Resource::new(move || i18n.get_locale().to_string(), list_lessons);
    let panel = NodeRef::<leptos::html::Section>::new();
    let begin_at_the_top = move || {
        let Some(panel) = panel.get_untracked() else { return };
        panel.set_scroll_top(0);
        _ = panel.focus();
        debugger.clear();
    };
    Effect::watch(move || progress.lesson.track(), move |(), _, _| begin_at_the_top(), false);
    view! {
        <section class="panel lesson" tabindex="0" node_ref=panel aria-label=t!(i18n, lesson.lessons)>
            {loaded_in_place(lessons, move |lessons| view! { <Course debugger progress lessons /> })}
        </section>
    }
}

#[component]
fn Course(debugger: Debugger, progress: Progress, lessons: Vec<Lesson>) -> impl IntoView {
    let i18n = use_i18n();
    let steps = (1..).zip(&lessons).map(|(this, lesson)| {
        let title = lesson.article.title.clone();
        let is_passed = move || progress.has_passed(this);
        view! {
            <a href=move || lesson_link(debugger.document.id.get(), this) class:passed=is_passed title=title.clone() aria-current=move || (progress.lesson.get() == this).then_some("step")>
                {this}
                <span class="visually-hidden">{format!(" {title} ")}{move || is_passed().then(|| t_string!(i18n, lesson.passed))}</span>
            </a>
        }
    });
    let steps = steps.collect_view();
    let lessons = StoredValue::new(lessons);
    // The server chose the starter without knowing of the passes that only this browser holds.
    Effect::new(move || {
        if progress.is_loaded.get() {
            untrack(|| {
                let document = debugger.document;
                let number = progress.lesson.get();
                let is_untouched = document.id.get().is_none() && !document.has_unsaved_code();
                if is_untouched
                    && !progress.is_finding_the_bot()
                    && number > 1
                    && progress.has_passed(number - 1)
                {
                    document.replace_code(&lessons.read_value()[number - 1].starter);
                }
            });
        }
    });
    let current = move || {
        let number = progress.lesson.get();
        lessons.read_value().get(number - 1).map(|_| number)
    };
    view! {
        <nav class="steps" aria-label=t!(i18n, lesson.steps)>{steps}</nav>
        <Show when=move || progress.has_guests_work.get()>
            <div class="alert alert-primary">
                <p>{t!(i18n, lesson.guests_work)}</p>
                <div class="actions">
                    <button class="btn btn-primary btn-sm" on:click=move |_| progress.adopt_guests_work()>{t!(i18n, lesson.it_is_mine)}</button>
                    <button class="btn btn-light btn-sm" on:click=move |_| progress.decline_guests_work()>{t!(i18n, lesson.not_mine)}</button>
                </div>
            </div>
        </Show>
        // Keyed, or the next lesson would take over the elements, with its solution open.
        <For each=current key=|number| *number children=move |number| view! { <OneLesson debugger progress lessons number /> } />
    }
}

/// Reading it never changes the code. Only its buttons do.
#[component]
fn OneLesson(
    debugger: Debugger,
    progress: Progress,
    lessons: StoredValue<Vec<Lesson>>,
    number: usize,
) -> impl IntoView {
    let i18n = use_i18n();
    let document = debugger.document;
    let Lesson { article, starter, solution, goal } = lessons.read_value()[number - 1].clone();
    let is_last = number == lessons.read_value().len();
    let [starter, solution] = [starter, solution].map(StoredValue::new);
    let title = article.title.clone();
    announce(move || title.clone());
    Effect::new(move || {
        debugger.budget.set(goal.budget);
        debugger.opponent.set(match goal.opponent {
            GoalOpponent::House(house) => WorkshopOpponent::House(house),
            GoalOpponent::Starter => WorkshopOpponent::Starter,
        });
        debugger.starter.set_value(starter.read_value().as_str().into());
    });

    let holds_lesson_code = move || {
        let code = document.code.get();
        lessons
            .read_value()
            .iter()
            .any(|lesson| *lesson.starter == *code || *lesson.solution == *code)
    };
    let load_code = move |code: StoredValue<String>| {
        if holds_lesson_code() {
            document.replace_code(&code.get_value());
        } else {
            document.import_code(&code.get_value(), t_string!(i18n, workshop.replace_question));
        }
    };
    // Someone who has skipped ahead lacks the functions that the text speaks of.
    let has_skipped = move || {
        let has_its_code =
            [starter, solution].iter().any(|code| **code.read_value() == *document.code.get());
        number > 1
            && !progress.has_passed(number - 1)
            && !progress.has_passed(number)
            && holds_lesson_code()
            && !has_its_code
    };
    let onward = move || {
        match (is_last, document.id.get()) {
        (false, id) => view! { <a class="btn btn-primary" href=lesson_link(id, number + 1)>{t!(i18n, lesson.next)}</a> }.into_any(),
        (true, _) if progress.is_guest => view! { <p>{t!(i18n, lesson.the_end_for_a_guest)}</p> }.into_any(),
        (true, _) => view! { <p>{t!(i18n, lesson.the_end)}</p> }.into_any(),
    }
    };
    view! {
        <h2>{article.title}</h2>
        <Show when=has_skipped>
            <p class="alert alert-primary">
                {t!(i18n, lesson.builds_on)}" "
                <button class="btn btn-light btn-sm" on:click=move |_| load_code(starter)>{t!(i18n, lesson.start_from_it)}</button>
            </p>
        </Show>
        <div class="article" inner_html=article.html />
        <GoalCheck debugger progress number goal>{onward}</GoalCheck>
        <details class="stuck">
            <summary>{t!(i18n, lesson.stuck)}</summary>
            <pre class="code" tabindex="0"><code>{solution.get_value()}</code></pre>
            <div class="actions">
                <button class="btn btn-light btn-sm" on:click=move |_| load_code(solution)>{t!(i18n, lesson.use_solution)}</button>
                <button class="btn btn-light btn-sm" on:click=move |_| load_code(starter)>{t!(i18n, lesson.start_again)}</button>
            </div>
        </details>
    }
}
