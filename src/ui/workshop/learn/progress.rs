//! How far the viewer has come: what the server knows, with what this browser has yet to tell it.

use std::sync::Arc;

use kob_protocol::{ApiError, ErrorCode, Failure, LESSONS, LessonProgress, LessonState, SealKey};
use leptos::task::spawn_local;
use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate},
};

use super::kept_passes::KeptPasses;
use crate::{
    api::{
        Reply,
        lessons::{adopt_lessons_bot, attempt_lesson, get_lesson_progress},
    },
    ui::{
        browser::{Task, poll},
        lessons::{BRING_PARAMETER, a_guest_left_work, lesson_in_url, lesson_link},
        prelude::*,
        workshop::write::{BotDocument, Event},
    },
};

const POLL_MS: u32 = 2000;

/// `asked` is the number in the URL.
pub fn lesson_to_open(asked: usize, progress: &LessonProgress) -> usize {
    first_wanted(asked, |lesson| progress.state_of(LESSONS[lesson - 1]) != LessonState::NotPassed)
}

/// With no number, it is the lesson after the furthest that is passed.
fn first_wanted(asked: usize, has_passed: impl Fn(usize) -> bool) -> usize {
    let furthest = || (1..=LESSONS.len()).rfind(|&lesson| has_passed(lesson)).unwrap_or(0);
    if asked == 0 { furthest() + 1 } else { asked }.min(LESSONS.len())
}

#[derive(Clone, Copy)]
pub struct Progress {
    /// The one on show, from 1.
    pub lesson: Memo<usize>,
    /// Whether what the browser holds has been read.
    pub is_loaded: RwSignal<bool>,
    /// Whether to ask the user if a guest's work is theirs.
    pub(super) has_guests_work: RwSignal<bool>,
    pub(super) is_guest: bool,
    on_server: RwSignal<LessonProgress>,
    in_browser: RwSignal<Vec<usize>>,
    kept: StoredValue<KeptPasses>,
    document: BotDocument,
    /// For each lesson that was passed on this visit, in how many games.
    games_counted: StoredValue<[Option<u16>; LESSONS.len()]>,
}

impl Progress {
    pub fn new(on_server: LessonProgress, document: BotDocument, key: SealKey) -> Self {
        let user = Viewer::get().id.get_untracked();
        let asked = lesson_in_url();
        let query = use_location().query;
        let has_just_signed_in = move || query.read().get_str(BRING_PARAMETER).is_some();
        let has_begun = on_server.bot.is_some();
        let on_server = RwSignal::new(on_server);
        let in_browser = RwSignal::new(Vec::new());
        let lesson = Memo::new(move |last: Option<&usize>| match asked.get() {
            Some(asked) => {
                // The number is then the guest's, and the user has a place of their own.
                let asked = if has_begun && has_just_signed_in() { 0 } else { asked };
                first_wanted(asked, |lesson| has_passed(on_server, in_browser, lesson))
            }
            // The page is on its way out.
            None => last.copied().unwrap_or(1),
        });
        let progress = Self {
            lesson,
            is_loaded: RwSignal::new(false),
            has_guests_work: RwSignal::new(false),
            is_guest: user.is_none(),
            on_server,
            in_browser,
            kept: StoredValue::new(KeptPasses::of(user, key)),
            document,
            games_counted: StoredValue::default(),
        };
        let was_the_guest = untrack(has_just_signed_in);
        Effect::new(move || {
            if document.is_open.get() {
                untrack(|| progress.load(was_the_guest));
            }
        });
        if user.is_some() {
            progress.find_the_lessons_bot();
            let is_waiting = Memo::new(move |_| progress.is_waiting());
            let send_now = poll(
                POLL_MS,
                move || is_waiting.get(),
                move || async move { _ = progress.send().await },
            );
            Effect::new(move || {
                if is_waiting.get() {
                    send_now.run(());
                }
            });
        }
        progress
    }

    fn load(self, was_the_guest: bool) {
        if !self.is_guest && a_guest_left_work() {
            let has_own_work = self.document.id.get().is_some()
                || self.document.has_unsaved_code()
                || self.is_finding_the_bot();
            if was_the_guest && !has_own_work {
                self.adopt_guests_work();
            } else {
                self.has_guests_work.set(was_the_guest || !self.kept.read_value().has_declined());
            }
        }
        self.in_browser.set(self.kept.read_value().lessons());
        self.is_loaded.set(true);
    }

    /// A user with no lessons' bot on the server may have one from the first release, which only their
    /// browser or a bookmark names.
    fn find_the_lessons_bot(self) {
        let navigate = use_navigate();
        let task = Task::new();
        Effect::new(move || {
            let opened = self.document.id.get_untracked();
            let kept = self.kept.get_value();
            if self.on_server.read_untracked().bot.is_some() {
                return kept.forget_bot();
            }
            let Some(bot) = opened.or(kept.bot()) else { return };
            let navigate = navigate.clone();
            task.start(async move {
                match adopt_lessons_bot(bot).await {
                    Ok(adopted) if opened.is_none() => {
                        let in_place = NavigateOptions { replace: true, ..Default::default() };
                        navigate(&lesson_link(adopted.bot, self.lesson.get_untracked()), in_place);
                    }
                    Err(error) if is_a_refusal(&error) => kept.forget_bot(),
                    _ => {}
                }
            });
        });
    }

    /// Whether the browser names a lessons' bot of the first release, which is about to be opened.
    pub(super) fn is_finding_the_bot(self) -> bool {
        self.kept.read_value().bot().is_some() && self.document.id.get_untracked().is_none()
    }

    pub(super) fn has_passed(self, lesson: usize) -> bool {
        has_passed(self.on_server, self.in_browser, lesson)
    }

    pub(super) fn state_of(self, lesson: usize) -> LessonState {
        match self.on_server.read().state_of(LESSONS[lesson - 1]) {
            LessonState::Confirmed => LessonState::Confirmed,
            _ if !self.is_guest && self.in_browser.read().contains(&lesson) => {
                LessonState::Confirming
            }
            state => state,
        }
    }

    fn is_waiting(self) -> bool {
        (1..=LESSONS.len()).any(|lesson| self.state_of(lesson) == LessonState::Confirming)
    }

    /// A user's bot is saved too, since the browser's storage may not last until their next class.
    pub(super) fn note_attempt(
        self,
        lesson: usize,
        code: Arc<str>,
        has_passed: bool,
        games_counted: u16,
        failure: Option<Failure>,
    ) {
        if has_passed {
            self.kept.read_value().add(lesson, Some(&code));
            self.games_counted.write_value()[lesson - 1] = Some(games_counted);
            self.in_browser.write().push(lesson);
        }
        if self.is_guest {
            return;
        }
        if untrack(|| self.document.has_unsaved_code()) {
            self.document.apply(Event::Save);
        }
        // A pass is sent by the poll, which tries until it gets through.
        if !has_passed {
            let name = LESSONS[lesson - 1].to_owned();
            let failure = failure
                .and_then(|failure| serde_json::to_string(&failure).ok())
                .unwrap_or_default();
            spawn_local(async move {
                _ = attempt_lesson(name, code.to_string(), false, Some(games_counted), failure)
                    .await
            });
        }
    }

    pub(super) fn adopt_guests_work(self) {
        let guest = KeptPasses::of_the_guest();
        for lesson in guest.lessons() {
            self.kept.read_value().add(lesson, guest.code(lesson).as_deref());
            guest.remove(lesson);
        }
        self.in_browser.set(self.kept.read_value().lessons());
        self.document.adopt_guests_drafts();
        self.has_guests_work.set(false);
    }

    pub(super) fn decline_guests_work(self) {
        self.kept.read_value().decline();
        self.has_guests_work.set(false);
    }

    /// Sends the passes that the browser holds, and hears how far the server is with them.
    async fn send(self) -> Reply<()> {
        let kept = self.kept.get_value();
        // Until then, the editor does not hold the code that the first release's passes were made with.
        let is_settled = !self.is_finding_the_bot();
        for lesson in kept.lessons().into_iter().filter(|_| is_settled) {
            let code =
                kept.code(lesson).unwrap_or_else(|| self.document.code.get_untracked().to_string());
            let games_counted = self.games_counted.read_value()[lesson - 1];
            match attempt_lesson(
                LESSONS[lesson - 1].to_owned(),
                code,
                true,
                games_counted,
                String::new(),
            )
            .await
            {
                // Sending it again would not help, and would hold up the others.
                Err(error) if is_a_refusal(&error) => {}
                reply => self.on_server.set(reply?),
            }
            kept.remove(lesson);
        }
        self.on_server.set(get_lesson_progress().await?);
        self.in_browser.set(kept.lessons());
        Ok(())
    }
}

fn has_passed(
    on_server: RwSignal<LessonProgress>,
    in_browser: RwSignal<Vec<usize>>,
    lesson: usize,
) -> bool {
    in_browser.read().contains(&lesson)
        || on_server.read().state_of(LESSONS[lesson - 1]) != LessonState::NotPassed
}

fn is_a_refusal(error: &ApiError) -> bool {
    use ErrorCode::*;
    matches!(error.code, NotFound | NotYourBot | CodeLength | ControlCharacters)
}
