//! The lessons, which stand beside the editor. One bot grows through all of them.

mod goal;

use kob_protocol::Lesson;
use leptos_router::hooks::use_location;

use self::goal::GoalCheck;
use super::{debug::Debugger, rival::Rival};
use crate::{
    api::manual::list_lessons,
    ui::{
        announcer::announce,
        components::loaded_in_place,
        prelude::*,
        progress::{
            Progress, a_guest_left_a_bot, lesson_in_the_address, link_that_brings_the_bot,
            remember_the_bot,
        },
    },
};

/// The lesson whose number is nearest, with that number.
pub fn nearest(lessons: &[Lesson], number: usize) -> Option<(usize, &Lesson)> {
    let number = number.min(lessons.len()).max(1);
    Some((number, lessons.get(number - 1)?))
}

#[component]
pub fn Lessons(debugger: Debugger) -> impl IntoView {
    let (i18n, hosts_budget) = (use_i18n(), debugger.budget.get_untracked());
    let lessons = Resource::new(move || i18n.get_locale().to_string(), list_lessons);
    on_cleanup(move || _ = debugger.budget.try_set(hosts_budget));
    let (panel, number) = (NodeRef::<leptos::html::Section>::new(), lesson_in_the_address());
    let begin_at_the_top = move |panel: web_sys::HtmlElement| {
        panel.set_scroll_top(0);
        _ = panel.focus();
    };
    Effect::watch(
        move || number.track(),
        move |(), _, _| _ = panel.get_untracked().map(begin_at_the_top),
        false,
    );
    view! {
        <section class="panel lesson" tabindex="0" node_ref=panel aria-label=t!(i18n, lesson.lessons)>
            {loaded_in_place(lessons, move |lessons| view! { <Course debugger lessons /> })}
        </section>
    }
}

#[component]
fn Course(debugger: Debugger, lessons: Vec<Lesson>) -> impl IntoView {
    let (i18n, user, asked) =
        (use_i18n(), Viewer::get().id.get_untracked(), lesson_in_the_address());
    let (document, count, lessons) = (debugger.document, lessons.len(), StoredValue::new(lessons));
    let current = Memo::new(move |_| {
        let lessons = lessons.read_value();
        nearest(&lessons, asked.get()?).map(|(number, lesson)| (number, lesson.clone()))
    });
    let number = Memo::new(move |_| current.read().as_ref().map(|(number, _)| *number));
    let (progress, is_a_bot_left) = (RwSignal::new(Progress::default()), RwSignal::new(false));
    Effect::new(move || {
        user.zip(document.id.get()).inspect(|&(user, bot)| remember_the_bot(user, bot));
        progress.set(Progress::of(user));
        is_a_bot_left.set(user.is_some() && a_guest_left_a_bot());
    });
    let holds_our_code = move || {
        let code = document.code.get_untracked();
        lessons
            .read_value()
            .iter()
            .any(|lesson| *lesson.starter == *code || *lesson.solution == *code)
    };
    Effect::new(move |last: Option<Option<usize>>| {
        let (number, lesson) = current.get()?;
        debugger.rival.set(Rival::House(lesson.goal.opponent));
        debugger.budget.set(lesson.goal.budget);
        // Whoever skips about without writing anything gets each lesson's own code.
        if last.is_some() && holds_our_code() && document.id.get_untracked().is_none() {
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
        let on_pass = Callback::new(move |()| progress.set(Progress::pass(user, number)));
        let take = move |code: &str| match holds_our_code() {
            true => document.replace_code(code),
            false => document.import_code(code, t_string!(i18n, workshop.replace_question)),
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
                    <button class="btn btn-light btn-sm" on:click=move |_| take(&solution)>{t!(i18n, lesson.use_solution)}</button>
                    <button class="btn btn-light btn-sm" on:click=move |_| take(&starter)>{t!(i18n, lesson.start_again)}</button>
                </div>
            </details>
        }
    };

    view! {
        <nav class="steps" aria-label=t!(i18n, lesson.steps)>{steps.collect_view()}</nav>
        <Show when=move || is_a_bot_left.get()>
            <p class="alert alert-primary">
                <a href=move || link_that_brings_the_bot(Progress::of(None).next_lesson())>{t!(i18n, lesson.bring)}</a>
            </p>
        </Show>
        // Keyed, or the next lesson would take over the elements, with its solution open.
        <For each=move || current.get() key=|(number, _)| *number children=lesson />
    }
}
