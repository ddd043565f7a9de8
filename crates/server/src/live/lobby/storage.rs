//! What the lobby holds, and what a coordinator must implement to keep it.

use std::hash::Hash;

use async_trait::async_trait;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    GameLocation, ListedGame, Participant, PlayerState, Timestamp, challenges::Challenge,
    rematches::Rematch,
};
use crate::{
    common::ServerResult,
    live::{activity::ActivityReport, matchmaker::QueueTicket},
};

/// A kind of value in the lobby. A cluster stores it as JSON in rows that outlast an upgrade, so
/// `KIND` and the serialised names must not change.
pub trait LobbyEntry: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    const KIND: &'static str;
    type Key: Clone + Eq + Hash + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// It is asked when the entry is written.
    fn expires_at(&self) -> Timestamp {
        Timestamp::NEVER
    }
}

/// Stores the entries of one kind. Reads leave out those that have expired by `now`.
#[async_trait]
pub trait EntryStorage<E: LobbyEntry> {
    async fn get(&self, key: &E::Key, now: Timestamp) -> ServerResult<Option<E>>;

    async fn all(&self, now: Timestamp) -> ServerResult<Vec<(E::Key, E)>>;

    async fn put(&mut self, key: &E::Key, entry: &E, expires_at: Timestamp) -> ServerResult<()>;

    async fn remove(&mut self, key: &E::Key) -> ServerResult<()>;
}

/// The whole lobby, opened for one transaction. A trait object cannot have generic methods, so
/// every kind of entry is listed here.
#[async_trait]
pub trait LobbyStorage:
    EntryStorage<PlayerState>
    + EntryStorage<QueueTicket>
    + EntryStorage<Participant>
    + EntryStorage<Challenge>
    + EntryStorage<Rematch>
    + EntryStorage<GameLocation>
    + EntryStorage<ListedGame>
    + EntryStorage<ActivityReport>
    + Send
    + Sync
{
    /// Frees the space of entries that reads already leave out.
    async fn remove_expired(&mut self, now: Timestamp) -> ServerResult<()>;

    async fn commit(self: Box<Self>) -> ServerResult<()>;
}

#[cfg(test)]
mod tests {
    use kob_protocol::Player;
    use kob_rules::WallCount;
    use serde_json::{Value, json};

    use super::*;

    fn assert_stored_as<E: LobbyEntry>(kind: &str, stored: Value) {
        let entry: E = serde_json::from_value(stored.clone()).unwrap();
        assert_eq!((E::KIND, json!(entry)), (kind, stored));
    }

    #[test]
    fn entries_keep_the_names_that_older_nodes_read() {
        let player = Player::default();
        let walls = WallCount::STANDARD;
        let who = json!({"user": 1});
        let side = json!({"who": who, "player": player, "code": "0"});
        let location = json!({"table": 2, "node": 3, "seats": {"a": who, "b": null}, "game": 4});
        let view = json!({"challenge": "c", "from": player, "walls": walls, "mine": true});
        let setup = json!({"entrants": {"a": side, "b": side}, "walls": walls, "rated": true});
        let game = json!({"id": 4, "players": {"a": player, "b": player}, "rated": true});

        for state in [
            json!({"Queued": {"since": 5, "asked_at": 6}}),
            json!({"Challenging": {"view": view, "until": 5, "is_taken": true}}),
            json!({"Accepted": {"challenge": "c", "until": 5}}),
            json!({"Seated": location}),
            json!({"Lost": 4}),
        ] {
            assert_stored_as::<PlayerState>("plan", state);
        }
        let challenge = json!({
            "id": "c", "sender": who, "entrant": side, "walls": walls, "until": 5, "taker": [who, side],
        });
        let rematch = json!({"pairing": setup, "asked": {"a": true, "b": false}, "until": 5});
        assert_stored_as::<Challenge>("challenge", challenge);
        assert_stored_as::<Rematch>("rematch", rematch);
        assert_stored_as::<ListedGame>("live", json!({"venue": location, "game": game}));
        assert_stored_as::<GameLocation>("venue", location);
        assert_stored_as::<QueueTicket>("ticket", json!({"rating": 1500, "since": 5}));
        assert_stored_as::<Participant>("entrant", side);
    }
}
