//! What an admin can do from the site. Each change is logged with who made it.

use super::{
    Call, Reply, require,
    sharing::search_text,
    store::{Account, PageNumber},
};
use crate::protocol::{
    BotId, ErrorCode, Listing, ManagedUser, NewPassword, Overview, User, UserId,
};

impl Call {
    pub async fn overview(&self) -> Reply<Overview> {
        self.admin()?;
        let runner_cores = *self.site.runner.cores.borrow() as u64;
        Ok(Overview {
            activity: self.site.arena.activity_of_all_nodes().await?,
            runner_cores,
            backlog: self.site.store.backlog().await?,
            registration: self.registration().await?,
            registration_is_fixed: self.site.settings.registration.is_some(),
        })
    }

    pub async fn managed_users(
        &self,
        search: &str,
        page: Option<u64>,
    ) -> Reply<Listing<ManagedUser>> {
        self.admin()?;
        self.site.store.managed_users(search_text(search)?, PageNumber::new(page)?).await
    }

    pub async fn reset_password(&self, id: UserId) -> Reply<NewPassword> {
        let account = self.subject(id).await?;
        require(!account.user.admin, ErrorCode::IsAdmin)?;
        let (password, hash) = self.site.passwords.invent().await?;
        self.site.store.set_password(&account, hash).await?;
        self.site.arena.disconnect(id).await;
        self.log("reset a password", id.0)?;
        Ok(NewPassword { password })
    }

    pub async fn ban(&self, id: UserId, banned: bool) -> Reply<()> {
        let is_admin = self.subject(id).await?.user.admin;
        require(!(banned && is_admin), ErrorCode::IsAdmin)?;
        self.site.store.set_banned(id, banned).await?;
        if banned {
            self.site.arena.disconnect(id).await;
            self.site.schedule_changed.ring();
        }
        self.log(if banned { "banned a user" } else { "lifted a ban" }, id.0)
    }

    /// It does not go back to the username, which may be just as bad.
    pub async fn clear_nickname(&self, id: UserId) -> Reply<()> {
        let language = self.subject(id).await?.user.language;
        self.site.store.set_preferences(id, format!("#{id}"), language).await?;
        self.log("cleared a nickname", id.0)
    }

    pub async fn clear_avatar(&self, id: UserId) -> Reply<()> {
        self.subject(id).await?;
        self.site.store.set_avatar(id, None).await?;
        self.log("cleared an avatar", id.0)
    }

    pub async fn pause_bot(&self, id: BotId, paused: bool) -> Reply<()> {
        self.admin()?;
        self.site.store.set_paused(id, paused).await?;
        self.site.schedule_changed.ring();
        self.log(if paused { "paused a bot" } else { "released a bot" }, id.0)
    }

    pub(super) fn admin(&self) -> Reply<&User> {
        let user = self.signed_in()?;
        require(user.admin, ErrorCode::NotAdmin).map(|()| user)
    }

    async fn subject(&self, id: UserId) -> Reply<Account> {
        self.admin()?;
        Ok(self.site.store.account(id).await?.ok_or(ErrorCode::NotFound)?)
    }

    fn log(&self, deed: &str, id: i64) -> Reply<()> {
        let admin = self.admin()?.id.0;
        tracing::info!(admin, id, "{deed}");
        Ok(())
    }
}
