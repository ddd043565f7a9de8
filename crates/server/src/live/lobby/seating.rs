//! The lobby's record of each game, from when it is agreed until its players are free again.

use kob_protocol::{GameId, LiveGame, Player};
use kob_rules::{PerSeat, Seat, WallCount};
use kob_store::NodeId;
use serde::{Deserialize, Serialize};

use super::{LobbyEntry, LobbyTransaction, Participant, PlayerState};
use crate::{
    access::Who,
    common::{ServerResult, random_bits},
};

/// Who is to play, and on what terms.
#[derive(Clone, Serialize, Deserialize)]
pub struct GameSetup {
    #[serde(rename = "entrants")]
    pub participants: PerSeat<Participant>,
    pub walls: WallCount,
    pub rated: bool,
}

impl GameSetup {
    /// An unrated game.
    pub fn in_random_seats(first: Participant, second: Participant, walls: WallCount) -> Self {
        let seat = Seat::BOTH[random_bits().unwrap_or_default() as usize % 2];
        Self { participants: PerSeat::seen_from(seat, first, second), walls, rated: false }
    }

    pub fn players(&self) -> PerSeat<&Player> {
        self.participants.as_ref().map(|participant| &participant.player)
    }

    pub fn seat_of(&self, who: Who) -> Option<Seat> {
        self.participants.seat_where(|participant| participant.who == Some(who))
    }
}

/// Names a game from the moment that it is agreed. It gets a [`GameId`] only when it starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameTaskId(u64);

/// Which task on which node plays a game, and who plays in it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct GameLocation {
    #[serde(rename = "table")]
    pub task: GameTaskId,
    pub node: NodeId,
    seats: PerSeat<Option<Who>>,
    /// `None` until the game starts. The copy in a [`PlayerState`] is older, and never has it.
    pub game: Option<GameId>,
}

impl LobbyEntry for GameLocation {
    const KIND: &'static str = "venue";
    type Key = GameTaskId;
}

impl GameLocation {
    pub fn with_game(self, game: GameId) -> Self {
        Self { game: Some(game), ..self }
    }

    pub fn people(self) -> impl Iterator<Item = Who> {
        [self.seats.a, self.seats.b].into_iter().flatten()
    }

    pub fn has_player(self, who: Who) -> bool {
        self.people().any(|person| person == who)
    }
}

/// A game that has started, as the list of live games shows it.
#[derive(Clone, Serialize, Deserialize)]
pub struct ListedGame {
    #[serde(rename = "venue")]
    pub location: GameLocation,
    pub game: LiveGame,
}

impl LobbyEntry for ListedGame {
    const KIND: &'static str = "live";
    type Key = GameId;
}

impl LobbyTransaction<'_> {
    /// On commit, the game's task starts on this node. The caller has checked that its people are free.
    pub async fn seat(&mut self, setup: GameSetup) -> ServerResult<()> {
        let location = GameLocation {
            task: GameTaskId(random_bits()?),
            node: self.live.node(),
            seats: setup.participants.as_ref().map(|participant| participant.who),
            game: None,
        };
        for who in location.people() {
            self.stop_waiting(who).await?;
            self.set_state(who, Some(PlayerState::Seated(location))).await?;
        }
        self.entries.put(&location.task, &location).await?;
        self.game_to_spawn = Some((location, setup));
        Ok(())
    }

    pub async fn list_game(&mut self, location: GameLocation, game: LiveGame) -> ServerResult<()> {
        let id = game.id;
        // The location is gone if the other nodes have taken this one for dead.
        if self.entries.get::<GameLocation>(&location.task).await?.is_some() {
            let location = location.with_game(id);
            self.entries.put(&location.task, &location).await?;
            self.entries.put(&id, &ListedGame { location, game }).await?;
        }
        Ok(())
    }

    /// Removes a game, and puts its people in the state `next`. If it has been removed already they
    /// are left alone, since they may be in another game by now.
    pub async fn unseat(
        &mut self,
        task: GameTaskId,
        next: Option<PlayerState>,
    ) -> ServerResult<()> {
        let Some(location) = self.entries.get::<GameLocation>(&task).await? else { return Ok(()) };
        self.entries.remove::<GameLocation>(&task).await?;
        if let Some(game) = location.game {
            self.entries.remove::<ListedGame>(&game).await?;
        }
        for who in location.people() {
            self.set_state(who, next.clone()).await?;
        }
        Ok(())
    }
}
