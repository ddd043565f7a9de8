//! Where a user is signed in, and signing out.

use kob_protocol::{ActiveSession, SessionId};
use kob_store::Store;

use crate::{
    access::{Actor, policy},
    common::ServerResult,
    live::Live,
};

pub struct Sessions {
    pub(crate) store: Store,
    pub(crate) live: Live,
}

impl Sessions {
    /// The actor's own comes first, and then the last used.
    pub async fn list(&self, actor: &Actor) -> ServerResult<Vec<ActiveSession>> {
        let user = policy::fully_signed_in(actor)?.id;
        let own = actor.session();
        let is_own = |session: &ActiveSession| own.is_some_and(|own| own.id == session.id);
        let mut sessions = self.store.sessions(user).await?;
        // Its first use may still be being noted.
        if let Some(own) = own
            && !sessions.iter().any(is_own)
            && self.store.note_session_use(own.clone()).await.is_ok()
        {
            sessions = self.store.sessions(user).await?;
        }
        for session in &mut sessions {
            session.current = is_own(session);
        }
        sessions.sort_by_key(|session| !session.current);
        Ok(sessions)
    }

    pub async fn end(&self, actor: &Actor, id: SessionId) -> ServerResult<()> {
        let user = policy::fully_signed_in(actor)?.id;
        self.store.end_session(user, id).await?;
        self.live.disconnect_session(user, id).await;
        Ok(())
    }

    /// It does nothing for a guest or a personal token.
    pub async fn sign_out(&self, actor: &Actor) -> ServerResult<()> {
        let Some(session) = actor.session() else { return Ok(()) };
        self.store.end_own_session(session.clone()).await?;
        self.live.disconnect_session(session.user, session.id).await;
        Ok(())
    }
}
