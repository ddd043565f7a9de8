//! Who may make an account.

use super::{Call, Reply, require, usernames};
use crate::protocol::{ErrorCode, INVITE_CODE_LENGTH, Registration, RegistrationMode};

impl Call {
    pub async fn registration_mode(&self) -> Reply<RegistrationMode> {
        Ok(self.registration().await?.mode)
    }

    pub async fn set_registration(&self, mode: RegistrationMode, invite_code: &str) -> Reply<()> {
        let admin = self.admin()?.id;
        require(self.site.settings.registration.is_none(), ErrorCode::RegistrationFixed)?;
        self.site.store.set_registration(&checked(mode, invite_code)?).await?;
        tracing::info!(admin = admin.0, ?mode, "set who may register");
        Ok(())
    }

    pub(super) async fn may_register(&self, invite: &str) -> Reply<()> {
        let Registration { mode, invite_code } = self.registration().await?;
        // A code is copied from a blackboard, so it is compared as forgivingly as a name.
        let is_invited = usernames::key(invite) == usernames::key(&invite_code);
        match mode {
            RegistrationMode::Open => Ok(()),
            RegistrationMode::Invite => require(is_invited, ErrorCode::WrongInvite),
            RegistrationMode::Closed => Err(ErrorCode::RegistrationClosed.into()),
        }
    }

    pub(super) async fn registration(&self) -> Reply<Registration> {
        match &self.site.settings.registration {
            Some(fixed) => Ok(fixed.clone()),
            None => self.site.store.registration().await,
        }
    }
}

pub fn checked(mode: RegistrationMode, invite_code: &str) -> Reply<Registration> {
    let invite_code = invite_code.trim().to_owned();
    let is_not_needed = mode != RegistrationMode::Invite && invite_code.is_empty();
    let fits = INVITE_CODE_LENGTH.contains(&invite_code.chars().count());
    require(fits || is_not_needed, ErrorCode::InviteCodeLength)?;
    require(!invite_code.contains(char::is_control), ErrorCode::ControlCharacters)?;
    Ok(Registration { mode, invite_code })
}
