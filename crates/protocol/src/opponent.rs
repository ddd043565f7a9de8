use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{BotId, House};

/// A bot to play against: its id, or `"house:NAME"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "OpponentJson", into = "OpponentJson")]
pub enum Opponent {
    Bot(BotId),
    House(House),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "an opponent is a bot's id or \"house:NAME\"")]
enum OpponentJson {
    Id(BotId),
    Name(String),
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bot(id) => id.fmt(f),
            Self::House(house) => house.fmt(f),
        }
    }
}

impl FromStr for Opponent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.strip_prefix("house:"), text.parse()) {
            (Some(name), _) => name.parse().map(Self::House).map_err(|error| error.to_string()),
            (None, Ok(id)) => Ok(Self::Bot(id)),
            (None, Err(_)) => Err("an opponent is a bot's id or \"house:NAME\"".to_owned()),
        }
    }
}

impl TryFrom<OpponentJson> for Opponent {
    type Error = String;

    fn try_from(json: OpponentJson) -> Result<Self, String> {
        match json {
            OpponentJson::Id(id) => Ok(Self::Bot(id)),
            OpponentJson::Name(name) => name.parse(),
        }
    }
}

impl From<Opponent> for OpponentJson {
    fn from(opponent: Opponent) -> Self {
        match opponent {
            Opponent::Bot(id) => Self::Id(id),
            Opponent::House(house) => Self::Name(house.to_string()),
        }
    }
}
