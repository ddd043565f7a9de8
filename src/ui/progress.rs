//! How far someone has come in the lessons. It is kept in their browser, so it needs no account.

use kob_protocol::{BotId, UserId};
use leptos::prelude::*;
use leptos_router::hooks::use_location;

use super::{
    browser::{local_storage, stored_names},
    viewer::Viewer,
};

const LESSONS: usize = 5;
/// What the names of a guest's drafts start with.
pub const GUEST_DRAFTS: &str = "draft/guest/";
/// In the workshop's address, it asks for the guest's draft to become the viewer's bot.
pub const BRING: &str = "bring";

/// The number of the lesson that the address asks for.
pub fn lesson_in_the_address() -> Memo<Option<usize>> {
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
    let (viewer, location) = (Viewer::get(), use_location());
    let (link, set_link) = signal(lesson_link(None, 1));
    Effect::new(move || {
        location.pathname.track();
        location.search.track();
        let user = viewer.id.get();
        let bot = read(&bot_name(user)).and_then(|id| id.parse().ok());
        set_link.set(lesson_link(bot, Progress::of(user).next_lesson()));
    });
    link
}

pub fn remember_the_bot(user: UserId, bot: BotId) {
    write(&bot_name(Some(user)), &bot.to_string());
}

pub fn link_that_brings_the_bot(lesson: usize) -> String {
    format!("{}&{BRING}=1", lesson_link(None, lesson))
}

/// Whoever has passed a lesson and left no draft has the next one's starter.
pub fn a_guest_left_a_bot() -> bool {
    stored_names().any(|name| name.starts_with(GUEST_DRAFTS))
        || Progress::of(None) != Progress::default()
}

/// A bit for each lesson that is passed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Progress(u8);

impl Progress {
    pub fn of(user: Option<UserId>) -> Self {
        Self(read(&name(user)).and_then(|bits| bits.parse().ok()).unwrap_or_default())
    }

    pub fn has_passed(self, lesson: usize) -> bool {
        self.0 >> (lesson - 1) & 1 == 1
    }

    pub fn next_lesson(self) -> usize {
        LESSONS.min(self.0.trailing_ones() as usize + 1)
    }

    pub fn pass(user: Option<UserId>, lesson: usize) -> Self {
        Self(Self::of(user).0 | 1 << (lesson - 1)).keep(user)
    }

    pub fn take_from_the_guest(user: UserId) {
        Self(Self::of(Some(user)).0 | Self::of(None).0).keep(Some(user));
        Self::default().keep(None);
    }

    fn keep(self, user: Option<UserId>) -> Self {
        write(&name(user), &self.0.to_string());
        self
    }
}

fn name(user: Option<UserId>) -> String {
    user.map_or("lessons/guest".to_owned(), |user| format!("lessons/{user}"))
}

fn bot_name(user: Option<UserId>) -> String {
    name(user) + "/bot"
}

fn read(name: &str) -> Option<String> {
    local_storage()?.get_item(name).ok()?
}

fn write(name: &str, value: &str) {
    local_storage().inspect(|storage| _ = storage.set_item(name, value));
}
