//! What organisers do to a tournament that they have made.

use kob_protocol::{EntrantId, ErrorCode, Tournament, TournamentId, UserId};
use kob_ranking::tournament::Plan;
use kob_rules::WallCount;
use kob_store::TournamentChange;

use super::{
    Tournaments,
    creating::{checked_description, checked_tournament_name},
};
use crate::{
    access::{Actor, policy},
    common::{ServerResult, random_seed, read_deadline, require, usernames},
};

/// What is `None` stays as it is.
pub struct TournamentEdit {
    pub name: Option<String>,
    pub description: Option<String>,
    /// As RFC 3339 writes it.
    pub deadline: Option<String>,
    pub walls: Option<WallCount>,
    pub is_private: Option<bool>,
    pub holds_results: Option<bool>,
}

impl Tournaments {
    /// A new deadline also reopens one that could not be played, which has no results to lose.
    pub async fn update(
        &self,
        actor: &Actor,
        id: TournamentId,
        edit: TournamentEdit,
    ) -> ServerResult<Tournament> {
        let old = self.organised(actor, id).await?;
        let new_deadline = edit.deadline.filter(|deadline| *deadline != old.deadline.0);
        let change = TournamentChange {
            name: edit.name.as_deref().map(checked_tournament_name).transpose()?,
            description: edit.description.as_deref().map(checked_description).transpose()?,
            deadline: new_deadline.as_deref().map(read_deadline).transpose()?,
            walls: edit.walls,
            is_private: edit.is_private,
            holds_results: edit.holds_results,
        };
        if let Some(deadline) = change.deadline
            && old.could_not_be_played
        {
            self.store.reopen_tournament(id, deadline, random_seed()?).await?;
        }
        self.store.change_tournament(id, change).await?;
        self.organised(actor, id).await
    }

    /// Starts it before its deadline.
    pub async fn start(&self, actor: &Actor, id: TournamentId) -> ServerResult<()> {
        let tournament = self.organised(actor, id).await?;
        self.quota.require_room(tournament.organiser).await?;
        let entrants = self.store.entrants(id).await?;
        require(Plan::of(&tournament).games(&entrants) > 0, ErrorCode::NobodyToPlay)?;
        Ok(self.store.start_tournament(id).await?)
    }

    /// Throws any results away.
    pub async fn reopen(
        &self,
        actor: &Actor,
        id: TournamentId,
        deadline: &str,
    ) -> ServerResult<()> {
        let tournament = self.organised(actor, id).await?;
        let deadline = read_deadline(deadline)?;
        self.quota.require_room(tournament.organiser).await?;
        Ok(self.store.reopen_tournament(id, deadline, random_seed()?).await?)
    }

    pub async fn remove_entrant(
        &self,
        actor: &Actor,
        id: TournamentId,
        entrant: EntrantId,
    ) -> ServerResult<()> {
        self.organised(actor, id).await?;
        Ok(self.store.remove_entrant(id, entrant).await?)
    }

    /// Up to and with the match of this number, or else everything.
    pub async fn reveal(
        &self,
        actor: &Actor,
        id: TournamentId,
        through: Option<i32>,
    ) -> ServerResult<()> {
        self.organised(actor, id).await?;
        Ok(self.store.reveal_results(id, through).await?)
    }

    pub async fn add_co_organiser(
        &self,
        actor: &Actor,
        id: TournamentId,
        username: &str,
    ) -> ServerResult<()> {
        self.allowed_by(policy::owns_tournament, actor, id).await?;
        let account = self
            .store
            .account_named(&usernames::key(username))
            .await?
            .ok_or(ErrorCode::NoSuchUser)?;
        Ok(self.store.add_co_organiser(id, account.user.id).await?)
    }

    /// A co-organiser may also step down.
    pub async fn remove_co_organiser(
        &self,
        actor: &Actor,
        id: TournamentId,
        user: UserId,
    ) -> ServerResult<()> {
        let rule =
            if actor.user_id() == Some(user) { policy::organises } else { policy::owns_tournament };
        self.allowed_by(rule, actor, id).await?;
        Ok(self.store.remove_co_organiser(id, user).await?)
    }

    /// If this is cut short, the games that are left can be deleted as practice games.
    pub async fn delete(
        &self,
        actor: &Actor,
        id: TournamentId,
        with_games: bool,
    ) -> ServerResult<()> {
        let organiser = self.allowed_by(policy::owns_tournament, actor, id).await?.organiser;
        self.store.delete_tournament(id).await?;
        if with_games {
            self.store.delete_games_of_tournament(organiser, id).await?;
        }
        Ok(())
    }
}
