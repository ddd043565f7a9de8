use kob_rules::{Loser, PerSeat, Reason, Record};
use serde::{Deserialize, Serialize};

use crate::{BotId, BotKind, EntrantId, Failure, GameId, House, Opponent, Timestamp, UserId};

/// Who sits in a seat: a user, a user's bot, a house bot or, with none of these, a guest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub user: Option<UserId>,
    pub nickname: Option<String>,
    /// The user's rating when the game began or, on the ladder, the bot's.
    pub rating: Option<i32>,
    pub bot: Option<FieldedBot>,
    pub house: Option<House>,
}

impl Player {
    pub fn house(house: House) -> Self {
        Self { house: Some(house), ..Self::default() }
    }

    pub fn is_bot(&self) -> bool {
        self.bot.is_some() || self.house.is_some()
    }

    pub fn remote_bot(&self) -> Option<BotId> {
        self.bot.as_ref().filter(|bot| bot.kind == BotKind::Remote).map(|bot| bot.id)
    }

    pub fn as_opponent(&self) -> Option<Opponent> {
        match &self.bot {
            Some(bot) => Some(Opponent::Bot(bot.id)),
            None => self.house.map(Opponent::House),
        }
    }

    /// The name in a downloaded record.
    pub fn record_name(&self) -> Option<String> {
        match (&self.nickname, &self.bot) {
            (Some(owner), Some(bot)) => Some(format!("{owner} / {}", bot.title)),
            (Some(person), None) => Some(person.clone()),
            (None, _) => self.house.map(|house| house.to_string()),
        }
    }
}

/// One version of a bot, as a game or a list of choices names it. It has no code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldedBot {
    pub id: BotId,
    pub title: String,
    pub version: i32,
    /// Left out for Rhai, as it was before there were other kinds.
    #[serde(default, skip_serializing_if = "BotKind::is_rhai")]
    pub kind: BotKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatingChange {
    pub before: i32,
    pub after: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameKind {
    /// Played at a pace at which it could be watched.
    #[default]
    Live,
    Ladder,
    Tournament,
}

impl GameKind {
    pub const ALL: [Self; 3] = [Self::Live, Self::Ladder, Self::Tournament];
}

/// A finished game in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSummary {
    pub id: GameId,
    pub kind: GameKind,
    pub players: PerSeat<Player>,
    pub loser: Option<Loser>,
    pub reason: Reason,
    pub turns: u32,
    pub ratings: Option<PerSeat<RatingChange>>,
    pub played_at: Timestamp,
}

/// A KOB record, with what this server knows about the game besides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredGame {
    pub id: GameId,
    pub kind: GameKind,
    pub players: PerSeat<Player>,
    pub ratings: Option<PerSeat<RatingChange>>,
    pub played_at: Timestamp,
    /// Why a bot forfeited, for its owner only.
    pub failures: PerSeat<Option<Failure>>,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveGame {
    pub id: GameId,
    pub players: PerSeat<Player>,
    pub rated: bool,
}

/// Which games to list. Each part that is set must match.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    /// Any of them. A nickname may be that of several users.
    pub players: Vec<UserId>,
    pub bot: Option<Opponent>,
    /// Only the games that the player or the bot lost.
    pub lost: bool,
    pub kind: Option<GameKind>,
    /// Two entrants of a tournament.
    pub pairing: Option<(EntrantId, EntrantId)>,
}
