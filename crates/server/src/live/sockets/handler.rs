//! What each message from a socket does.

use kob_engine::house_code;
use kob_protocol::{BotId, ErrorCode, FromClient, FromServer, GameId, Opponent, Player, UserId};
use kob_rules::{PerSeat, WallCount};
use kob_sandbox::Code;

use super::Client;
use crate::{
    access::{Actor, Credentials, policy},
    bots::OpposingBot,
    common::{ServerResult, require},
    live::{
        Live,
        game::{GameHandle, SocketAction},
        lobby::{GameSetup, ListedGame, Participant, PlayerState},
    },
};

/// Handles one socket's messages. Dropping it disconnects the socket from its games and its waits.
pub struct SocketHandler {
    live: Live,
    actor: Actor,
    credentials: Credentials,
    client: Client,
    /// A socket watches one game at a time.
    watching: Option<GameHandle>,
}

impl SocketHandler {
    pub async fn connect(
        live: Live,
        actor: Actor,
        credentials: Credentials,
        client: Client,
    ) -> ServerResult<Self> {
        {
            // The lobby stays locked, so that the state cannot change before the socket is added.
            let entries = live.lobby().read().await?;
            let state = entries.get::<PlayerState>(&client.who()).await?;
            live.connections().connect(&live, &client, state)?;
        }
        Ok(Self { live, actor, credentials, client, watching: None })
    }

    pub async fn handle(&mut self, message: FromClient) -> ServerResult<()> {
        let who = self.client.who();
        if message.asks_for_a_game() {
            self.live.0.game_request_limit.spend(who)?;
            self.check_sign_in().await?;
        }
        match message {
            FromClient::Queue { bot } => {
                policy::signed_in(&self.actor)?;
                self.live.enqueue(who, self.participant(bot).await?).await?;
            }
            FromClient::LeaveQueue | FromClient::CancelChallenge => self.cancel().await?,
            FromClient::Play { opponent, bot, walls } => self.play(opponent, bot, walls).await?,
            FromClient::Move { game, turn, direction } => {
                self.act_in(game, SocketAction::Move { turn, direction }).await?;
            }
            FromClient::Resign { game } => self.act_in(game, SocketAction::Resign).await?,
            FromClient::Watch { game } => self.watch(game).await?,
            FromClient::Unwatch => self.stop_watching(),
            FromClient::Challenge { bot, walls } => {
                policy::signed_in(&self.actor)?;
                self.live.make_challenge(who, self.participant(bot).await?, walls).await?;
            }
            FromClient::ViewChallenge { challenge } => {
                let view = self.live.challenge(&challenge, Some(who)).await?;
                self.client.send(&FromServer::Challenge(view));
            }
            FromClient::Accept { challenge, bot } => {
                self.live.accept_challenge(&challenge, who, self.participant(bot).await?).await?;
            }
            FromClient::Rematch { game } => self.live.ask_for_rematch(game, who).await?,
            FromClient::Ping => self.client.send(&FromServer::Pong),
        }
        Ok(())
    }

    /// A game on another node cannot see for itself that its player has answered a ping.
    pub fn forward_pong(&self) {
        if let Some(handle) = self.live.connections().handle_of_player(self.client.who())
            && handle.location.node != self.live.node()
        {
            handle.send(&self.client, SocketAction::Pong);
        }
    }

    /// Starts an unrated game against a bot.
    async fn play(
        &self,
        opponent: Opponent,
        bot: Option<BotId>,
        walls: WallCount,
    ) -> ServerResult<()> {
        policy::signed_in(&self.actor)?;
        let participants =
            PerSeat::new(self.participant(bot).await?, self.opponent(opponent).await?);
        let mut transaction = self.live.begin().await?;
        transaction.require_free(self.client.who()).await?;
        transaction.seat(GameSetup { participants, walls, rated: false }).await?;
        transaction.commit().await
    }

    /// Gives up waiting for a game. One that has started is not affected.
    async fn cancel(&self) -> ServerResult<()> {
        let who = self.client.who();
        let mut transaction = self.live.begin().await?;
        match transaction.state(who).await? {
            Some(PlayerState::Seated(location)) => {
                let mut connections = self.live.connections();
                // Another node may have seated them, and its notice may still be on the way.
                connections.show_state(&self.live, who, Some(PlayerState::Seated(location)));
                if let Some(handle) = connections.handle(location.task) {
                    handle.send(&self.client, SocketAction::Cancel);
                }
            }
            Some(state) if state.is_waiting() => transaction.stop_waiting(who).await?,
            _ => transaction.tell(who, FromServer::Idle),
        }
        transaction.commit().await
    }

    /// Passes on what only a player of the game may do.
    async fn act_in(&self, game: GameId, action: SocketAction) -> ServerResult<()> {
        let send = |handle: &GameHandle| {
            require(handle.location.has_player(self.client.who()), ErrorCode::NotYourMove)?;
            handle.send(&self.client, action);
            Ok(())
        };
        self.with_handle(game, send).await?.ok_or(ErrorCode::GameNotLive)?
    }

    /// `None` if the game is not live. `act` runs while the connections are locked, so that a game
    /// which is ending still gets what is sent.
    async fn with_handle<T>(
        &self,
        game: GameId,
        act: impl FnOnce(&GameHandle) -> T,
    ) -> ServerResult<Option<T>> {
        let live = &self.live;
        if let Some(handle) = live.connections().handle_of_game(game) {
            return Ok(Some(act(handle)));
        }
        let listed = live.lobby().read().await?.get::<ListedGame>(&game).await?;
        let Some(listed) = listed else { return Ok(None) };
        Ok(live.connections().reach(live, listed.location).map(act))
    }

    /// The command line can ban a user or reset a password, and the server is not told.
    async fn check_sign_in(&mut self) -> ServerResult<()> {
        if self.client.user().is_some() {
            self.actor = self.live.config().authenticator.identify(&self.credentials).await?;
            policy::signed_in(&self.actor)?;
        }
        Ok(())
    }

    /// This socket's person, by hand or with a bot of theirs.
    async fn participant(&self, bot: Option<BotId>) -> ServerResult<Participant> {
        let mut participant =
            Participant { who: Some(self.client.who()), player: Player::default(), code: None };
        if let Some(id) = self.client.user() {
            participant.player = self.player(id).await?;
        }
        if let Some(id) = bot {
            let bot = self.live.config().bots.own(&self.actor, id).await?;
            policy::run_bot(&bot)?;
            participant.code = Some(Code::new(&bot.code));
            participant.player.bot = Some(bot.fielded());
        }
        Ok(participant)
    }

    /// It is read from the store, since the rating may have changed since the socket opened.
    async fn player(&self, id: UserId) -> ServerResult<Player> {
        let user = self.live.store().account(id).await?.ok_or(ErrorCode::SignInRequired)?.user;
        Ok(Player {
            user: Some(id),
            nickname: Some(user.nickname),
            rating: Some(user.rating),
            ..Player::default()
        })
    }

    async fn opponent(&self, opponent: Opponent) -> ServerResult<Participant> {
        Ok(match opponent {
            Opponent::Bot(id) => {
                let OpposingBot { owner, bot, code } =
                    self.live.config().bots.opposing(&self.actor, id).await?;
                let player = Player { bot: Some(bot), ..self.player(owner).await? };
                Participant { who: None, player, code: Some(code) }
            }
            Opponent::House(house) => Participant {
                who: None,
                player: Player::house(house),
                code: Some(Code::new(house_code(house))),
            },
        })
    }

    async fn watch(&mut self, game: GameId) -> ServerResult<()> {
        self.stop_watching();
        // A player's socket stays in their own game whatever it watches next, so it keeps no handle.
        let join = |handle: &GameHandle| -> ServerResult<Option<GameHandle>> {
            let is_watcher = !handle.location.has_player(self.client.who());
            if is_watcher {
                self.may_watch()?;
            }
            handle.send(&self.client, SocketAction::Join);
            Ok(is_watcher.then(|| handle.clone()))
        };
        match self.with_handle(game, join).await? {
            Some(joined) => self.watching = joined?,
            // The game ended while the client was away, and it needs to hear how.
            None => self.live.send_finished_game(&self.client, game, self.may_watch()).await?,
        }
        Ok(())
    }

    fn may_watch(&self) -> ServerResult<()> {
        policy::read_site(&self.actor, self.live.config().visibility)
    }

    fn stop_watching(&mut self) {
        if let Some(handle) = self.watching.take() {
            handle.send(&self.client, SocketAction::Leave);
        }
    }
}

impl Drop for SocketHandler {
    fn drop(&mut self) {
        self.stop_watching();
        let state = self.live.connections().disconnect(&self.client);
        if let Some(state) = state.filter(PlayerState::is_waiting) {
            tokio::spawn(self.live.clone().stop_waiting_if_gone(self.client.who(), state));
        }
    }
}
