use std::sync::Arc;

use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header, request::Parts};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use leptos::prelude::{use_context, with_context};
use leptos_axum::ResponseOptions;

use super::{
    Reply, Site,
    http::Peer,
    internal, personal_tokens, require,
    store::Account,
    tokens::{LIFETIME, Who},
};
use crate::protocol::{ErrorCode, User};

pub(super) const USER_COOKIE: &str = "kob_session";
pub(super) const GUEST_COOKIE: &str = "kob_guest";

/// A request's caller, with the site. What callers can do is in the modules beside this one.
#[derive(Clone)]
pub struct Call {
    pub(super) site: Arc<Site>,
    pub(super) peer: Peer,
    /// `None` for a banned user too, who may do only what a guest may.
    pub user: Option<User>,
    /// Set for a guest who has followed a challenge link.
    pub(super) guest: Option<u64>,
    token: Option<Arc<str>>,
    is_banned: bool,
}

impl Call {
    pub(super) async fn identify(site: Arc<Site>, peer: Peer, headers: &HeaderMap) -> Reply<Self> {
        let cookies = CookieJar::from_headers(headers);
        let cookie = |name| cookies.get(name).map(Cookie::value);
        let bearer = headers.get(header::AUTHORIZATION).and_then(|value| {
            let (scheme, token) = value.to_str().ok()?.split_once(' ')?;
            scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
        });
        let token = bearer.or(cookie(USER_COOKIE));
        let guest = [cookie(GUEST_COOKIE), token].into_iter().find_map(|token| {
            let Who::Guest(number) = site.tokens.read(token?)?.who else { return None };
            Some(number)
        });
        let token = token.map(Arc::from);
        let mut call = Self { site, peer, user: None, guest, token, is_banned: false };
        call.look_up_user().await?;
        Ok(call)
    }

    /// A socket does this again, since it can outlast a sign-in.
    pub(super) async fn look_up_user(&mut self) -> Reply<()> {
        let account = self.account().await?;
        self.is_banned = account.as_ref().is_some_and(|account| account.is_banned);
        self.user = account.filter(|account| !account.is_banned).map(|account| account.user);
        Ok(())
    }

    async fn account(&self) -> Reply<Option<Account>> {
        let Some(token) = &self.token else { return Ok(None) };
        if let Some(hash) = personal_tokens::hash(token) {
            return self.site.store.account_with_token(&hash).await;
        }
        let claims = self.site.tokens.read(token).map(|claims| (claims.who, claims.epoch));
        let Some((Who::User(id), epoch)) = claims else { return Ok(None) };
        Ok(self.site.store.account(id).await?.filter(|account| account.epoch == epoch))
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
        let otherwise = if self.is_banned { ErrorCode::Banned } else { ErrorCode::SignInRequired };
        Ok(self.user.as_ref().ok_or(otherwise)?)
    }

    /// For what a stolen personal token must not do.
    pub(super) fn signed_in_by_password(&self) -> Reply<&User> {
        let user = self.signed_in()?;
        let is_personal = self.token.as_deref().and_then(personal_tokens::hash).is_some();
        require(!is_personal, ErrorCode::NeedsSignIn).map(|()| user)
    }

    pub(super) fn may_read(&self) -> Reply<()> {
        if self.site_is_public() { Ok(()) } else { self.signed_in().map(drop) }
    }

    /// A guest's writes have limits of their own.
    pub(super) fn count_a_save(&self) -> Reply<()> {
        self.user.as_ref().map_or(Ok(()), |user| self.site.rates.saves.spend(user.id))
    }

    pub fn cookie(name: &str) -> Option<String> {
        let cookies = with_context(|parts: &Parts| CookieJar::from_headers(&parts.headers))?;
        cookies.get(name).map(|cookie| cookie.value().to_owned())
    }

    /// Sets a cookie that scripts on the page cannot read, or with `None` removes it.
    pub(super) fn set_cookie(&self, name: &'static str, token: Option<&str>) -> Reply<()> {
        let age = if token.is_some() { LIFETIME } else { time::Duration::ZERO };
        let cookie = Cookie::build((name, token.unwrap_or_default())).path("/").max_age(age);
        let cookie = cookie.http_only(true).same_site(SameSite::Lax);
        // Over plain HTTP, a browser would drop a secure cookie.
        let cookie = cookie.secure(self.peer.uses_https).to_string();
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

    pub fn set_header(name: HeaderName, value: &str) {
        if let (Some(out), Ok(value)) = (use_context::<ResponseOptions>(), value.parse()) {
            out.insert_header(name, value);
        }
    }

    pub fn set_status(status: u16) {
        if let (Some(out), Ok(status)) = (use_context::<ResponseOptions>(), status.try_into()) {
            out.set_status(status);
        }
    }
}
