//! How far someone has come in the lessons. It is kept in their browser, so it needs no account.

use super::browser::{local_storage, stored_names};
use crate::protocol::UserId;

/// What the names of a guest's drafts start with.
pub const GUEST_DRAFTS: &str = "draft/guest/";
/// In the workshop's address, it asks for the guest's draft to become the viewer's bot.
pub const BRING: &str = "bring";

/// Lessons count from 1.
pub fn lesson_link(number: usize) -> String {
    format!("/bots/new/edit?lesson={number}")
}

pub fn link_that_brings_the_bot(lesson: usize) -> String {
    format!("{}&{BRING}=1", lesson_link(lesson))
}

pub fn a_guest_left_a_bot() -> bool {
    stored_names().any(|name| name.starts_with(GUEST_DRAFTS))
}

/// A bit for each lesson that is passed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Progress(u8);

impl Progress {
    pub fn of(user: Option<UserId>) -> Self {
        let kept = local_storage().and_then(|storage| storage.get_item(&name(user)).ok()?);
        Self(kept.and_then(|bits| bits.parse().ok()).unwrap_or_default())
    }

    pub fn has_passed(self, lesson: usize) -> bool {
        self.0 >> (lesson - 1) & 1 == 1
    }

    pub fn next_lesson(self) -> usize {
        self.0.trailing_ones() as usize + 1
    }

    pub fn pass(user: Option<UserId>, lesson: usize) -> Self {
        Self(Self::of(user).0 | 1 << (lesson - 1)).keep(user)
    }

    pub fn take_from_the_guest(user: UserId) {
        Self(Self::of(Some(user)).0 | Self::of(None).0).keep(Some(user));
        Self::default().keep(None);
    }

    fn keep(self, user: Option<UserId>) -> Self {
        local_storage().inspect(|storage| _ = storage.set_item(&name(user), &self.0.to_string()));
        self
    }
}

fn name(user: Option<UserId>) -> String {
    user.map_or("lessons/guest".to_owned(), |user| format!("lessons/{user}"))
}
