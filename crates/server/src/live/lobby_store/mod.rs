//! Keeps the lobby in the database, for a single server and a cluster alike.
//!
//! A command concerns a few people out of thousands. So a transaction loads only the entries that it
//! names and those that they refer to, applies it to that part, and writes back what has changed.

mod entry;
mod selection;

use std::collections::{BTreeMap, BTreeSet};

use kob_protocol::ErrorCode;
use kob_store::{LobbyRow, LobbyRows, Store};

use self::entry::{Entry, Keys, from_json, to_json};
pub use self::{entry::Label, selection::Selection};
use super::lobby::{Command, Effect, Lobby, Person, RecentGame, SeatedGame, Timestamp};
use crate::common::ServerResult;

#[derive(Clone)]
pub struct LobbyStore(pub Store);

impl LobbyStore {
    /// A part of the lobby, as it was at one moment.
    pub async fn read(&self, selection: Selection) -> ServerResult<Lobby> {
        load(&self.0.read_lobby().await?, selection).await
    }

    /// Gives the command's effects, and the part of the lobby that it concerned as that now is. The
    /// inner error is the lobby's refusal, and the outer one is a failure of the database.
    pub async fn apply(
        &self,
        command: Command,
        now: Timestamp,
    ) -> ServerResult<Result<(Vec<Effect>, Lobby), ErrorCode>> {
        let rows = self.0.edit_lobby().await?;
        let before = load(&rows, Selection::for_command(&command, now)).await?;
        let mut lobby = before.clone();
        let effects = match lobby.apply(command, now) {
            Ok(effects) => effects,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let mut changed = Vec::new();
        changed.extend(remove_and_list_changes(&rows, &before.people, &lobby.people).await?);
        changed.extend(remove_and_list_changes(&rows, &before.games, &lobby.games).await?);
        changed.extend(
            remove_and_list_changes(&rows, &before.recent_games, &lobby.recent_games).await?,
        );
        rows.put(changed).await?;
        rows.commit().await?;
        Ok(Ok((effects, lobby)))
    }
}

async fn load(rows: &LobbyRows, selection: Selection) -> ServerResult<Lobby> {
    let mut found = Vec::new();
    for label in &selection.labels {
        found.extend(rows.labelled(&label.text()).await?);
    }
    if selection.all_games {
        found.extend(rows.of_kind(SeatedGame::KIND).await?);
    }
    if let Some(now) = selection.expired_by {
        found.extend(rows.expired_by(now.as_micros()).await?);
    }

    let mut lobby = Lobby::default();
    let mut wanted = selection.keys;
    let mut asked = Keys::default();
    loop {
        for row in found.drain(..) {
            add::<Person>(&row, &mut lobby, &mut wanted, &mut asked.people)?;
            add::<SeatedGame>(&row, &mut lobby, &mut wanted, &mut asked.games)?;
            add::<RecentGame>(&row, &mut lobby, &mut wanted, &mut asked.recent_games)?;
        }
        found.extend(fetch::<Person>(rows, &wanted.people, &mut asked.people).await?);
        found.extend(fetch::<SeatedGame>(rows, &wanted.games, &mut asked.games).await?);
        found.extend(
            fetch::<RecentGame>(rows, &wanted.recent_games, &mut asked.recent_games).await?,
        );
        if found.is_empty() {
            return Ok(lobby);
        }
    }
}

/// Puts the row in the lobby, if it is of this kind.
fn add<E: Entry>(
    row: &LobbyRow,
    lobby: &mut Lobby,
    wanted: &mut Keys,
    asked: &mut BTreeSet<E::Key>,
) -> ServerResult<()> {
    if row.kind == E::KIND {
        let key = from_json(&row.key)?;
        let entry: E = from_json(&row.value)?;
        entry.add_references(wanted);
        asked.insert(key);
        E::all_in(lobby).insert(key, entry);
    }
    Ok(())
}

/// The wanted rows that have not been asked for yet.
async fn fetch<E: Entry>(
    rows: &LobbyRows,
    wanted: &BTreeSet<E::Key>,
    asked: &mut BTreeSet<E::Key>,
) -> ServerResult<Vec<LobbyRow>> {
    let keys = wanted.difference(asked).map(to_json).collect::<ServerResult<Vec<_>>>()?;
    asked.extend(wanted);
    Ok(rows.with_keys(E::KIND, &keys).await?)
}

/// Removes the entries that are gone, and gives the rows of those that are new or have changed.
async fn remove_and_list_changes<E: Entry>(
    rows: &LobbyRows,
    before: &BTreeMap<E::Key, E>,
    after: &BTreeMap<E::Key, E>,
) -> ServerResult<Vec<LobbyRow>> {
    let gone = before.keys().filter(|key| !after.contains_key(key));
    let gone = gone.map(to_json).collect::<ServerResult<Vec<_>>>()?;
    rows.remove(E::KIND, &gone).await?;
    let changed = after.iter().filter(|&(key, entry)| before.get(key) != Some(entry));
    changed.map(|(&key, entry)| entry.to_row(key)).collect()
}
