//! What each message from a client does.

use std::sync::Arc;

use kob_engine::house_code;
use kob_protocol::{
    BotId, ErrorCode, FromClient, FromServer, GameId, Listing, LiveGame, Opponent, Player, UserId,
};
use kob_rules::PerSeat;
use kob_sandbox::Code;

use super::{
    Arena, Client, Entrant,
    command::{Deed, TableHandle},
    plan::Plan,
    seating::{Listed, Pairing},
};
use crate::{
    access::{Actor, Authenticator, Credentials, Visibility, Who, policy},
    bots::{Bots, OpposingBot},
    common::{
        ServerResult, page_number, random_bits,
        rate_limits::{self, RateLimit},
        require,
    },
};

/// Live play, as the HTTP layer sees it.
#[derive(Clone)]
pub struct Live {
    arena: Arena,
    authenticator: Authenticator,
    bots: Bots,
    visibility: Visibility,
    game_request_limit: Arc<RateLimit<Who>>,
}

impl Live {
    pub(crate) fn new(
        arena: Arena,
        authenticator: Authenticator,
        bots: Bots,
        visibility: Visibility,
    ) -> Self {
        let game_request_limit = Arc::new(RateLimit::new(rate_limits::GAME_REQUESTS));
        Self { arena, authenticator, bots, visibility, game_request_limit }
    }

    /// The games that are being played, newest first.
    pub async fn games(&self, actor: &Actor, page: Option<u64>) -> ServerResult<Listing<LiveGame>> {
        policy::read_site(actor, self.visibility)?;
        Ok(page_number(page)?.cut_from(self.arena.live_games().await?))
    }

    /// Who a new socket speaks for. On a public site, an anonymous watcher becomes a new guest.
    pub fn admit(&self, actor: &Actor) -> ServerResult<Who> {
        if let Some(user) = actor.user_id() {
            return Ok(Who::User(user));
        }
        if let Some(guest) = actor.guest {
            return Ok(Who::Guest(guest));
        }
        policy::read_site(actor, self.visibility)?;
        Ok(Who::Guest(random_bits()?))
    }
}

/// One socket's side of the arena. Dropping it is leaving.
pub struct Visit {
    live: Live,
    actor: Actor,
    credentials: Credentials,
    client: Client,
    /// A socket watches one game at a time.
    watching: Option<TableHandle>,
}

impl Visit {
    pub async fn begin(
        live: Live,
        actor: Actor,
        credentials: Credentials,
        client: Client,
    ) -> ServerResult<Self> {
        let arena = &live.arena;
        let entries = arena.0.lobby.read().await?;
        let plan = entries.get(&client.who()).await?;
        arena.room().connect(arena, &client, plan)?;
        Ok(Self { live, actor, credentials, client, watching: None })
    }

    pub async fn handle(&mut self, message: FromClient) -> ServerResult<()> {
        let (arena, who) = (self.arena().clone(), self.client.who());
        if message.asks_for_a_game() {
            self.live.game_request_limit.spend(who)?;
            self.check_sign_in().await?;
        }
        match message {
            FromClient::Queue { bot } => {
                policy::signed_in(&self.actor)?;
                arena.enqueue(who, self.entrant(bot).await?).await?;
            }
            FromClient::LeaveQueue | FromClient::CancelChallenge => self.cancel().await?,
            FromClient::Play { opponent, bot, walls } => {
                policy::signed_in(&self.actor)?;
                let entrants =
                    PerSeat::new(self.entrant(bot).await?, self.opponent(opponent).await?);
                let mut desk = arena.desk().await?;
                desk.require_free(who).await?;
                desk.seat(Pairing { entrants, walls, rated: false }).await?;
                desk.commit().await?;
            }
            FromClient::Move { game, turn, direction } => {
                self.act_in(game, Deed::Move { turn, direction }).await?;
            }
            FromClient::Resign { game } => self.act_in(game, Deed::Resign).await?,
            FromClient::Watch { game } => self.watch(game).await?,
            FromClient::Unwatch => self.stop_watching(),
            FromClient::Challenge { bot, walls } => {
                policy::signed_in(&self.actor)?;
                arena.make_challenge(who, self.entrant(bot).await?, walls).await?;
            }
            FromClient::ViewChallenge { challenge } => {
                let view = arena.challenge(&challenge, Some(who)).await?;
                self.client.send(&FromServer::Challenge(view));
            }
            FromClient::Accept { challenge, bot } => {
                arena.accept(&challenge, who, self.entrant(bot).await?).await?;
            }
            FromClient::Rematch { game } => arena.ask_for_rematch(game, who).await?,
            FromClient::Ping => self.client.send(&FromServer::Pong),
        }
        Ok(())
    }

    /// A table on another node cannot see for itself that its player is still there.
    pub fn pass_on_pong(&self) {
        let room = self.arena().room();
        let table = room.table_seating(self.client.who());
        let elsewhere = table.filter(|table| table.venue.node != self.arena().0.node);
        elsewhere.inspect(|table| table.send(&self.client, Deed::Pong));
    }

    fn arena(&self) -> &Arena {
        &self.live.arena
    }

    /// Gives up waiting for a game. One that has started is not affected.
    async fn cancel(&self) -> ServerResult<()> {
        let (mut desk, who) = (self.arena().desk().await?, self.client.who());
        match desk.plan(who).await? {
            Some(Plan::Seated(venue)) => {
                let mut room = self.arena().room();
                room.show(self.arena(), who, Some(Plan::Seated(venue)));
                room.table(venue.table).inspect(|table| table.send(&self.client, Deed::Cancel));
            }
            Some(plan) if plan.is_waiting() => desk.clear_plans(who).await?,
            _ => desk.tell(who, FromServer::Idle),
        }
        desk.commit().await
    }

    async fn act_in(&self, game: GameId, deed: Deed) -> ServerResult<()> {
        let act = |table: &TableHandle| {
            require(table.venue.seats(self.client.who()), ErrorCode::NotYourMove)?;
            table.send(&self.client, deed);
            Ok(())
        };
        self.at_table_of(game, act).await?.ok_or(ErrorCode::GameNotLive)?
    }

    /// `None` if the game is not live. It acts under the room's lock, so that a table which is
    /// closing still gets what is sent.
    async fn at_table_of<T>(
        &self,
        game: GameId,
        act: impl FnOnce(&TableHandle) -> T,
    ) -> ServerResult<Option<T>> {
        let arena = self.arena();
        if let Some(table) = arena.room().table_of(game) {
            return Ok(Some(act(table)));
        }
        let listed = arena.0.lobby.read().await?.get::<Listed>(&game).await?;
        Ok(listed.and_then(|listed| arena.room().reach(arena, listed.venue).map(act)))
    }

    /// The command line can ban a user or reset a password, and the server is not told.
    async fn check_sign_in(&mut self) -> ServerResult<()> {
        if self.client.user().is_some() {
            self.actor = self.live.authenticator.identify(&self.credentials).await?;
            policy::signed_in(&self.actor)?;
        }
        Ok(())
    }

    /// This socket's person, by hand or with a bot of theirs.
    async fn entrant(&self, bot: Option<BotId>) -> ServerResult<Entrant> {
        let mut entrant =
            Entrant { who: Some(self.client.who()), player: Player::default(), code: None };
        if let Some(id) = self.client.user() {
            entrant.player = self.player(id).await?;
        }
        if let Some(id) = bot {
            let bot = self.live.bots.own(&self.actor, id).await?;
            policy::run_bot(&bot)?;
            entrant.code = Some(Code::new(&bot.code));
            entrant.player.bot = Some(bot.fielded());
        }
        Ok(entrant)
    }

    /// Read afresh, since the rating may have changed since the socket opened.
    async fn player(&self, id: UserId) -> ServerResult<Player> {
        let user = self.arena().0.store.account(id).await?.ok_or(ErrorCode::SignInRequired)?.user;
        let (nickname, rating) = (Some(user.nickname), Some(user.rating));
        Ok(Player { user: Some(id), nickname, rating, ..Player::default() })
    }

    async fn opponent(&self, opponent: Opponent) -> ServerResult<Entrant> {
        Ok(match opponent {
            Opponent::Bot(id) => {
                let OpposingBot { owner, bot, code } =
                    self.live.bots.opposing(&self.actor, id).await?;
                let player = Player { bot: Some(bot), ..self.player(owner).await? };
                Entrant { who: None, player, code: Some(code) }
            }
            Opponent::House(house) => Entrant {
                who: None,
                player: Player::house(house),
                code: Some(Code::new(house_code(house))),
            },
        })
    }

    async fn watch(&mut self, game: GameId) -> ServerResult<()> {
        self.stop_watching();
        let join = |table: &TableHandle| {
            let is_theirs = table.venue.seats(self.client.who());
            if !is_theirs {
                self.may_watch()?;
            }
            table.send(&self.client, Deed::Join);
            ServerResult::Ok((!is_theirs).then(|| table.clone()))
        };
        match self.at_table_of(game, join).await? {
            Some(joined) => self.watching = joined?,
            // The game ended while the client was away, and it needs to hear how.
            None => self.arena().recount(&self.client, game, self.may_watch()).await?,
        }
        Ok(())
    }

    fn may_watch(&self) -> ServerResult<()> {
        policy::read_site(&self.actor, self.live.visibility)
    }

    fn stop_watching(&mut self) {
        self.watching.take().inspect(|table| table.send(&self.client, Deed::Leave));
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.stop_watching();
        let plan = self.arena().room().disconnect(&self.client);
        if let Some(plan) = plan.filter(Plan::is_waiting) {
            tokio::spawn(self.arena().clone().stop_waiting(self.client.who(), plan));
        }
    }
}
