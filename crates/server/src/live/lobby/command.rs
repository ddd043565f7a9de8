//! All that can happen to the lobby, and all that it can ask for in return.

use kob_protocol::{BotId, ChallengeId, ErrorCode, GameId, LiveGame, Opponent};
use kob_rules::{Seat, WallCount};
use kob_store::NodeId;

use super::{GameKey, Hosting, Link, Lobby, QueueTicket, Timestamp, Wait, transition::Transition};
use crate::access::Who;

#[derive(Clone, Debug)]
pub enum Command {
    // What a person asks for.
    /// Asking again changes the bot, and keeps the place.
    Queue {
        who: Who,
        ticket: QueueTicket,
    },
    PlayBot {
        who: Who,
        bot: Option<BotId>,
        opponent: Opponent,
        walls: WallCount,
        new: NewGame,
    },
    OfferLink {
        who: Who,
        link: Link,
    },
    AcceptLink {
        who: Who,
        bot: Option<BotId>,
        id: ChallengeId,
        new: NewGame,
    },
    /// Offers a rematch, or accepts one.
    Rematch {
        who: Who,
        game: GameId,
        new: NewGame,
    },
    /// Gives up whatever they are waiting for. A game that has started is not affected.
    Cancel {
        who: Who,
    },
    Dismiss {
        who: Who,
        game: GameId,
    },

    // What happens to a person.
    /// As `Cancel`, but it was not their choice, and they are told the cause.
    SendAway {
        who: Who,
        cause: ErrorCode,
    },
    /// Their last socket has closed. A wait that needs one ends at `until`.
    Disconnected {
        who: Who,
        until: Timestamp,
    },
    Connected {
        who: Who,
    },
    /// A socket of theirs has heard that their game was aborted.
    Told {
        who: Who,
    },
    /// Seats two people from the queue, if both are still in it.
    Pair {
        pair: [Who; 2],
        new: NewGame,
    },

    // What a game's host reports.
    Waits {
        hosting: Hosting,
        wait: Wait,
    },
    Started {
        hosting: Hosting,
        game: LiveGame,
    },
    /// The game is not to start, because of the `leavers`. They are told the cause.
    CallOff {
        hosting: Hosting,
        leavers: Vec<Who>,
        cause: ErrorCode,
    },
    Ended {
        hosting: Hosting,
        is_aborted: bool,
    },
    /// The host is stopping, and leaves the game to the next.
    Release {
        hosting: Hosting,
    },
    /// `node` takes over from a host that is gone.
    Adopt {
        hosting: Hosting,
        node: NodeId,
    },

    /// Ends whatever has run out of time.
    Tick,
}

/// What a command needs if it comes to a game. The lobby has no randomness of its own.
#[derive(Clone, Copy, Debug)]
pub struct NewGame {
    pub key: GameKey,
    pub host: NodeId,
    /// The seat of the first of two people who meet.
    pub first_seat: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// The person's view has changed, and their sockets must hear of it.
    Show(Who),
    /// What they were waiting for will not come. They are told after they have heard their new state.
    Refuse(Who, ErrorCode),
    /// The node that gave the command must run the game.
    Host(GameKey),
    /// The game has been called off.
    Stop(GameKey),
}

impl Lobby {
    /// A command that is refused changes nothing. One that is out of date, from a game's former
    /// host, is refused with `GameNotLive`.
    pub fn apply(&mut self, command: Command, now: Timestamp) -> Result<Vec<Effect>, ErrorCode> {
        let mut transition = Transition { lobby: self.clone(), now, effects: Vec::new() };
        transition.run(command)?;
        let Transition { lobby: next, mut effects, .. } = transition;
        let newcomers = next.people.keys().filter(|who| !self.people.contains_key(who));
        let everyone = self.people.keys().chain(newcomers);
        let changed = everyone.filter(|&&who| self.view(who) != next.view(who));
        effects.extend(changed.map(|&who| Effect::Show(who)));
        *self = next;
        Ok(effects)
    }
}

impl Transition {
    fn run(&mut self, command: Command) -> Result<(), ErrorCode> {
        match command {
            Command::Queue { who, ticket } => self.queue(who, ticket)?,
            Command::PlayBot { who, bot, opponent, walls, new } => {
                self.play_bot(who, bot, opponent, walls, new)?;
            }
            Command::OfferLink { who, link } => self.offer_link(who, link)?,
            Command::AcceptLink { who, bot, id, new } => self.accept_link(who, bot, &id, new)?,
            Command::Rematch { who, game, new } => self.ask_for_rematch(who, game, new)?,
            Command::Cancel { who } => _ = self.stop_waiting(who),
            Command::Dismiss { who, game } => self.dismiss(who, game),
            Command::SendAway { who, cause } => {
                if self.stop_waiting(who) {
                    self.refuse(who, cause);
                }
            }
            Command::Disconnected { who, until } => self.mark_away(who, until),
            Command::Connected { who } => self.mark_present(who),
            Command::Told { who } => self.mark_told(who),
            Command::Pair { pair, new } => self.pair(pair, new),
            Command::Waits { hosting, wait } => self.note_wait(hosting, wait)?,
            Command::Started { hosting, game } => self.start(hosting, game)?,
            Command::CallOff { hosting, leavers, cause } => {
                self.call_off_for(hosting, &leavers, cause)?;
            }
            Command::Ended { hosting, is_aborted } => self.end(hosting, is_aborted)?,
            Command::Release { hosting } => self.change_host(hosting, None)?,
            Command::Adopt { hosting, node } => self.change_host(hosting, Some(node))?,
            Command::Tick => self.expire(),
        }
        Ok(())
    }
}
