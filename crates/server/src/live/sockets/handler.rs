//! What each message from a socket does.

use kob_protocol::{BotId, ErrorCode, FromClient, FromServer, GameId, Opponent};

use super::{Client, Connections, Sight};
use crate::{
    access::{Actor, Credentials, policy},
    common::{ServerResult, require},
    live::{
        Live,
        game::{GameHandle, SocketAction},
        lobby::{Command, GameKey},
        lobby_store::{Label, Selection},
    },
};

/// Handles one socket's messages. Dropping it disconnects the socket from its games and its waits.
pub struct SocketHandler {
    live: Live,
    actor: Actor,
    credentials: Credentials,
    client: Client,
    /// A socket watches one game at a time.
    watching: Option<GameKey>,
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
            let _lock = live.lock_lobby().await?;
            let lobby = live.lobby().read(Selection::people([client.who()])).await?;
            live.connections().connect(&live, &client, lobby.view(client.who()))?;
        }
        Ok(Self { live, actor, credentials, client, watching: None })
    }

    pub async fn handle(&mut self, message: FromClient) -> ServerResult<()> {
        let who = self.client.who();
        if message.asks_for_a_game() {
            self.live.0.game_request_limit.spend(who)?;
            self.check_sign_in().await?;
            if let Some(user) = who.user() {
                self.live.config().quota.require_room(user).await?;
            }
        }
        match message {
            FromClient::Queue { bot } => {
                policy::signed_in(&self.actor)?;
                self.check_bot(bot).await?;
                self.live.enqueue(&self.client, bot).await?;
            }
            FromClient::LeaveQueue | FromClient::CancelChallenge => self.live.cancel(who).await?,
            FromClient::Play { opponent, bot, walls } => {
                policy::signed_in(&self.actor)?;
                self.check_bot(bot).await?;
                if let Opponent::Bot(id) = opponent {
                    self.live.config().bots.opposing(&self.actor, id).await?;
                }
                self.live.play_bot(who, bot, opponent, walls).await?;
            }
            FromClient::Move { game, turn, direction } => {
                self.act_in(game, SocketAction::Move { turn, direction }).await?;
            }
            FromClient::Resign { game } => self.act_in(game, SocketAction::Resign).await?,
            FromClient::Watch { game } => self.watch(game).await?,
            FromClient::Unwatch => self.stop_watching(),
            FromClient::Challenge { bot, walls } => {
                policy::signed_in(&self.actor)?;
                self.check_bot(bot).await?;
                self.live.offer_link(who, bot, walls).await?;
            }
            FromClient::ViewChallenge { challenge } => {
                let view = self.live.challenge(&challenge, Some(who)).await?;
                self.client.send(&FromServer::Challenge(view));
            }
            FromClient::Accept { challenge, bot } => {
                self.check_bot(bot).await?;
                self.live.accept_link(who, bot, challenge).await?;
            }
            FromClient::Rematch { game } => self.live.ask_for_rematch(who, game).await?,
            FromClient::Dismiss { game } => {
                self.live.change(Command::Dismiss { who, game }).await?
            }
            FromClient::Visibility { visible } => {
                self.client.mark_heard_with(Sight::from(Some(visible)));
                self.pass_on_sign_of_life();
            }
            FromClient::Ping => self.client.send(&FromServer::Pong),
        }
        Ok(())
    }

    /// The person's game may be waiting for a sign that they are there.
    pub fn pass_on_sign_of_life(&self) {
        if let Some(handle) = self.live.connections().handle_of_player(self.client.who()) {
            handle.send(&self.client, SocketAction::Heard);
        }
    }

    /// Passes on what only a player of the game may do.
    async fn act_in(&self, game: GameId, action: SocketAction) -> ServerResult<()> {
        let send = |_: &mut Connections, handle: &GameHandle| {
            require(handle.has_player(self.client.who()), ErrorCode::NotYourMove)?;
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
        act: impl FnOnce(&mut Connections, &GameHandle) -> T,
    ) -> ServerResult<Option<T>> {
        let live = &self.live;
        {
            let mut connections = live.connections();
            if let Some(handle) = connections.handle_of_game(game).cloned() {
                return Ok(Some(act(&mut connections, &handle)));
            }
        }
        let lobby = live.lobby().read(Selection::labelled(Label::LiveGame(game))).await?;
        let listed = lobby.games.iter().find(|(_, seated)| seated.id() == Some(game));
        let Some((&key, seated)) = listed else { return Ok(None) };
        let mut connections = live.connections();
        let handle = connections.reach(live, key, seated).cloned();
        Ok(handle.map(|handle| act(&mut connections, &handle)))
    }

    /// The command line can ban a user or reset a password, and the server is not told.
    async fn check_sign_in(&mut self) -> ServerResult<()> {
        if self.client.user().is_some() {
            self.actor = self.live.config().authenticator.identify(&self.credentials).await?;
            policy::signed_in(&self.actor)?;
        }
        Ok(())
    }

    /// The bot that is to play for this socket's person must be theirs, and able to run.
    async fn check_bot(&self, bot: Option<BotId>) -> ServerResult<()> {
        match bot {
            Some(id) => policy::run_bot_now(&self.live.config().bots.own(&self.actor, id).await?),
            None => Ok(()),
        }
    }

    async fn watch(&mut self, game: GameId) -> ServerResult<()> {
        self.stop_watching();
        let join = |connections: &mut Connections, handle: &GameHandle| -> ServerResult<_> {
            // A player's socket stays in their own game whatever it watches next.
            if handle.has_player(self.client.who()) {
                handle.send(&self.client, SocketAction::Join);
                return Ok(None);
            }
            self.may_watch()?;
            connections.watch(handle.key, &self.client);
            Ok(Some(handle.key))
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
        if let Some(key) = self.watching.take() {
            self.live.connections().unwatch(key, &self.client);
        }
    }
}

impl Drop for SocketHandler {
    fn drop(&mut self) {
        self.stop_watching();
        let leaves_a_wait = self.live.connections().disconnect(&self.client);
        // It is not their doing if the server is stopping. The reaper starts their time afterwards.
        if leaves_a_wait && self.live.require_not_stopping().is_ok() {
            let (live, who) = (self.live.clone(), self.client.who());
            // If this fails, the reaper finds the wait.
            tokio::spawn(async move { live.mark_away_if_gone(who).await });
        }
    }
}
