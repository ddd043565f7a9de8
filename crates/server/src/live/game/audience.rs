//! The sockets in a game: its players' and its watchers'.

use std::time::Duration;

use kob_protocol::FromServer;
use kob_rules::Seat;
use tokio::time::Instant;

use crate::live::{Client, Sight};

struct Member {
    client: Client,
    /// `None` for a watcher.
    seat: Option<Seat>,
}

#[derive(Default)]
pub struct Audience(Vec<Member>);

impl Audience {
    pub fn add(&mut self, client: &Client, seat: Option<Seat>) {
        self.remove(client);
        self.0.push(Member { client: client.clone(), seat });
    }

    pub fn remove(&mut self, client: &Client) {
        self.0.retain(|member| member.client != *client);
    }

    pub fn members(&self) -> impl Iterator<Item = (&Client, Option<Seat>)> {
        self.0.iter().map(|member| (&member.client, member.seat))
    }

    pub fn tell(&self, message: &FromServer) {
        Client::send_to_all(self.0.iter().map(|member| &member.client), message);
    }

    pub fn has_socket(&self, seat: Seat) -> bool {
        self.sockets_of(seat).next().is_some()
    }

    /// A connection can die without closing, and only a ping shows that. A player who has just sent
    /// a move needs none.
    pub fn ping_players_quiet_for(&self, quiet: Duration) {
        for client in Seat::BOTH.into_iter().flat_map(|seat| self.sockets_of(seat)) {
            if client.heard_at().elapsed() > quiet {
                client.ping();
            }
        }
    }

    pub fn ping(&self, seat: Seat) {
        self.sockets_of(seat).for_each(Client::ping);
    }

    /// Whether a player would see a game that began now. A page must also have been heard from
    /// within `silence`. A program need not, since it may not be reading its socket yet.
    pub fn is_ready(&self, seat: Seat, silence: Duration) -> bool {
        self.sockets_of(seat).any(|client| match client.sight() {
            Sight::Unstated => true,
            Sight::Visible => client.heard_at().elapsed() < silence,
            Sight::Hidden => false,
        })
    }

    /// When a player was last known to be looking. Silence before the pings began does not count.
    pub fn last_seen(&self, seat: Seat, pinged_since: Instant) -> Option<Instant> {
        let seen_at = |client: &Client| match client.sight() {
            Sight::Hidden => client.looked_at(),
            Sight::Unstated | Sight::Visible => Some(client.heard_at().max(pinged_since)),
        };
        self.sockets_of(seat).filter_map(seen_at).max()
    }

    fn sockets_of(&self, seat: Seat) -> impl Iterator<Item = &Client> {
        self.0.iter().filter(move |member| member.seat == Some(seat)).map(|member| &member.client)
    }
}
