//! What organisers and entrants can do. The scheduler starts tournaments and plays their games.

mod creating;
mod files;
mod scoresheets;
mod view;

use kob_protocol::{BotId, ClassRole, EntrantId, ErrorCode, Listing, Tournament, TournamentId};
use kob_ranking::tournament::{Entrant, pairings};
use kob_store::Store;
use tokio::sync::watch;

pub use self::creating::TournamentForm;
use self::scoresheets::ScoresheetCache;
use crate::{
    access::{Actor, Visibility, policy},
    bots::Bots,
    common::{Archives, Quota, ServerResult, page_number, require},
};

pub struct Tournaments {
    store: Store,
    bots: Bots,
    visibility: Visibility,
    quota: Quota,
    archives: Archives,
    scoresheets: ScoresheetCache,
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
        let scoresheets = ScoresheetCache::default();
        Self { store, bots, visibility, quota, archives, scoresheets, runner_cores, games_per_user }
    }

    /// Those that the actor organises or has entered.
    pub async fn list(
        &self,
        actor: &Actor,
        page: Option<u64>,
    ) -> ServerResult<Listing<Tournament>> {
        let user = policy::signed_in(actor)?.id;
        let listing = self.store.tournaments_of(user, page_number(page)?).await?;
        Ok(listing.map(|tournament| policy::visible_tournament(actor, tournament)))
    }

    pub async fn enter(
        &self,
        actor: &Actor,
        id: TournamentId,
        key: Option<&str>,
        bot: BotId,
    ) -> ServerResult<()> {
        let bot = self.bots.own(actor, bot).await?;
        let tournament = self.store.tournament(id).await?.tournament;
        let entrants = self.store.entrants(id).await?;
        let role = self.role_in_its_class(actor, &tournament).await?;
        policy::enter_tournament(actor, &tournament, key, &entrants, role)?;
        policy::run_bot(&bot)?;
        let game_seconds = self.bots.estimate_game_seconds(bot.owner, &bot.code).await?;
        Ok(self.store.enter_tournament(id, &bot, game_seconds).await?)
    }

    pub async fn leave(&self, actor: &Actor, id: TournamentId) -> ServerResult<()> {
        let user = policy::signed_in(actor)?.id;
        Ok(self.store.leave_tournament(id, user).await?)
    }

    /// Starts it before its deadline.
    pub async fn start(&self, actor: &Actor, id: TournamentId) -> ServerResult<()> {
        let Tournament { format, organiser, .. } = self.own(actor, id).await?;
        self.quota.require_room(organiser).await?;
        let entrants = self.store.entrants(id).await?;
        let has_games = !pairings(format, &entrants, Entrant::is_house).is_empty();
        require(has_games, ErrorCode::NobodyToPlay)?;
        Ok(self.store.start_tournament(id).await?)
    }

    pub async fn remove_entrant(
        &self,
        actor: &Actor,
        id: TournamentId,
        entrant: EntrantId,
    ) -> ServerResult<()> {
        self.own(actor, id).await?;
        Ok(self.store.remove_entrant(id, entrant).await?)
    }

    /// If this is cut short, the games that are left can be deleted as practice games.
    pub async fn delete(
        &self,
        actor: &Actor,
        id: TournamentId,
        with_games: bool,
    ) -> ServerResult<()> {
        let organiser = self.own(actor, id).await?.organiser;
        self.store.delete_tournament(id).await?;
        if with_games {
            self.store.delete_games_of_tournament(organiser, id).await?;
        }
        Ok(())
    }

    async fn role_in_its_class(
        &self,
        actor: &Actor,
        tournament: &Tournament,
    ) -> ServerResult<Option<ClassRole>> {
        let Some((class, user)) = tournament.class.zip(actor.user_id()) else { return Ok(None) };
        Ok(self.store.member(class, user).await?.map(|member| member.role))
    }

    /// A tournament, if the actor organises it.
    async fn own(&self, actor: &Actor, id: TournamentId) -> ServerResult<Tournament> {
        let tournament = self.find(actor, id).await?;
        policy::manage_tournament(actor, &tournament)?;
        Ok(tournament)
    }

    /// A guest is refused before the look-up, so that they cannot learn which ids exist.
    async fn find(&self, actor: &Actor, id: TournamentId) -> ServerResult<Tournament> {
        policy::signed_in(actor)?;
        Ok(self.store.tournament(id).await?.tournament)
    }
}
