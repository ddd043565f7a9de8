//! What each message from a client does.

use super::{
    Client, Entrant,
    table::{Command, Pairing, TableHandle},
};
use crate::{
    bots::house_code,
    protocol::{
        BotId, ErrorCode, FieldedBot, FromClient, FromServer, GameEnd, GameId, GameState, Opponent,
        Player, UserId,
    },
    rules::{Outcome, PerSeat, Reason},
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
    pub fn begin(call: Call, client: Client) -> Reply<Self> {
        let arena = &call.site.arena;
        arena.lobby().connect(arena, &client)?;
        Ok(Self { call, client, watching: None })
    }

    pub async fn handle(&mut self, message: FromClient) -> Reply<()> {
        let (arena, who) = (self.call.site.arena.clone(), self.client.who());
        if message.asks_for_a_game() {
            self.call.site.rates.games.spend(who)?;
            self.check_sign_in().await?;
        }
        match message {
            FromClient::Queue { bot } => {
                self.call.signed_in()?;
                let entrant = self.entrant(bot).await?;
                arena.lobby().enqueue(&arena, who, entrant)?;
            }
            FromClient::LeaveQueue | FromClient::CancelChallenge => arena.lobby().cancel(who),
            FromClient::Play { opponent, bot, walls } => {
                self.call.signed_in()?;
                let entrants =
                    PerSeat::new(self.entrant(bot).await?, self.opponent(opponent).await?);
                let mut lobby = arena.lobby();
                lobby.require_free(who)?;
                lobby.seat(&arena, Pairing { entrants, walls, rated: false });
            }
            FromClient::Move { game, turn, direction } => {
                let client = self.client.clone();
                arena.lobby().table_of(game)?.send(Command::Move { client, turn, direction });
            }
            FromClient::Resign { game } => {
                arena.lobby().table_of(game)?.send(Command::Resign(self.client.clone()));
            }
            FromClient::Watch { game } => self.watch(game).await?,
            FromClient::Unwatch => self.stop_watching(),
            FromClient::Challenge { bot, walls } => {
                self.call.signed_in()?;
                let entrant = self.entrant(bot).await?;
                arena.lobby().make_challenge(who, entrant, walls)?;
            }
            FromClient::ViewChallenge { challenge } => {
                arena.lobby().show_challenge(&self.client, &challenge)?;
            }
            FromClient::Accept { challenge, bot } => {
                let entrant = self.entrant(bot).await?;
                arena.lobby().accept(&arena, &challenge, who, entrant)?;
            }
            FromClient::Rematch { game } => {
                let bots = arena.lobby().bots_of_rematch(game);
                for bot in bots {
                    let bot = self.call.site.store.bot(bot).await?;
                    require(!bot.is_some_and(|bot| bot.paused), ErrorCode::BotPaused)?;
                }
                arena.lobby().ask_for_rematch(&arena, game, who)?;
            }
            FromClient::Ping => self.client.send(&FromServer::Pong),
        }
        Ok(())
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
            entrant.player.bot = Some(FieldedBot { id, title: bot.title, version: bot.version });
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
        let (who, may_read) = (self.client.who(), self.call.may_read());
        let recent_seat = {
            let lobby = self.call.site.arena.lobby();
            if let Ok(table) = lobby.table_of(game) {
                if !table.seats(who) {
                    may_read?;
                }
                // Sent under the lock, so that a table which is closing still gets it.
                table.send(Command::Join(self.client.clone()));
                self.watching = Some(table.clone()).filter(|table| !table.seats(who));
                return Ok(());
            }
            lobby.recent_seat(game, who)
        };

        // The game ended while the client was away, and it needs to hear how.
        let stored = self.call.game_unguarded(game).await;
        if stored.as_ref().is_ok_and(|stored| stored.record.reason == Some(Reason::Aborted)) {
            self.client.send(&FromServer::End(Box::new(GameEnd::plain(game, Outcome::ABORTED))));
            return Ok(());
        }
        if recent_seat.is_none() {
            may_read?;
        }
        let stored = stored?;
        let user = self.client.user();
        let seat = recent_seat
            .or(stored.players.seat_where(|player| user.is_some() && player.user == user));
        let outcome = Outcome {
            loser: stored.record.loser,
            reason: stored.record.reason.unwrap_or(Reason::Aborted),
        };
        let state =
            GameState::new(game, seat, stored.record, stored.players, stored.ratings.is_some());
        let end = GameEnd {
            ratings: stored.ratings,
            failures: stored.failures,
            ..GameEnd::plain(game, outcome)
        };
        self.client.send(&FromServer::Game(Box::new(state)));
        self.client.send(&FromServer::End(Box::new(end)));
        Ok(())
    }

    fn stop_watching(&mut self) {
        if let Some(table) = self.watching.take() {
            table.send(Command::Leave(self.client.clone()));
        }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.stop_watching();
        self.call.site.arena.lobby().disconnect(&self.client);
    }
}
