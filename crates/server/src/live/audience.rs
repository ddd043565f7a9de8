//! The sockets at a table: its players' tabs, and its watchers.

use std::time::Duration;

use kob_protocol::FromServer;
use kob_rules::Seat;
use tokio::time::Instant;

use super::Client;

/// A connection can die without closing. Quiet players are pinged every second, and one who has not
/// answered for this long counts as gone, so that grace begins before their clock runs out.
const SILENCE: Duration = Duration::from_secs(3);

struct Member {
    client: Client,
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

    /// One who is steering needs no ping to be heard.
    pub fn ping_quiet_players(&self, quiet: Duration) {
        let players = Seat::BOTH.into_iter().flat_map(|seat| self.tabs_of(seat));
        players.filter(|client| client.heard_at().elapsed() > quiet).for_each(Client::ping);
    }

    pub fn tabs_of(&self, seat: Seat) -> impl Iterator<Item = &Client> {
        self.0.iter().filter(move |member| member.seat == Some(seat)).map(|member| &member.client)
    }

    /// Whether a player has a tab that answers. Silence counts only from when the pings began.
    pub fn is_present(&self, seat: Seat, pinged_since: Instant) -> bool {
        self.tabs_of(seat).any(|client| client.heard_at().max(pinged_since).elapsed() < SILENCE)
    }
}
