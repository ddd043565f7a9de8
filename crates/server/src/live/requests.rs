//! What people ask of the lobby. Each request checks what the lobby cannot know, such as whether a
//! bot may run, and becomes one command.

use kob_protocol::{
    BotId, ChallengeId, ChallengeView, ErrorCode, FromServer, GameId, LobbyState, Opponent,
    RematchState,
};
use kob_rules::{Seat, WallCount};

use super::{
    Client, Live, Sight,
    lobby::{Command, Effect, Link, QueueTicket, Timestamp},
    lobby_store::{Label, Selection},
    matchmaker::Pair,
};
use crate::{
    access::{Actor, Who},
    common::{ServerError, ServerResult, random_hex, require},
};

impl Live {
    pub(super) async fn enqueue(&self, client: &Client, bot: Option<BotId>) -> ServerResult<()> {
        self.require_not_stopping()?;
        let who = client.who();
        let rating = self.person(who, bot).await?.player.rating.unwrap_or_default();
        let outlasts_socket = client.sight() != Sight::Unstated;
        let ticket = QueueTicket { bot, rating, since: Timestamp::now(), outlasts_socket };
        self.request(who, Command::Queue { who, ticket }).await
    }

    /// Starts an unrated game.
    pub(super) async fn play_bot(
        &self,
        who: Who,
        bot: Option<BotId>,
        opponent: Opponent,
        walls: WallCount,
    ) -> ServerResult<()> {
        let new = self.new_game()?;
        self.request(who, Command::PlayBot { who, bot, opponent, walls, new }).await
    }

    pub(super) async fn offer_link(
        &self,
        who: Who,
        bot: Option<BotId>,
        walls: WallCount,
    ) -> ServerResult<()> {
        self.require_not_stopping()?;
        let from = self.person(who, bot).await?.player;
        let id = ChallengeId(random_hex::<12>()?);
        let link = Link { id, from, walls, until: Timestamp::now() + Link::LIFETIME };
        self.request(who, Command::OfferLink { who, link }).await
    }

    /// What a link offers. `viewer` is `None` for someone with no socket.
    pub async fn challenge(
        &self,
        id: &ChallengeId,
        viewer: Option<Who>,
    ) -> ServerResult<ChallengeView> {
        let (sender, link) = self.link(id, viewer).await?;
        Ok(link.view(viewer == Some(sender)))
    }

    pub(super) async fn accept_link(
        &self,
        who: Who,
        bot: Option<BotId>,
        id: ChallengeId,
    ) -> ServerResult<()> {
        let new = self.new_game()?;
        let (sender, link) = self.link(&id, Some(who)).await?;
        if let Err(error) = self.person(sender, link.bot()).await {
            return Err(hide_private_cause(error, ErrorCode::ChallengeGone));
        }
        self.request(who, Command::AcceptLink { who, bot, id, new }).await
    }

    pub(super) async fn ask_for_rematch(&self, who: Who, game: GameId) -> ServerResult<()> {
        let new = self.new_game()?;
        self.catch_up_for(who).await?;
        let lobby = self.lobby().read(Selection::people([who]).and_recent_game(game)).await?;
        // Otherwise the lobby refuses, and says why.
        if let Some(setup) = lobby.recent_games.get(&game).map(|recent| &recent.setup)
            && let Some(own_seat) = setup.seat_of(who)
        {
            for seat in Seat::BOTH {
                match self.participant(setup, seat).await {
                    Ok(_) => {}
                    Err(error) if seat == own_seat => return Err(error),
                    Err(error) => return Err(hide_private_cause(error, ErrorCode::RematchGone)),
                }
            }
            let is_an_offer =
                lobby.last_result(who).is_some_and(|result| result.rematch == RematchState::Open);
            if let Some(opponent) = setup.sides[own_seat.other()].who().filter(|_| is_an_offer) {
                require(self.is_connected_anywhere(opponent).await, ErrorCode::RematchGone)?;
            }
        }
        self.request(who, Command::Rematch { who, game, new }).await
    }

    /// Gives up waiting for a game. One that has started is not affected.
    pub(super) async fn cancel(&self, who: Who) -> ServerResult<()> {
        if !self.is_changed_by(who, Command::Cancel { who }).await? {
            self.refresh(vec![who]).await?;
            let connections = self.connections();
            if !matches!(connections.lobby_state(who), LobbyState::Playing { .. }) {
                connections.tell(who, &FromServer::Idle);
            }
        }
        Ok(())
    }

    /// Ends the actor's wait, if it is for a game in which this bot was to play. If that fails, the game
    /// is called off when it comes to start.
    pub async fn note_deleted_bot(&self, actor: &Actor, bot: BotId) {
        let Some(who) = actor.user_id().map(Who::User) else { return };
        let lobby = self.lobby().read(Selection::people([who])).await;
        if lobby.is_ok_and(|lobby| lobby.view(who).counts_on(bot)) {
            _ = self.change(Command::SendAway { who, cause: ErrorCode::BotGone }).await;
        }
    }

    /// Starts the game of a pair that the matchmaker proposes, if both are still there.
    pub(crate) async fn seat_pair(&self, pair: Pair) -> ServerResult<()> {
        let new = self.new_game()?;
        for who in pair {
            // Their node may have died.
            if self.mark_away_if_gone(who).await? {
                return Ok(());
            }
        }
        self.change(Command::Pair { pair, new }).await
    }

    /// Returns whether the person has no socket on any node.
    pub(crate) async fn mark_away_if_gone(&self, who: Who) -> ServerResult<bool> {
        let is_gone = !self.is_connected_anywhere(who).await;
        if is_gone {
            let until = Timestamp::now() + self.timings().reload_wait;
            self.change(Command::Disconnected { who, until }).await?;
        }
        Ok(is_gone)
    }

    /// A request that changes nothing still gets its answer, since the first may have been lost.
    async fn request(&self, who: Who, command: Command) -> ServerResult<()> {
        if !self.is_changed_by(who, command).await? {
            self.connections().repeat_wait(self, who);
        }
        Ok(())
    }

    async fn is_changed_by(&self, who: Who, command: Command) -> ServerResult<bool> {
        self.catch_up_for(who).await?;
        Ok(self.change_with_effects(command).await?.contains(&Effect::Show(who)))
    }

    /// They have been told that their game is over, and the lobby may not have been.
    async fn catch_up_for(&self, who: Who) -> ServerResult<()> {
        let game = self.connections().shown(who).seated_in().map(|(key, _)| key);
        match game {
            Some(key) => self.write_pending_end(key).await,
            None => Ok(()),
        }
    }

    /// One that has been accepted is gone for everyone else, unless its game is called off.
    async fn link(&self, id: &ChallengeId, viewer: Option<Who>) -> ServerResult<(Who, Link)> {
        let lobby = self.lobby().read(Selection::labelled(Label::Link(id.clone()))).await?;
        let open = lobby.link(id).filter(|(_, link)| Timestamp::now() < link.until);
        let (sender, link) = open.ok_or(ErrorCode::ChallengeGone)?;
        let is_anothers = viewer
            .zip(lobby.view(sender).game)
            .is_some_and(|(who, game)| game.setup.seat_of(who).is_none());
        require(!is_anothers, ErrorCode::ChallengeGone)?;
        Ok((sender, link.clone()))
    }
}

/// Why the other side cannot play. A ban or a deletion is not for their opponent to know.
fn hide_private_cause(error: ServerError, gone: ErrorCode) -> ServerError {
    use ErrorCode::{Banned, BotGone, NotFound, NotYourBot, SignInRequired};
    match error.code() {
        Banned | BotGone | NotFound | NotYourBot | SignInRequired => gone.into(),
        _ => error,
    }
}
