//! How each kind of entry is written as a row, and which other entries it refers to.

use std::collections::{BTreeMap, BTreeSet};

use kob_protocol::{ChallengeId, GameId, RematchState};
use kob_store::LobbyRow;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    access::Who,
    common::{ServerResult, internal},
    live::lobby::{GameKey, Lobby, Person, PlayerState, RecentGame, SeatedGame, Timestamp},
};

/// Finds entries by something other than their keys.
#[derive(Clone)]
pub enum Label {
    Queued,
    /// Those who have made or received an offer of a rematch.
    RematchOffer,
    Link(ChallengeId),
    LiveGame(GameId),
}

impl Label {
    pub fn text(&self) -> String {
        match self {
            Self::Queued => "queued".to_owned(),
            Self::RematchOffer => "rematch offer".to_owned(),
            Self::Link(ChallengeId(id)) => format!("link {id}"),
            Self::LiveGame(id) => format!("game {id}"),
        }
    }
}

/// The keys of some entries of each kind.
#[derive(Default)]
pub struct Keys {
    pub people: BTreeSet<Who>,
    pub games: BTreeSet<GameKey>,
    pub recent_games: BTreeSet<GameId>,
}

pub trait Entry: PartialEq + Serialize + DeserializeOwned {
    const KIND: &'static str;
    type Key: Copy + Ord + Serialize + DeserializeOwned;

    fn all_in(lobby: &mut Lobby) -> &mut BTreeMap<Self::Key, Self>;

    fn expiry(&self) -> Timestamp;

    fn label(&self) -> Option<Label>;

    /// Adds the entries that a change to this one may have to change too.
    fn add_references(&self, keys: &mut Keys);

    fn to_row(&self, key: Self::Key) -> ServerResult<LobbyRow> {
        Ok(LobbyRow {
            kind: Self::KIND.to_owned(),
            key: to_json(&key)?,
            value: to_json(self)?,
            expires_at: self.expiry().as_micros(),
            label: self.label().map(|label| label.text()),
        })
    }
}

impl Entry for Person {
    const KIND: &'static str = "person";
    type Key = Who;

    fn all_in(lobby: &mut Lobby) -> &mut BTreeMap<Who, Self> {
        &mut lobby.people
    }

    fn expiry(&self) -> Timestamp {
        self.expires_at()
    }

    fn label(&self) -> Option<Label> {
        match &self.state {
            PlayerState::Queued(_) => Some(Label::Queued),
            PlayerState::OfferingLink(link) => Some(Label::Link(link.id.clone())),
            PlayerState::AtResult(result) if result.has_an_offer() => Some(Label::RematchOffer),
            PlayerState::AtResult(_) | PlayerState::Seated(_) => None,
        }
    }

    fn add_references(&self, keys: &mut Keys) {
        match &self.state {
            PlayerState::Seated(key) => _ = keys.games.insert(*key),
            PlayerState::AtResult(result) if result.rematch != RematchState::Closed => {
                keys.people.extend(result.opponent);
            }
            _ => {}
        }
    }
}

impl Entry for SeatedGame {
    const KIND: &'static str = "game";
    type Key = GameKey;

    fn all_in(lobby: &mut Lobby) -> &mut BTreeMap<GameKey, Self> {
        &mut lobby.games
    }

    fn expiry(&self) -> Timestamp {
        self.expires_at()
    }

    fn label(&self) -> Option<Label> {
        let link = self.unused_link().map(|(_, link)| Label::Link(link.id.clone()));
        link.or(self.id().map(Label::LiveGame))
    }

    fn add_references(&self, keys: &mut Keys) {
        keys.people.extend(self.setup.people());
    }
}

impl Entry for RecentGame {
    const KIND: &'static str = "recent game";
    type Key = GameId;

    fn all_in(lobby: &mut Lobby) -> &mut BTreeMap<GameId, Self> {
        &mut lobby.recent_games
    }

    fn expiry(&self) -> Timestamp {
        self.until
    }

    fn label(&self) -> Option<Label> {
        None
    }

    fn add_references(&self, _: &mut Keys) {}
}

pub fn to_json(value: &impl Serialize) -> ServerResult<String> {
    serde_json::to_string(value).map_err(internal)
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> ServerResult<T> {
    serde_json::from_str(json).map_err(internal)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn assert_stored_as<E: Entry>(kind: &str, stored: &Value) {
        let entry: E = serde_json::from_value(stored.clone()).unwrap();
        assert_eq!((E::KIND, &json!(entry)), (kind, stored));
    }

    /// An upgrade may come in the middle of any of these. To change one, add a migration.
    #[test]
    fn entries_keep_the_form_in_which_they_were_stored() {
        let who = json!({"user": 1});
        let bot = json!({"id": 2, "title": "Bot", "version": 3});
        let player =
            json!({"user": 1, "nickname": "one", "rating": 1500, "bot": bot, "house": null});
        let ticket = json!({"bot": 2, "rating": 1500, "since": 5, "outlasts_socket": true});
        let link = json!({"id": "c", "from": player, "walls": 20, "until": 5});
        let result = json!({
            "game": 4, "seat": "A", "opponent": {"guest": 9}, "challenge": "c", "ended_at": 5,
            "is_aborted": false, "is_untold": false, "rematch": "offering",
        });
        for state in [
            json!({"queued": ticket}),
            json!({"offering_link": link}),
            json!({"seated": 7}),
            json!({"at_result": result}),
        ] {
            assert_stored_as::<Person>("person", &json!({"state": state, "away_until": 6}));
        }

        let sides = json!({"a": {"person": {"who": who, "bot": 2}}, "b": {"bot": "house:king"}});
        let setup = json!({"sides": sides, "walls": 20, "rated": false, "challenge": "c"});
        let playing = json!({"id": 4, "players": {"a": player, "b": player}, "rated": false});
        for (origin, phase) in [
            (json!({"queue": {"a": ticket, "b": ticket}}), json!({"waiting": null})),
            (json!({"link": {"sender": who, "link": link}}), json!({"waiting": "runner"})),
            (json!("rematch"), json!({"waiting": {"people": {"a": true, "b": false}}})),
            (json!("against_bot"), json!({"playing": playing})),
        ] {
            let game =
                json!({"setup": setup, "origin": origin, "phase": phase, "host": 8, "epoch": 1});
            assert_stored_as::<SeatedGame>("game", &game);
        }
        assert_stored_as::<RecentGame>("recent game", &json!({"setup": setup, "until": 5}));
    }
}
