//! What organisers and entrants can do. The scheduler starts tournaments and plays their games.

mod cache;
mod creating;
mod entering;
mod files;
mod organising;
mod seeding;
mod show;
mod view;

use kob_protocol::{ErrorCode, Listing, Phase, ShowState, Tournament, TournamentId};
use kob_ranking::tournament::Match;
use kob_store::{Store, StoredTournament};
use tokio::sync::watch;

use self::cache::TournamentCache;
pub use self::{
    creating::TournamentForm, organising::TournamentEdit, seeding::Seeding, view::TournamentQuery,
};
use crate::{
    access::{
        Actor, Visibility,
        policy::{self, TournamentTies},
    },
    bots::Bots,
    common::{Archives, Quota, ServerResult, page_number, require},
};

pub struct Tournaments {
    store: Store,
    bots: Bots,
    visibility: Visibility,
    quota: Quota,
    archives: Archives,
    /// Both hold results that are held back, which must not reach a reply as they are.
    matches: TournamentCache<Vec<Match>>,
    shows: TournamentCache<ShowState>,
    /// These two say how many of a tournament's games run at once, for the estimate of its length.
    runner_cores: watch::Receiver<usize>,
    games_per_user: Option<usize>,
}

impl Tournaments {
    pub(crate) fn new(
        store: Store,
        bots: Bots,
        visibility: Visibility,
        quota: Quota,
        archives: Archives,
        runner_cores: watch::Receiver<usize>,
        games_per_user: Option<usize>,
    ) -> Self {
        let (matches, shows) = (TournamentCache::new(), TournamentCache::new());
        Self {
            store,
            bots,
            visibility,
            quota,
            archives,
            matches,
            shows,
            runner_cores,
            games_per_user,
        }
    }

    /// Those that the actor organises or has entered, and those of their classes.
    pub async fn list(
        &self,
        actor: &Actor,
        page: Option<u64>,
    ) -> ServerResult<Listing<Tournament>> {
        let user = policy::signed_in(actor)?.id;
        let listing = self.store.tournaments_of(user, page_number(page)?).await?;
        Ok(listing.map(|tournament| policy::listed_tournament(actor, tournament)))
    }

    async fn find(
        &self,
        actor: &Actor,
        id: TournamentId,
    ) -> ServerResult<(StoredTournament, TournamentTies)> {
        let stored = self.store.tournament(id).await?;
        let Some(user) = actor.user() else { return Ok((stored, TournamentTies::default())) };
        let class = match stored.tournament.class {
            Some(class) => self.store.class(class, user.id).await?,
            None => None,
        };
        let is_open = stored.tournament.phase == Phase::Open;
        let ties = TournamentTies {
            is_co_organiser: self.store.is_co_organiser(id, user.id).await?,
            class_role: class.and_then(|class| policy::role_in(user, &class)),
            entry: self.store.own_entry(id, user.id, is_open).await?,
        };
        Ok((stored, ties))
    }

    /// A tournament, if the actor may see it. `key` is from the organiser's link.
    async fn readable(
        &self,
        actor: &Actor,
        id: TournamentId,
        key: Option<&str>,
    ) -> ServerResult<(StoredTournament, TournamentTies)> {
        policy::read_site(actor, self.visibility)?;
        let (stored, ties) = self.find(actor, id).await?;
        policy::read_tournament(actor, &stored.tournament, key, &ties)?;
        Ok((stored, ties))
    }

    /// A tournament, if the actor is one of its organisers.
    async fn organised(&self, actor: &Actor, id: TournamentId) -> ServerResult<Tournament> {
        self.allowed_by(policy::organises, actor, id).await
    }

    /// A guest is refused before the look-up, so that they cannot learn which ids exist.
    async fn allowed_by(
        &self,
        rule: fn(&Actor, &Tournament, &TournamentTies) -> bool,
        actor: &Actor,
        id: TournamentId,
    ) -> ServerResult<Tournament> {
        policy::fully_signed_in(actor)?;
        let (stored, ties) = self.find(actor, id).await?;
        require(rule(actor, &stored.tournament, &ties), ErrorCode::NotYourTournament)?;
        Ok(stored.tournament)
    }
}
