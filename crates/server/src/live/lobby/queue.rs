//! The matchmaking queue.

use kob_protocol::ErrorCode;
use kob_rules::{PerSeat, WallCount};

use super::{GameSetup, NewGame, Origin, PlayerState, QueueTicket, Side, transition::Transition};
use crate::access::Who;

impl Transition {
    pub fn queue(&mut self, who: Who, mut ticket: QueueTicket) -> Result<(), ErrorCode> {
        self.require_free(who)?;
        if let Some(PlayerState::Queued(earlier)) = self.lobby.state(who) {
            ticket.since = earlier.since;
        }
        self.enter(who, PlayerState::Queued(ticket));
        Ok(())
    }

    /// The matchmaker read the queue without the lock, so either may have left it since.
    pub fn pair(&mut self, [first, second]: [Who; 2], new: NewGame) {
        let queued = |wanted| self.lobby.queue().find(|&(who, _)| who == wanted);
        let waiters = PerSeat::seen_from(new.first_seat, queued(first), queued(second));
        let Some(waiters) = waiters.both().filter(|_| first != second) else { return };
        let sides = waiters.map(|(who, ticket)| Side::Person { who, bot: ticket.bot });
        let setup = GameSetup { sides, walls: WallCount::STANDARD, rated: true, challenge: None };
        self.seat(setup, Origin::Queue(waiters.map(|(_, ticket)| ticket)), new);
    }
}
