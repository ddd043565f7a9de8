//! What the lobby holds. It is stored as JSON and outlasts an upgrade, so the serialised names must
//! not change. `lobby_store` has a test of that.

use std::collections::BTreeMap;

use kob_protocol::{BotId, ChallengeId, GameId, LiveGame, Opponent, Player, RematchState};
use kob_rules::{PerSeat, Seat, WallCount};
use kob_store::NodeId;
use serde::{Deserialize, Serialize};

use super::Timestamp;
use crate::access::Who;

/// The whole lobby, or a part of it that has all the entries that its own refer to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lobby {
    /// Someone who is idle has no entry.
    pub people: BTreeMap<Who, Person>,
    pub games: BTreeMap<GameKey, SeatedGame>,
    pub recent_games: BTreeMap<GameId, RecentGame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub state: PlayerState,
    /// Set while they have no socket, in a state that needs one. The wait ends then.
    pub away_until: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerState {
    Queued(QueueTicket),
    OfferingLink(Link),
    /// Waiting for a game to start, or playing it, as its [`GamePhase`] says.
    Seated(GameKey),
    /// It may include an offer of a rematch, from them or to them.
    AtResult(LastResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueTicket {
    pub bot: Option<BotId>,
    pub rating: i32,
    pub since: Timestamp,
    /// A page keeps its place through a reload. A program's goes with its last socket.
    pub outlasts_socket: bool,
}

/// A challenge link. It outlasts its sender's connection, because people switch apps to send it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub id: ChallengeId,
    /// The sender, and the bot that is to play for them.
    pub from: Player,
    pub walls: WallCount,
    pub until: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastResult {
    pub game: GameId,
    pub seat: Seat,
    /// `None` after a game against a bot that nobody brought.
    pub opponent: Option<Who>,
    pub challenge: Option<ChallengeId>,
    pub ended_at: Timestamp,
    pub is_aborted: bool,
    /// The game was aborted, and no socket of theirs has heard that yet.
    pub is_untold: bool,
    /// Unless it is closed, the opponent is at the same result, with the matching state.
    pub rematch: RematchState,
}

/// Names a game from the moment that it is agreed. It gets a [`GameId`] only when it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameKey(pub i64);

/// One node's time as a game's host. Whatever it does in the game carries this, and is refused once
/// the game has a later host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hosting {
    pub key: GameKey,
    pub epoch: u32,
}

/// A game, from when it is agreed until its result is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatedGame {
    pub setup: GameSetup,
    pub origin: Origin,
    pub phase: GamePhase,
    /// `None` once a node that is stopping has let go of it.
    pub host: Option<NodeId>,
    pub epoch: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GamePhase {
    /// The cause is `None` until the game has had to wait for more than a moment.
    Waiting(Option<Wait>),
    Playing(Box<LiveGame>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wait {
    Runner,
    /// For those who steer by hand, and are not looking.
    People(PerSeat<bool>),
}

/// How a game was agreed. If it is called off, those who stay go back to that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Queue(PerSeat<QueueTicket>),
    Link { sender: Who, link: Link },
    Rematch,
    AgainstBot,
}

/// Who is to play, and on what terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSetup {
    pub sides: PerSeat<Side>,
    pub walls: WallCount,
    pub rated: bool,
    /// The link that led to this game, or to the one of which it is a rematch.
    pub challenge: Option<ChallengeId>,
}

/// It names a bot and holds no code, so a game gets the version that is current when it starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// By hand, or with a bot of their own.
    Person { who: Who, bot: Option<BotId> },
    /// A bot that someone chose as their opponent. Its owner is not in the game.
    Bot(Opponent),
}

/// A game that has just ended, and may be played again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecentGame {
    pub setup: GameSetup,
    pub until: Timestamp,
}

impl Lobby {
    /// `None` for a person who is idle.
    pub fn state(&self, who: Who) -> Option<&PlayerState> {
        Some(&self.people.get(&who)?.state)
    }

    pub fn last_result(&self, who: Who) -> Option<&LastResult> {
        match self.state(who)? {
            PlayerState::AtResult(result) => Some(result),
            _ => None,
        }
    }

    /// A link and its sender, until its game starts.
    pub fn link(&self, id: &ChallengeId) -> Option<(Who, &Link)> {
        let offered = self.people.iter().filter_map(|(&who, person)| match &person.state {
            PlayerState::OfferingLink(link) => Some((who, link)),
            _ => None,
        });
        let accepted = self.games.values().filter_map(SeatedGame::unused_link);
        offered.chain(accepted).find(|(_, link)| link.id == *id)
    }

    /// Those who can be paired now.
    pub fn queue(&self) -> impl Iterator<Item = (Who, QueueTicket)> {
        self.people.iter().filter_map(|(&who, person)| match person.state {
            PlayerState::Queued(ticket) if person.away_until.is_none() => Some((who, ticket)),
            _ => None,
        })
    }
}

impl PlayerState {
    /// Whether it cannot go on for long without a socket, because others would wait in vain.
    pub fn needs_a_socket(&self) -> bool {
        match self {
            Self::Queued(_) => true,
            Self::AtResult(result) => result.has_an_offer(),
            Self::OfferingLink(_) | Self::Seated(_) => false,
        }
    }
}

impl LastResult {
    pub fn has_an_offer(&self) -> bool {
        matches!(self.rematch, RematchState::Offering | RematchState::Offered)
    }
}

impl Link {
    pub fn bot(&self) -> Option<BotId> {
        self.from.bot.as_ref().map(|bot| bot.id)
    }
}

impl SeatedGame {
    /// `None` until it has started.
    pub fn live_game(&self) -> Option<&LiveGame> {
        match &self.phase {
            GamePhase::Playing(game) => Some(game),
            GamePhase::Waiting(_) => None,
        }
    }

    pub fn id(&self) -> Option<GameId> {
        Some(self.live_game()?.id)
    }

    /// The link that was accepted and its sender, if the game has not started.
    pub fn unused_link(&self) -> Option<(Who, &Link)> {
        match &self.origin {
            Origin::Link { sender, link } if self.id().is_none() => Some((*sender, link)),
            _ => None,
        }
    }
}

impl GameSetup {
    pub fn people(&self) -> impl Iterator<Item = Who> + use<> {
        [self.sides.a.who(), self.sides.b.who()].into_iter().flatten()
    }

    /// The bot in each seat, whoever brought it.
    pub fn bots(&self) -> PerSeat<Option<Opponent>> {
        self.sides.map(|side| match side {
            Side::Person { bot, .. } => bot.map(Opponent::Bot),
            Side::Bot(opponent) => Some(opponent),
        })
    }

    pub fn seat_of(&self, who: Who) -> Option<Seat> {
        self.sides.seat_where(|side| side.who() == Some(who))
    }
}

impl Side {
    pub fn who(self) -> Option<Who> {
        match self {
            Self::Person { who, .. } => Some(who),
            Self::Bot(_) => None,
        }
    }

    pub fn is_by_hand(self) -> bool {
        matches!(self, Self::Person { bot: None, .. })
    }
}
