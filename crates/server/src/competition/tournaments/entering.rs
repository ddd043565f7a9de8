//! What entrants do.

use kob_protocol::{BotId, ErrorCode, Tournament, TournamentId};

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    common::{ServerResult, require},
};

impl Tournaments {
    pub async fn enter(
        &self,
        actor: &Actor,
        id: TournamentId,
        key: Option<&str>,
        bot: BotId,
    ) -> ServerResult<()> {
        let bot = self.bots.own(actor, bot).await?;
        let (stored, ties) = self.find(actor, id).await?;
        policy::enter_tournament(actor, &stored.tournament, key, &ties)?;
        if let Some(class) = stored.tournament.class {
            let class = self.store.class(class, bot.owner).await?.ok_or(ErrorCode::NotFound)?;
            require(!class.is_archived, ErrorCode::ClassArchived)?;
        }
        policy::use_kind(bot.kind, stored.tournament.allows)?;
        policy::run_bot(&bot)?;
        let game_seconds = self.bots.estimate_game_seconds(bot.owner, &bot.code).await?;
        Ok(self.store.enter_tournament(id, &bot, game_seconds).await?)
    }

    pub async fn leave(&self, actor: &Actor, id: TournamentId) -> ServerResult<()> {
        let user = policy::signed_in(actor)?.id;
        Ok(self.store.leave_tournament(id, user).await?)
    }

    /// The open tournaments that would lose an entry if the actor deleted this bot.
    pub async fn entered_by(&self, actor: &Actor, bot: BotId) -> ServerResult<Vec<Tournament>> {
        self.bots.own(actor, bot).await?;
        let tournaments = self.store.tournaments_entered_by(bot).await?.into_iter();
        Ok(tournaments.map(|tournament| policy::listed_tournament(actor, tournament)).collect())
    }
}
