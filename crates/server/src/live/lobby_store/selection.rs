//! Which part of the lobby to load. What those entries refer to comes with them.

use kob_protocol::GameId;

use super::entry::{Keys, Label};
use crate::{
    access::Who,
    live::lobby::{Command, GameKey, Timestamp},
};

#[derive(Default)]
pub struct Selection {
    pub(super) keys: Keys,
    pub(super) labels: Vec<Label>,
    pub(super) all_games: bool,
    pub(super) expired_by: Option<Timestamp>,
}

impl Selection {
    pub fn people(people: impl IntoIterator<Item = Who>) -> Self {
        let mut selection = Self::default();
        selection.keys.people.extend(people);
        selection
    }

    pub fn game(key: GameKey) -> Self {
        let mut selection = Self::default();
        selection.keys.games.insert(key);
        selection
    }

    pub fn labelled(label: Label) -> Self {
        Self::default().and_labelled(label)
    }

    pub fn all_games() -> Self {
        Self::default().and_all_games()
    }

    /// Everyone in a state that needs a socket.
    pub fn waits() -> Self {
        Self::labelled(Label::Queued).and_labelled(Label::RematchOffer)
    }

    pub fn expired_by(now: Timestamp) -> Self {
        Self { expired_by: Some(now), ..Self::default() }
    }

    pub fn and_labelled(mut self, label: Label) -> Self {
        self.labels.push(label);
        self
    }

    pub fn and_all_games(self) -> Self {
        Self { all_games: true, ..self }
    }

    pub fn and_recent_game(mut self, game: GameId) -> Self {
        self.keys.recent_games.insert(game);
        self
    }

    pub(super) fn for_command(command: &Command, now: Timestamp) -> Self {
        match command {
            Command::Queue { who, .. }
            | Command::PlayBot { who, .. }
            | Command::OfferLink { who, .. }
            | Command::Cancel { who }
            | Command::Dismiss { who, .. }
            | Command::SendAway { who, .. }
            | Command::Disconnected { who, .. }
            | Command::Connected { who }
            | Command::Told { who } => Self::people([*who]),
            Command::AcceptLink { who, id, .. } => {
                Self::people([*who]).and_labelled(Label::Link(id.clone()))
            }
            Command::Rematch { who, game, .. } => Self::people([*who]).and_recent_game(*game),
            Command::Pair { pair, .. } => Self::people(*pair),
            Command::Waits { hosting, .. }
            | Command::Started { hosting, .. }
            | Command::CallOff { hosting, .. }
            | Command::Ended { hosting, .. }
            | Command::Release { hosting }
            | Command::Adopt { hosting, .. } => Self::game(hosting.key),
            Command::Tick => Self::expired_by(now),
        }
    }
}
