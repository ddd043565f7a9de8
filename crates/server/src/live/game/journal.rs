//! Stores each game's latest turn. Whatever arrives while one batch is being written goes into the
//! next, so a thousand games cost few more commits than one.

use std::collections::HashSet;

use kob_protocol::{ErrorCode, Failure};
use kob_rules::{Match, PerSeat};
use kob_store::{Progress, ProgressStore};
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

use crate::{
    common::{ServerResult, internal},
    live::lobby::{GameKey, Hosting},
};

const MAX_BATCH: usize = 500;

/// All that a game's next host needs, besides the lobby's entry. It outlasts an upgrade, so the
/// serialised names must not change.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    /// With the seed and the bots' memory.
    pub game: Match,
    /// Why each bot forfeited, if it did.
    pub failures: PerSeat<Option<Failure>>,
}

/// What a host finds when it asks for the right to write a game.
pub enum Claim {
    /// The checkpoint is `None` before the first has been saved, and if it cannot be read.
    Granted(Option<Box<Checkpoint>>),
    Superseded,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    Yes,
    /// The game has a later host, and nothing was written.
    Superseded,
}

type Write = (Progress, oneshot::Sender<Option<Saved>>);

pub struct Journal {
    store: ProgressStore,
    writes: mpsc::UnboundedSender<Write>,
}

impl Journal {
    pub fn start(store: ProgressStore) -> Self {
        // Each game waits for its write, so there are never more of them than games.
        let (writes, to_write) = mpsc::unbounded_channel();
        tokio::spawn(write_batches(store.clone(), to_write));
        Self { store, writes }
    }

    /// From now on, no earlier host can save the game.
    pub async fn claim(&self, hosting: Hosting) -> ServerResult<Claim> {
        Ok(match self.store.claim(hosting.key.0, hosting.epoch).await? {
            Some(text) => Claim::Granted(serde_json::from_str(&text).ok()),
            None => Claim::Superseded,
        })
    }

    pub async fn save(&self, hosting: Hosting, checkpoint: &Checkpoint) -> ServerResult<Saved> {
        let checkpoint = serde_json::to_string(checkpoint).map_err(internal)?;
        let progress = Progress { game_key: hosting.key.0, epoch: hosting.epoch, checkpoint };
        let (reply, saved) = oneshot::channel();
        _ = self.writes.send((progress, reply));
        Ok(saved.await.ok().flatten().ok_or(ErrorCode::DatabaseUnavailable)?)
    }

    pub async fn games(&self) -> ServerResult<Vec<GameKey>> {
        Ok(self.store.game_keys().await?.into_iter().map(GameKey).collect())
    }

    pub async fn forget(&self, game: GameKey) -> ServerResult<()> {
        Ok(self.store.remove(game.0).await?)
    }
}

async fn write_batches(store: ProgressStore, mut to_write: mpsc::UnboundedReceiver<Write>) {
    let mut batch = Vec::new();
    while to_write.recv_many(&mut batch, MAX_BATCH).await > 0 {
        let keys: Vec<_> = batch.iter().map(|(progress, _)| progress.game_key).collect();
        let (rows, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
        // If this fails, the store has logged why.
        let written: Option<HashSet<i64>> = store.save(rows).await.ok();
        for (key, reply) in keys.into_iter().zip(replies) {
            let outcome = |written: &HashSet<_>| match written.contains(&key) {
                true => Saved::Yes,
                false => Saved::Superseded,
            };
            _ = reply.send(written.as_ref().map(outcome));
        }
    }
}

#[cfg(test)]
mod tests {
    use kob_rules::{Direction, Seat};
    use serde_json::json;

    use super::*;

    /// An upgrade may come in the middle of a game.
    #[test]
    fn a_checkpoint_in_the_form_in_which_it_was_stored_goes_on() {
        let border = "1".repeat(14);
        let map = format!("{border}{}{border}", format!("1{}1", "0".repeat(12)).repeat(11));
        let record = json!({
            "map": map, "a_sx": 11, "a_sy": 1, "b_sx": 1, "b_sy": 12, "a_steps": "0", "b_steps": "2",
            "seed": 7, "budget": 1_000_000,
        });
        let nothing = json!({"a": null, "b": null});
        let game =
            json!({"record": record, "memories": {"a": "kept", "b": null}, "choices": nothing});
        let stored = json!({"game": game, "failures": nothing});

        let Checkpoint { mut game, .. } = serde_json::from_value(stored).unwrap();
        let request = game.request(Seat::A).unwrap();
        assert_eq!((request.memory.0.as_deref(), json!(request.seed)), (Some("kept"), json!(7)));
        game.choose(Seat::A, Ok(Direction::Up));
        game.choose(Seat::B, Ok(Direction::Down));
        game.play_turn();
        assert_eq!((game.turn(), game.outcome()), (3, None));
    }
}
