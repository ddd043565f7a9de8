//! Who may make an account.

use kob_protocol::{ErrorCode, INVITE_CODE_LENGTH, Registration, RegistrationMode};
use kob_store::Store;

use crate::{
    access::{Actor, policy},
    common::{ServerResult, require, usernames},
};

#[derive(Clone)]
pub struct RegistrationRules {
    pub(crate) store: Store,
    /// Set by a flag. The admin page then cannot change it.
    pub(crate) fixed: Option<Registration>,
}

impl RegistrationRules {
    pub async fn mode(&self) -> ServerResult<RegistrationMode> {
        Ok(self.current().await?.mode)
    }

    pub async fn set(
        &self,
        actor: &Actor,
        mode: RegistrationMode,
        invite_code: &str,
    ) -> ServerResult<()> {
        let admin = policy::administer(actor)?.id;
        require(self.fixed.is_none(), ErrorCode::RegistrationFixed)?;
        self.store.set_registration(&checked_registration(mode, invite_code)?).await?;
        tracing::info!(admin = admin.0, ?mode, "set who may register");
        Ok(())
    }

    /// Whether someone who typed this invite code may register.
    pub(super) async fn admit(&self, typed_code: &str) -> ServerResult<()> {
        let Registration { mode, invite_code } = self.current().await?;
        // A code is copied from a blackboard, so it is compared as forgivingly as a name.
        let is_invited = usernames::key(typed_code) == usernames::key(&invite_code);
        match mode {
            RegistrationMode::Open => Ok(()),
            RegistrationMode::Invite => require(is_invited, ErrorCode::WrongInvite),
            RegistrationMode::Closed => Err(ErrorCode::RegistrationClosed.into()),
        }
    }

    pub(super) async fn current(&self) -> ServerResult<Registration> {
        match &self.fixed {
            Some(fixed) => Ok(fixed.clone()),
            None => Ok(self.store.registration().await?),
        }
    }
}

pub fn checked_registration(
    mode: RegistrationMode,
    invite_code: &str,
) -> ServerResult<Registration> {
    let invite_code = invite_code.trim().to_owned();
    let is_not_needed = mode != RegistrationMode::Invite && invite_code.is_empty();
    let fits = INVITE_CODE_LENGTH.contains(&invite_code.chars().count());
    require(fits || is_not_needed, ErrorCode::InviteCodeLength)?;
    require(!invite_code.contains(char::is_control), ErrorCode::ControlCharacters)?;
    Ok(Registration { mode, invite_code })
}
