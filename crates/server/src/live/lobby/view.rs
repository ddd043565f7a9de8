//! The lobby as one person's sockets need to know it.

use kob_protocol::{BotId, ChallengeView, LobbyState, Opponent, WaitingOn};
use kob_rules::Seat;

use super::{GameKey, GamePhase, Link, Lobby, Person, PlayerState, SeatedGame, Wait};
use crate::access::Who;

/// The default is that of someone who is idle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PersonView {
    pub person: Option<Person>,
    /// The game in which they are seated.
    pub game: Option<SeatedGame>,
}

impl Lobby {
    pub fn view(&self, who: Who) -> PersonView {
        let game = match self.state(who) {
            Some(PlayerState::Seated(key)) => self.games.get(key).cloned(),
            _ => None,
        };
        PersonView { person: self.people.get(&who).cloned(), game }
    }
}

impl PersonView {
    pub fn state(&self) -> Option<&PlayerState> {
        Some(&self.person.as_ref()?.state)
    }

    pub fn seated_in(&self) -> Option<(GameKey, &SeatedGame)> {
        let PlayerState::Seated(key) = self.state()? else { return None };
        Some((*key, self.game.as_ref()?))
    }

    /// Whether the bot is to play in the game that they are waiting for or playing.
    pub fn counts_on(&self, bot: BotId) -> bool {
        match self.state() {
            Some(PlayerState::Queued(ticket)) => ticket.bot == Some(bot),
            Some(PlayerState::OfferingLink(link)) => link.bot() == Some(bot),
            _ => self.game.as_ref().is_some_and(|game| {
                game.setup.bots().seat_where(|&seated| seated == Some(Opponent::Bot(bot))).is_some()
            }),
        }
    }

    /// The lobby takes them to have no socket.
    pub fn is_away(&self) -> bool {
        self.person.as_ref().is_some_and(|person| person.away_until.is_some())
    }

    pub fn needs_a_socket(&self) -> bool {
        self.state().is_some_and(PlayerState::needs_a_socket)
    }

    /// What the `state` message says. `who` is the person whose view this is.
    pub fn lobby_state(&self, who: Who) -> LobbyState {
        match self.state() {
            None => LobbyState::Idle,
            Some(PlayerState::Queued(ticket)) => LobbyState::Queued { bot: ticket.bot },
            Some(PlayerState::OfferingLink(link)) => LobbyState::OfferingLink {
                challenge: link.id.clone(),
                bot: link.bot(),
                walls: link.walls,
            },
            Some(PlayerState::Seated(_)) => {
                self.game.as_ref().map(|game| game.lobby_state(who)).unwrap_or_default()
            }
            Some(PlayerState::AtResult(result)) => LobbyState::AtResult {
                game: result.game,
                aborted: result.is_aborted,
                rematch: result.rematch,
                challenge: result.challenge.clone(),
            },
        }
    }
}

impl Link {
    /// `mine` says whether it is for the link's sender.
    pub fn view(&self, mine: bool) -> ChallengeView {
        ChallengeView {
            challenge: self.id.clone(),
            from: self.from.clone(),
            walls: self.walls,
            mine,
        }
    }
}

impl SeatedGame {
    fn lobby_state(&self, who: Who) -> LobbyState {
        let challenge = self.setup.challenge.clone();
        match &self.phase {
            GamePhase::Playing(game) => LobbyState::Playing { game: game.id, challenge },
            GamePhase::Waiting(wait) => {
                let on = wait
                    .zip(self.setup.seat_of(who))
                    .map(|(wait, seat)| self.waiting_on(wait, seat));
                LobbyState::Waiting { on, challenge }
            }
        }
    }

    /// What the person in a seat is told that the game waits for.
    pub fn waiting_on(&self, wait: Wait, seat: Seat) -> WaitingOn {
        let Wait::People(is_absent) = wait else { return WaitingOn::Runner };
        // Whoever has accepted a link is not called back while its sender is still away.
        let opponent = self.setup.sides[seat.other()].who();
        let is_sender_away = is_absent[seat.other()]
            && self.unused_link().is_some_and(|(sender, _)| Some(sender) == opponent);
        if is_absent[seat] && !is_sender_away { WaitingOn::You } else { WaitingOn::Opponent }
    }
}
