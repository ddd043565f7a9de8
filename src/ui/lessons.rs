//! What pages outside the workshop need to know of the lessons: links, and whether a guest has begun.

use kob_protocol::BotId;
use leptos::prelude::*;
use leptos_router::hooks::use_location;

use super::browser::{local_storage, storage_keys};

/// The workshop replaces this with the address of the viewer's own bot and next lesson.
pub const NEXT_LESSON: &str = "/bots/new/edit?lesson=next";
/// What the names of a guest's drafts start with, in the browser's storage.
pub const GUEST_DRAFTS: &str = "draft/guest/";
pub const GUEST_PASSES: &str = "lessons/guest";
/// In the workshop's URL, it says that the viewer has just come from a lesson as a guest.
pub const BRING_PARAMETER: &str = "bring";

/// `None` outside the lessons. They count from 1, and 0 stands for the viewer's next one.
pub fn lesson_in_url() -> Memo<Option<usize>> {
    let query = use_location().query;
    Memo::new(move |_| Some(query.read().get_str("lesson")?.parse().unwrap_or(0)))
}

/// With no `bot`, the workshop finds the one that the viewer writes in the lessons.
pub fn lesson_link(bot: Option<BotId>, number: usize) -> String {
    let bot = bot.map_or("new".to_owned(), |bot| bot.to_string());
    format!("/bots/{bot}/edit?lesson={number}")
}

/// Leads to a lesson, and there makes the guest's work the viewer's.
pub fn link_that_brings_the_bot(lesson: usize) -> String {
    format!("{}&{BRING_PARAMETER}=1", lesson_link(None, lesson))
}

pub fn a_guest_left_work() -> bool {
    let passes = local_storage().and_then(|storage| storage.get_item(GUEST_PASSES).ok()?);
    passes.is_some_and(|bits| bits != "0")
        || storage_keys().any(|key| key.starts_with(GUEST_DRAFTS))
}
