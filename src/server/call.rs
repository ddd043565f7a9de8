use std::sync::Arc;

use axum::http::{HeaderMap, HeaderValue, StatusCode, header, request::Parts};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use leptos::prelude::{use_context, with_context};
use leptos_axum::ResponseOptions;

use super::{
    Reply, Site, internal, require,
    tokens::{LIFETIME, Who},
};
use crate::protocol::{ErrorCode, User};

pub(super) const USER_COOKIE: &str = "kob_session";
pub(super) const GUEST_COOKIE: &str = "kob_guest";

/// A request's caller, with the site. What callers can do is in the modules beside this one.
#[derive(Clone)]
pub struct Call {
    pub(super) site: Arc<Site>,
    pub user: Option<User>,
    /// Set for a guest who has followed a challenge link.
    pub(super) guest: Option<u64>,
}

impl Call {
    pub(super) async fn identify(site: Arc<Site>, headers: &HeaderMap) -> Reply<Self> {
        let cookies = CookieJar::from_headers(headers);
        let cookie = |name| cookies.get(name).map(Cookie::value);
        let bearer = headers.get(header::AUTHORIZATION).and_then(|value| {
            let (scheme, token) = value.to_str().ok()?.split_once(' ')?;
            scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
        });
        let tokens = [bearer.or(cookie(USER_COOKIE)), cookie(GUEST_COOKIE)];
        let (mut user, mut guest) = (None, None);
        for claims in tokens.into_iter().filter_map(|token| site.tokens.read(token?)) {
            match claims.who {
                Who::User(id) => {
                    let account = site.store.account(id).await?;
                    user = account.filter(|account| account.epoch == claims.epoch).map(|a| a.user);
                }
                Who::Guest(number) => guest = Some(number),
            }
        }
        Ok(Self { site, user, guest })
    }

    /// The call that a server function or a page is running for.
    pub fn current() -> Reply<Self> {
        Self::if_any().ok_or_else(|| internal("the request has no caller"))
    }

    /// There is none when the app is run at start-up to list its routes.
    pub fn if_any() -> Option<Self> {
        with_context(|parts: &Parts| parts.extensions.get().cloned())?
    }

    pub fn site_is_public(&self) -> bool {
        self.site.settings.public
    }

    pub(super) fn signed_in(&self) -> Reply<&User> {
        Ok(self.user.as_ref().ok_or(ErrorCode::SignInRequired)?)
    }

    pub(super) fn may_read(&self) -> Reply<()> {
        require(self.user.is_some() || self.site_is_public(), ErrorCode::SignInRequired)
    }

    /// Sets a cookie that scripts on the page cannot read, or with `None` removes it.
    pub(super) fn set_cookie(&self, name: &'static str, token: Option<&str>) -> Reply<()> {
        let age = if token.is_some() { LIFETIME } else { time::Duration::ZERO };
        let cookie = Cookie::build((name, token.unwrap_or_default())).path("/").max_age(age);
        let cookie = cookie.http_only(true).same_site(SameSite::Lax).to_string();
        let value = HeaderValue::try_from(cookie).map_err(internal)?;
        use_context::<ResponseOptions>()
            .inspect(|out| out.append_header(header::SET_COOKIE, value));
        Ok(())
    }

    /// Where a form that was posted before the page woke up leads. Other callers just get JSON.
    pub fn after_form(&self, path: &str) {
        let accept = use_context::<Parts>().map(|parts| parts.headers.contains_key(header::ACCEPT));
        if accept == Some(true) {
            Self::redirect(path);
        }
    }

    pub fn redirect(path: &str) {
        if let (Some(out), Ok(path)) = (use_context::<ResponseOptions>(), path.parse()) {
            out.set_status(StatusCode::FOUND);
            out.insert_header(header::LOCATION, path);
        }
    }

    pub fn set_status(status: u16) {
        if let (Some(out), Ok(status)) = (use_context::<ResponseOptions>(), status.try_into()) {
            out.set_status(status);
        }
    }
}
