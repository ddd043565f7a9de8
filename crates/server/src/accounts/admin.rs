//! What an admin can do from the site. Each change is logged with who made it.

use kob_protocol::{BotId, ErrorCode, Listing, ManagedUser, NewPassword, Overview, UserId};
use kob_store::{Account, Store};
use tokio::sync::watch;

use super::{Passwords, RegistrationRules};
use crate::{
    access::{Actor, policy},
    common::{ServerResult, page_number, search_text},
    hosting::DailyBackups,
    live::Live,
};

pub struct Admin {
    pub(crate) store: Store,
    pub(crate) passwords: Passwords,
    pub(crate) registration: RegistrationRules,
    pub(crate) live: Live,
    pub(crate) runner_cores: watch::Receiver<usize>,
    pub(crate) backups: DailyBackups,
}

impl Admin {
    pub async fn overview(&self, actor: &Actor) -> ServerResult<Overview> {
        policy::administer(actor)?;
        let runner_cores = *self.runner_cores.borrow() as u64;
        Ok(Overview {
            activity: self.live.activity_of_all_nodes().await?,
            runner_cores,
            backlog: self.store.backlog().await?,
            registration: self.registration.current().await?,
            registration_is_fixed: self.registration.fixed.is_some(),
            backups: self.backups.status(),
        })
    }

    pub async fn users(
        &self,
        actor: &Actor,
        search: &str,
        page: Option<u64>,
    ) -> ServerResult<Listing<ManagedUser>> {
        policy::administer(actor)?;
        Ok(self.store.managed_users(search_text(search)?, page_number(page)?).await?)
    }

    pub async fn reset_password(&self, actor: &Actor, id: UserId) -> ServerResult<NewPassword> {
        let account = self.account(actor, id).await?;
        policy::lock_out(actor, &account.user)?;
        let (password, hash) = self.passwords.generate().await?;
        self.store.set_password(&account, hash).await?;
        self.live.disconnect(id).await;
        log_change(actor, "reset a password", id.0);
        Ok(NewPassword { password })
    }

    pub async fn set_banned(&self, actor: &Actor, id: UserId, banned: bool) -> ServerResult<()> {
        let account = self.account(actor, id).await?;
        if banned {
            policy::lock_out(actor, &account.user)?;
        }
        self.store.set_banned(id, banned).await?;
        if banned {
            self.live.disconnect(id).await;
        }
        log_change(actor, if banned { "banned a user" } else { "lifted a ban" }, id.0);
        Ok(())
    }

    /// The classes that they have stay theirs either way.
    pub async fn set_teacher(&self, actor: &Actor, id: UserId, teacher: bool) -> ServerResult<()> {
        self.account(actor, id).await?;
        self.store.set_teacher(id, teacher).await?;
        log_change(actor, if teacher { "made a teacher" } else { "unmade a teacher" }, id.0);
        Ok(())
    }

    /// The nickname becomes the user's number. Their username may be just as offensive.
    pub async fn clear_nickname(&self, actor: &Actor, id: UserId) -> ServerResult<()> {
        self.account(actor, id).await?;
        self.store.set_preferences(id, Some(format!("#{id}")), None).await?;
        log_change(actor, "cleared a nickname", id.0);
        Ok(())
    }

    pub async fn clear_avatar(&self, actor: &Actor, id: UserId) -> ServerResult<()> {
        self.account(actor, id).await?;
        self.store.set_avatar(id, None).await?;
        log_change(actor, "cleared an avatar", id.0);
        Ok(())
    }

    pub async fn set_paused(&self, actor: &Actor, id: BotId, paused: bool) -> ServerResult<()> {
        policy::administer(actor)?;
        self.store.set_paused(id, paused).await?;
        log_change(actor, if paused { "paused a bot" } else { "released a bot" }, id.0);
        Ok(())
    }

    /// Anyone's account, if the actor is an admin.
    async fn account(&self, actor: &Actor, id: UserId) -> ServerResult<Account> {
        policy::administer(actor)?;
        Ok(self.store.account(id).await?.ok_or(ErrorCode::NotFound)?)
    }
}

fn log_change(actor: &Actor, change: &str, id: i64) {
    let admin = actor.user_id().map(|admin| admin.0);
    tracing::info!(admin, id, "{change}");
}
