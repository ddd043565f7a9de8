//! Joining and leaving a class, and what its staff do for its people.

use kob_protocol::{Class, ClassId, ClassRole, ErrorCode, Member, Slip, Slips, User, UserId};

use super::{Classes, roster::is_a_name};
use crate::{
    access::{Actor, policy},
    common::{ServerError, ServerResult, require, usernames},
};

impl Classes {
    pub async fn members(&self, actor: &Actor, id: ClassId) -> ServerResult<Vec<Member>> {
        policy::staff_class(actor, &self.find(actor, id).await?)?;
        Ok(self.store.members(id).await?)
    }

    /// By the link's `key`, or by accepting an invitation.
    pub async fn join(
        &self,
        actor: &Actor,
        id: ClassId,
        key: Option<&str>,
        real_name: &str,
    ) -> ServerResult<Class> {
        let user = policy::fully_signed_in(actor)?;
        let class = self.find(actor, id).await?;
        policy::approach_class(actor, &class, key)?;
        require(!class.is_archived, ErrorCode::ClassArchived)?;
        let real_name = checked_real_name(real_name)?;
        if matches!(policy::role_in(user, &class), None | Some(ClassRole::Invited)) {
            self.store.set_member(id, user.id, ClassRole::Student, real_name).await?;
        }
        self.get(actor, id, None).await
    }

    pub async fn set_name(
        &self,
        actor: &Actor,
        id: ClassId,
        user: UserId,
        real_name: &str,
    ) -> ServerResult<()> {
        self.changeable_by_staff(actor, id).await?;
        Ok(self.store.set_real_name(id, user, checked_real_name(real_name)?).await?)
    }

    /// It also declines an invitation. An account that the class made cannot leave, nor can its teacher.
    pub async fn leave(&self, actor: &Actor, id: ClassId) -> ServerResult<()> {
        let user = policy::fully_signed_in(actor)?.id;
        let own = self.store.member(id, user).await?.ok_or(ErrorCode::NotInClass)?;
        require(!own.made_here, ErrorCode::ClassAccount)?;
        require(own.role != ClassRole::Teacher, ErrorCode::NotYourClass)?;
        Ok(self.store.remove_member(id, user).await?)
    }

    pub async fn add_assistant(
        &self,
        actor: &Actor,
        id: ClassId,
        username: &str,
    ) -> ServerResult<()> {
        policy::lead_class(actor, &self.changeable_by_staff(actor, id).await?)?;
        let user = self.user_named(username).await?.id;
        match self.store.member(id, user).await? {
            None => Ok(self.store.set_member(id, user, ClassRole::Assistant, "").await?),
            // One wrong digit in a student number must not give a student everyone's marks.
            Some(member) => require(member.role.is_staff(), ErrorCode::AlreadyAStudent),
        }
    }

    /// Only the teacher removes an assistant, and nobody removes the teacher.
    pub async fn remove(&self, actor: &Actor, id: ClassId, user: UserId) -> ServerResult<()> {
        let class = self.changeable_by_staff(actor, id).await?;
        let Some(member) = self.store.member(id, user).await? else { return Ok(()) };
        require(member.role != ClassRole::Teacher, ErrorCode::NotYourClass)?;
        if member.role.is_staff() {
            policy::lead_class(actor, &class)?;
        }
        Ok(self.store.remove_member(id, user).await?)
    }

    /// With no `student`, it is for everyone who has yet to choose a password: their slips may be lost.
    pub async fn reset_passwords(
        &self,
        actor: &Actor,
        id: ClassId,
        student: Option<UserId>,
    ) -> ServerResult<Slips> {
        self.changeable_by_staff(actor, id).await?;
        let members = self.store.members(id).await?.into_iter();
        let mut students = Vec::new();
        let mut changes = Vec::new();
        for member in
            members.filter(|member| student.map_or(member.made_here, |wanted| member.id == wanted))
        {
            let Some(account) = self.store.account(member.id).await? else { continue };
            let classes = self.store.classes_of(member.id).await?;
            let is_staff = classes.iter().any(|class| class.role.is_some_and(ClassRole::is_staff));
            let allowed =
                policy::reset_students_password(&account.user, member.made_here, is_staff);
            if student.is_none() && (allowed.is_err() || !account.user.must_choose_password) {
                continue;
            }
            allowed?;
            let (password, hash) = self.passwords.generate().await?;
            changes.push((account, hash));
            students.push(Slip {
                username: member.username,
                real_name: member.real_name,
                password: Some(password),
            });
        }
        require(student.is_none() || !students.is_empty(), ErrorCode::NotFound)?;
        self.store.set_first_passwords(&changes).await?;
        for (account, _) in &changes {
            self.live.disconnect(account.user.id).await;
            tracing::info!(
                class = id.0,
                by = actor.user_id().map(|user| user.0),
                user = account.user.id.0,
                "reset a password"
            );
        }
        Ok(Slips { students })
    }

    /// The old teacher stays, as an assistant.
    pub async fn hand_over(&self, actor: &Actor, id: ClassId, username: &str) -> ServerResult<()> {
        policy::lead_class(actor, &self.find(actor, id).await?)?;
        let user = self.user_named(username).await?;
        require(user.teacher || user.admin, ErrorCode::HeirNotATeacher)?;
        Ok(self.store.hand_over_class(id, user.id).await?)
    }

    async fn user_named(&self, username: &str) -> ServerResult<User> {
        Ok(self
            .store
            .account_named(&usernames::key(username))
            .await?
            .ok_or(ErrorCode::NoSuchUser)?
            .user)
    }

    /// Someone who has joined as a student.
    pub(super) async fn student(&self, id: ClassId, user: UserId) -> ServerResult<Member> {
        let member = self.store.member(id, user).await?;
        Ok(member.filter(|member| member.role == ClassRole::Student).ok_or(ErrorCode::NotFound)?)
    }
}

fn checked_real_name(typed: &str) -> ServerResult<&str> {
    let refusal = || {
        ServerError::from(ErrorCode::BadRequest)
            .in_field("real_name")
            .because("it is one line of up to 200 characters")
    };
    Some(typed.trim()).filter(|name| is_a_name(name)).ok_or_else(refusal)
}
