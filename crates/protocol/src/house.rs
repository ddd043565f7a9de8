use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The bots that come with the site, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum House {
    Random,
    Flood,
    Dfs,
    Strategist,
    King,
    Emperor,
}

#[derive(Debug, thiserror::Error)]
#[error("there is no such house bot; there are {}", House::ALL.map(House::name).join(", "))]
pub struct UnknownHouse;

impl House {
    pub const ALL: [Self; 6] =
        [Self::Random, Self::Flood, Self::Dfs, Self::Strategist, Self::King, Self::Emperor];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Flood => "flood",
            Self::Dfs => "dfs",
            Self::Strategist => "strategist",
            Self::King => "king",
            Self::Emperor => "emperor",
        }
    }
}

impl FromStr for House {
    type Err = UnknownHouse;

    fn from_str(name: &str) -> Result<Self, UnknownHouse> {
        let mut bots = Self::ALL.into_iter();
        bots.find(|bot| bot.name().eq_ignore_ascii_case(name)).ok_or(UnknownHouse)
    }
}

/// As the command line and the socket name it: `house:NAME`.
impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "house:{}", self.name())
    }
}
