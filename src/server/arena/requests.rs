//! What each message from a client does.

use super::{
    Arena, Client, Entrant,
    command::{Deed, TableHandle},
    plan::Plan,
    seating::{Live, Pairing},
};
use crate::{
    bots::house_code,
    protocol::{BotId, ErrorCode, FromClient, FromServer, GameId, Opponent, Player, UserId},
    rules::PerSeat,
    sandbox::Code,
    server::{Call, Reply, bots::may_play, require, sharing::Sparring},
};

/// One socket's side of the arena. Dropping it is leaving.
pub struct Visit {
    call: Call,
    client: Client,
    /// A socket watches one game at a time.
    watching: Option<TableHandle>,
}

impl Visit {
    pub async fn begin(call: Call, client: Client) -> Reply<Self> {
        let arena = &call.site.arena;
        let entries = arena.0.lobby.read().await?;
        let plan = entries.get(&client.who()).await?;
        arena.room().connect(arena, &client, plan)?;
        Ok(Self { call, client, watching: None })
    }

    pub async fn handle(&mut self, message: FromClient) -> Reply<()> {
        let (arena, who) = (self.arena().clone(), self.client.who());
        if message.asks_for_a_game() {
            self.call.site.rates.games.spend(who)?;
            self.check_sign_in().await?;
        }
        match message {
            FromClient::Queue { bot } => {
                self.call.signed_in()?;
                arena.enqueue(who, self.entrant(bot).await?).await?;
            }
            FromClient::LeaveQueue | FromClient::CancelChallenge => self.cancel().await?,
            FromClient::Play { opponent, bot, walls } => {
                self.call.signed_in()?;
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
                self.call.signed_in()?;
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
        &self.call.site.arena
    }

    /// Gives up waiting for a game. One that has started is not affected.
    async fn cancel(&self) -> Reply<()> {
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

    async fn act_in(&self, game: GameId, deed: Deed) -> Reply<()> {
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
    ) -> Reply<Option<T>> {
        let arena = self.arena();
        if let Some(table) = arena.room().table_of(game) {
            return Ok(Some(act(table)));
        }
        let live = arena.0.lobby.read().await?.get::<Live>(&game).await?;
        Ok(live.and_then(|live| arena.room().reach(arena, live.venue).map(act)))
    }

    /// The command line can ban a user or reset a password, and the server is not told.
    async fn check_sign_in(&mut self) -> Reply<()> {
        if self.client.user().is_some() {
            self.call.look_up_user().await?;
            self.call.signed_in()?;
        }
        Ok(())
    }

    /// This socket's person, by hand or with a bot of theirs.
    async fn entrant(&self, bot: Option<BotId>) -> Reply<Entrant> {
        let mut entrant =
            Entrant { who: Some(self.client.who()), player: Player::default(), code: None };
        if let Some(id) = self.client.user() {
            entrant.player = self.player(id).await?;
        }
        if let Some(id) = bot {
            let bot = self.call.own_bot(id).await?;
            may_play(&bot)?;
            entrant.code = Some(Code::new(&bot.code));
            entrant.player.bot = Some(bot.fielded());
        }
        Ok(entrant)
    }

    /// Read afresh, since the rating may have changed since the socket opened.
    async fn player(&self, id: UserId) -> Reply<Player> {
        let user = self.call.site.store.account(id).await?.ok_or(ErrorCode::SignInRequired)?.user;
        let (nickname, rating) = (Some(user.nickname), Some(user.rating));
        Ok(Player { user: Some(id), nickname, rating, ..Player::default() })
    }

    async fn opponent(&self, opponent: Opponent) -> Reply<Entrant> {
        Ok(match opponent {
            Opponent::Bot(id) => {
                let Sparring { owner, bot, code } = self.call.sparring_partner(id).await?;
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

    async fn watch(&mut self, game: GameId) -> Reply<()> {
        self.stop_watching();
        let join = |table: &TableHandle| {
            let is_theirs = table.venue.seats(self.client.who());
            if !is_theirs {
                self.call.may_read()?;
            }
            table.send(&self.client, Deed::Join);
            Reply::Ok((!is_theirs).then(|| table.clone()))
        };
        match self.at_table_of(game, join).await? {
            Some(joined) => self.watching = joined?,
            // The game ended while the client was away, and it needs to hear how.
            None => self.arena().recount(&self.client, game, self.call.may_read()).await?,
        }
        Ok(())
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
