//! The sockets in a game: its players' and its watchers'.

use std::time::Duration;

use kob_protocol::FromServer;
use kob_rules::Seat;
use tokio::time::Instant;

use crate::live::Client;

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

    /// Whether a player has a socket that has been silent for less than `silence`. The time before
    /// the pings began does not count.
    pub fn is_present(&self, seat: Seat, pinged_since: Instant, silence: Duration) -> bool {
        self.sockets_of(seat).any(|client| client.heard_at().max(pinged_since).elapsed() < silence)
    }

    fn sockets_of(&self, seat: Seat) -> impl Iterator<Item = &Client> {
        self.0.iter().filter(move |member| member.seat == Some(seat)).map(|member| &member.client)
    }
}
