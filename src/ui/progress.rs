//! How far someone has come in the lessons. It is kept in their browser, so it needs no account.

use kob_protocol::{BotId, UserId};
use leptos::prelude::*;
use leptos_router::hooks::use_location;

use super::{
    browser::{local_storage, storage_keys},
    viewer::Viewer,
};

const LESSONS: usize = 5;
/// What the names of a guest's drafts start with.
pub const GUEST_DRAFTS: &str = "draft/guest/";
/// In the workshop's URL, it asks for the guest's draft to become the viewer's bot.
pub const BRING_PARAMETER: &str = "bring";

/// The number of the lesson that the URL asks for.
pub fn lesson_in_url() -> Memo<Option<usize>> {
    let query = use_location().query;
    Memo::new(move |_| Some(query.read().get_str("lesson")?.parse().unwrap_or(1)))
}

/// `bot` is `None` until it is saved. Lessons count from 1.
fn lesson_link(bot: Option<BotId>, number: usize) -> String {
    let bot = bot.map_or("new".to_owned(), |bot| bot.to_string());
    format!("/bots/{bot}/edit?lesson={number}")
}

/// Leads to the viewer's next lesson, with their own bot.
pub fn link_to_learn() -> ReadSignal<String> {
    let viewer = Viewer::get();
    let location = use_location();
    let (link, set_link) = signal(lesson_link(None, 1));
    Effect::new(move || {
        location.pathname.track();
        location.search.track();
        let user = viewer.id.get();
        let bot = read(&bot_key(user)).and_then(|id| id.parse().ok());
        set_link.set(lesson_link(bot, LessonProgress::of(user).next_lesson()));
    });
    link
}

/// Notes which bot the user is writing in the lessons, for [`link_to_learn`].
pub fn remember_the_bot(user: UserId, bot: BotId) {
    write(&bot_key(Some(user)), &bot.to_string());
}

/// Leads to a lesson, and there saves the guest's draft as the viewer's bot.
pub fn link_that_brings_the_bot(lesson: usize) -> String {
    format!("{}&{BRING_PARAMETER}=1", lesson_link(None, lesson))
}

/// Whether a guest has done lessons in this browser. One who passed a lesson and left no draft
/// counts too: their bot is the next lesson's starter.
pub fn a_guest_left_a_bot() -> bool {
    storage_keys().any(|key| key.starts_with(GUEST_DRAFTS))
        || LessonProgress::of(None) != LessonProgress::default()
}

/// A bit for each lesson that is passed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LessonProgress(u8);

impl LessonProgress {
    pub fn of(user: Option<UserId>) -> Self {
        Self(read(&progress_key(user)).and_then(|bits| bits.parse().ok()).unwrap_or_default())
    }

    pub fn has_passed(self, lesson: usize) -> bool {
        self.0 & Self::bit(lesson) != 0
    }

    pub fn next_lesson(self) -> usize {
        LESSONS.min(self.0.trailing_ones() as usize + 1)
    }

    pub fn pass(user: Option<UserId>, lesson: usize) -> Self {
        let progress = Self(Self::of(user).0 | Self::bit(lesson));
        progress.save(user);
        progress
    }

    pub fn take_from_the_guest(user: UserId) {
        let merged = Self(Self::of(Some(user)).0 | Self::of(None).0);
        merged.save(Some(user));
        Self::default().save(None);
    }

    fn bit(lesson: usize) -> u8 {
        1 << (lesson - 1)
    }

    fn save(self, user: Option<UserId>) {
        write(&progress_key(user), &self.0.to_string());
    }
}

fn progress_key(user: Option<UserId>) -> String {
    user.map_or("lessons/guest".to_owned(), |user| format!("lessons/{user}"))
}

fn bot_key(user: Option<UserId>) -> String {
    progress_key(user) + "/bot"
}

fn read(key: &str) -> Option<String> {
    local_storage()?.get_item(key).ok()?
}

fn write(key: &str, value: &str) {
    if let Some(storage) = local_storage() {
        _ = storage.set_item(key, value);
    }
}
