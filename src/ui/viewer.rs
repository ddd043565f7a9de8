use kob_protocol::{ApiError, ErrorCode, User, UserId};
use leptos::prelude::*;

use super::{preferences::choose_language, prelude::I18n, response};

/// Who is looking at the page.
#[derive(Clone, Copy)]
pub struct Viewer {
    pub user: RwSignal<Option<User>>,
    /// Changes only on signing in or out, where `user` also changes with the rating.
    pub id: Memo<Option<UserId>>,
    /// A challenge link has given them a guest's cookie, so they may have a game without an account.
    pub is_guest: RwSignal<bool>,
    pub site_is_public: bool,
    /// Their sign-in has ended, and not by their own click on this page.
    pub was_signed_out: RwSignal<bool>,
    /// How often they have changed a picture on this visit.
    pub avatar_changes: RwSignal<u32>,
}

impl Viewer {
    pub fn provide() {
        let (user, is_guest, site_is_public) = SharedValue::new(response::caller).into_inner();
        let user = RwSignal::new(user);
        let id = Memo::new(move |_| user.read().as_ref().map(|user| user.id));
        let is_guest = RwSignal::new(is_guest);
        provide_context(Self {
            user,
            id,
            is_guest,
            site_is_public,
            was_signed_out: RwSignal::new(false),
            avatar_changes: RwSignal::new(0),
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// The page follows the language that the account has chosen.
    pub fn sign_in(self, user: User, i18n: I18n) {
        if let Some(code) = &user.language
            && let Ok(language) = code.parse()
        {
            choose_language(i18n, language);
        }
        self.was_signed_out.set(false);
        self.user.set(Some(user));
    }

    pub fn is_signed_in(self) -> bool {
        self.id.get().is_some()
    }

    /// Any reply can be the first news that a sign-in has expired.
    pub fn sign_out_if_expired(self, error: &ApiError) {
        if error.code == ErrorCode::SignInRequired && self.id.get_untracked().is_some() {
            self.was_signed_out.set(true);
            self.user.set(None);
        }
    }
}
