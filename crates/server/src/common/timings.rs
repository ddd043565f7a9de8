//! How long the server waits for things. Tests shorten these with the hidden flag `--timings`, so
//! that they need not idle on a real clock. The pages assume the defaults.

use std::{str::FromStr, time::Duration};

use kob_protocol::{TURN_CLOCK_MS, TURN_PACE_MS};
use kob_store::PostgresTimeouts;

/// Declares the struct, its defaults and its names from one list, so that they cannot differ.
macro_rules! timings {
    ($($(#[$doc:meta])* $name:ident = $default_ms:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Timings {
            $($(#[$doc])* pub $name: Duration,)*
        }

        impl Default for Timings {
            fn default() -> Self {
                Self { $($name: milliseconds($default_ms),)* }
            }
        }

        impl Timings {
            const NAMES: &[&str] = &[$(stringify!($name),)*];

            fn field(&mut self, name: &str) -> Option<&mut Duration> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

timings! {
    // A live game.

    /// Before the first turn between two people, for them to see which snake is theirs.
    countdown = 3_000,
    /// The least that a turn lasts.
    turn_pace = TURN_PACE_MS,
    /// The time that a person has for a move.
    turn_clock = TURN_CLOCK_MS,
    /// The clock waits this long, once in a game, for a player who has lost their connection.
    grace = 20_000,
    /// How often a quiet player is pinged.
    player_ping = 1_000,
    /// A player who answers no ping for this long counts as gone. It is shorter than the turn
    /// clock, so that their grace begins before they lose on time.
    player_silence = 3_000,
    /// The time that a player who has missed a deadline has to answer a ping. If they do not, their
    /// connection has failed, and they get the grace.
    player_probe = 1_000,
    /// How long a game that is ready waits for someone who is not looking.
    ready_check = 30_000,
    /// The pause after a failure to store a turn or a result.
    store_retry = 500,
    /// How long a game stands still while its turn cannot be stored. Then it is aborted.
    turn_patience = 30_000,
    /// The same for its result, which the players are waiting for.
    result_patience = 10_000,

    // The lobby.

    /// How often the matchmaker looks at a queue that is not empty.
    matchmaker_tick = 250,
    /// A queued player's rating range widens by 10 each time that this has passed.
    range_step = 1_000,
    /// How long a page's place in the queue, or an offer of a rematch, outlasts its last socket.
    reload_wait = 10_000,
    /// How often what has run out of time is ended.
    lobby_tick = 1_000,
    /// How often a single server looks for what a failed write has left behind.
    lone_reaper_tick = 10_000,
    /// The longest wait for the lobby's lock. While the database is down, each holder takes
    /// seconds to fail.
    lobby_timeout = 10_000,

    // A remote bot.

    /// The time that it has for a turn, with any reconnecting.
    remote_turn = TURN_CLOCK_MS,
    /// One that has been gone for longer forfeits at once. After a start or an outage, turns wait this much longer.
    remote_return = 20_000,
    /// How often a turn looks whether its bot has a new socket.
    remote_poll = 250,
    /// How often its socket is pinged, its token checked and its time online renewed.
    remote_heartbeat = 10_000,
    /// It counts as online for this long after a heartbeat, and its socket may be silent for as long.
    remote_lease = 30_000,

    // The rest of a server.

    /// For a request's headers, from the start of its connection or the end of the last request.
    header_wait = 30_000,
    /// For its body, of which the largest is a picture of 5 MiB. Also for a client that stops reading.
    body_wait = 60_000,
    /// How often every socket is pinged. Proxies drop one that is quiet for about a minute.
    socket_ping = 20_000,
    /// A socket that has sent nothing for this long is closed.
    socket_silence = 65_000,
    /// The scheduler's pause after the runner or the database has failed.
    scheduler_pause = 3_000,
    /// How often the server looks whether today has its backup.
    backup_tick = 600_000,
    /// How often it deletes the modules that nothing uses any more.
    module_tick = 600_000,
    /// How often the server looks for passes of lessons that it was not told of, or could not confirm.
    lesson_tick = 30_000,
    /// After SIGTERM, the time that live games have to end. The rest go on after the restart.
    shutdown_grace = 2_000,
    /// After that, the time that HTTP requests have to end.
    request_grace = 2_000,

    // PostgreSQL. `PostgresTimeouts` explains these.

    database_connect = PostgresTimeouts::DEFAULT_CONNECT_MS,
    database_query = PostgresTimeouts::DEFAULT_QUERY_MS,
    database_lease = PostgresTimeouts::DEFAULT_LEASE_MS,

    // A cluster's runners.

    /// How often a runner says that it is there, and that it is still working on a job.
    runner_heartbeat = 500,
    /// A runner that says nothing for this long is taken for dead.
    runner_silence = 3_000,
    /// How long a live game waits while there is no runner at all: enough to restart one.
    runner_patience_game = 15_000,
    /// The same for a check or a sparring turn, which a page is waiting for.
    runner_patience_page = 2_000,
    /// How long a job that fails is offered again. A worker that has failed rests for as long, so
    /// that the job finds a sound one however many are broken.
    runner_recovery = 3_000,

    // A cluster's web nodes.

    /// How long a game waits for its players' sockets on other nodes to join it.
    join_wait = 2_000,
    /// How often an idle relay between two nodes sends a heartbeat.
    relay_heartbeat = 1_000,
    /// A relay that hears nothing for this long is broken.
    relay_silence = 3_000,
    /// The pause before a broken relay is opened again.
    relay_reconnect = 250,
    /// How often a node rereads the lobby, in case it missed a notice, and reports its activity.
    lobby_sync = 1_000,
    /// How often a node looks for the games and waits that a dead node has left.
    reaper_tick = 1_000,
    /// How long those must stay orphaned before they are taken over or ended. A healthy node is without its
    /// advisory lock for a second after PostgreSQL restarts.
    reaper_patience = 4_000,

    // A cluster's matchmakers.

    /// How often a matchmaker checks that it can reach NATS, or tries to become the leader.
    leader_tick = 500,
    /// A leader that is without NATS for this long lets another take over.
    leader_patience = 3_000,
    /// How often the leader looks at the queue and the schedule unasked, in case a message was lost.
    leader_poll = 2_000,

    // Every process's connection to NATS.

    /// Two unanswered pings end the connection.
    nats_ping = 2_000,
    /// The pause between attempts to reconnect.
    nats_reconnect = 250,
    /// The longest wait for the answer to a request.
    nats_timeout = 2_000,
    /// After NATS has come back, the time that every node needs to be subscribed again.
    nats_settling = 3_000,
}

/// Any other would make a loop spin, or a wait fail before it began.
const MAY_BE_ZERO: [&str; 5] =
    ["countdown", "turn_pace", "grace", "shutdown_grace", "request_grace"];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadTimings {
    #[error("write `{0}` as NAME=MILLISECONDS")]
    Malformed(String),
    #[error("there is no timing `{0}`. There are: {names}", names = Timings::NAMES.join(", "))]
    Unknown(String),
    #[error("`{0}` must be at least 1")]
    Zero(String),
}

impl Timings {
    pub fn postgres_timeouts(&self) -> PostgresTimeouts {
        PostgresTimeouts {
            connect: self.database_connect,
            query: self.database_query,
            lease: self.database_lease,
        }
    }

    /// An upper bound on one turn of a live game, with a player's grace in it.
    pub fn longest_turn(&self) -> Duration {
        self.grace + 2 * self.turn_clock
    }

    /// How many of the reaper's checks in a row must find something orphaned.
    pub fn reaper_strikes(&self) -> u128 {
        self.reaper_patience.as_millis().div_ceil(self.reaper_tick.as_millis())
    }

    /// How many of the leader's checks in a row must find NATS unreachable.
    pub fn leader_strikes(&self) -> u128 {
        self.leader_patience.as_millis().div_ceil(self.leader_tick.as_millis())
    }
}

/// Reads `turn_pace=20,countdown=0`. A name that is left out keeps its default, and of a name that
/// is given twice the last value counts.
impl FromStr for Timings {
    type Err = BadTimings;

    fn from_str(text: &str) -> Result<Self, BadTimings> {
        let mut timings = Self::default();
        for setting in text.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
            let malformed = || BadTimings::Malformed(setting.to_owned());
            let (name, value) = setting.split_once('=').ok_or_else(malformed)?;
            let field = timings.field(name).ok_or_else(|| BadTimings::Unknown(name.to_owned()))?;
            *field = milliseconds(value.parse().map_err(|_| malformed())?);
            if field.is_zero() && !MAY_BE_ZERO.contains(&name) {
                return Err(BadTimings::Zero(name.to_owned()));
            }
        }
        Ok(timings)
    }
}

fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_timings_change_and_the_last_value_counts() {
        let timings = "turn_pace=50,countdown=0, turn_pace=20".parse();
        let expected = Timings {
            turn_pace: milliseconds(20),
            countdown: Duration::ZERO,
            ..Timings::default()
        };
        assert_eq!(timings, Ok(expected));
        assert_eq!("".parse(), Ok(Timings::default()));
    }

    #[test]
    fn an_idle_socket_is_pinged_well_within_the_minute_that_proxies_wait() {
        assert!(Timings::default().socket_ping <= Duration::from_secs(30));
    }

    #[test]
    fn an_unknown_name_is_refused_with_the_known_ones() {
        let message = "pace=20".parse::<Timings>().unwrap_err().to_string();
        assert!(message.starts_with("there is no timing `pace`. There are: countdown, turn_pace,"));
    }

    #[test]
    fn a_value_is_a_whole_number_and_a_period_is_not_zero() {
        for text in ["grace", "grace=", "grace=-1", "grace=2s"] {
            assert_eq!(text.parse::<Timings>(), Err(BadTimings::Malformed(text.to_owned())));
        }
        let zero = BadTimings::Zero("player_ping".to_owned());
        assert_eq!("player_ping=0".parse::<Timings>(), Err(zero));
    }
}
