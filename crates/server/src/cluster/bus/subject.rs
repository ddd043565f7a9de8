//! Every subject. docs/cluster-security.md grants them by name.

use std::fmt;

use kob_store::{ConnectionId, NodeId};

use crate::{access::Who, runner::Lane};

/// It is in every subject, so processes that would misread each other never meet. Raise it when a
/// message changes, and when the bot API grows: an older runner would blame a bot for using that.
/// Raise it too when operation counts change, since every runner must give a turn the same answer.
const VERSION: u32 = 5;

#[derive(Clone, Copy)]
pub enum Subject {
    /// Jobs, for the runners' queue group.
    Jobs(Lane),
    /// A runner's replies to one job.
    JobReplies(u64),
    /// The parts of a module, for a runner that has asked for it. Runners may subscribe only under `turns`.
    ModuleParts(u64),
    /// Calls for the node that has a remote bot's socket.
    RemoteBot(ConnectionId),
    /// Its answer to one of them.
    RemoteMove(u64),
    /// Asks whether any web node is there to take a remote bot's socket.
    AnyWebNode,
    /// Runners' heartbeats, which say how many workers they have.
    Runners,
    /// The same, of whatever version.
    AllRunners,
    /// Notices about a person, for each web node at which they have a socket.
    Person(Who),
    /// The matchmaker's pairs, for the web nodes' queue group.
    Pairs,
    QueueChanged,
    ScheduleChanged,
    /// Requests for a relay to one of the games on a web node.
    Node(NodeId),
    /// One direction of a relay.
    Relay(u64),
    /// The prefix under which the client library receives the replies to requests.
    Replies,
}

impl Subject {
    pub const VERSION: u32 = VERSION;
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = match self {
            Self::Jobs(Lane::Live) => "turns.live".to_owned(),
            Self::Jobs(Lane::Sparring) => "turns.sparring".to_owned(),
            Self::Jobs(Lane::Scheduled) => "turns.scheduled".to_owned(),
            Self::JobReplies(job) => format!("answers.{job}"),
            Self::ModuleParts(address) => format!("turns.module-{address}"),
            Self::RemoteBot(ConnectionId(id)) => format!("remote.{id}"),
            Self::RemoteMove(address) => format!("moves.{address}"),
            Self::AnyWebNode => "remote.any".to_owned(),
            Self::Runners => "runners".to_owned(),
            Self::AllRunners => return f.write_str("kob.*.runners"),
            Self::Person(Who::User(id)) => format!("users.{id}"),
            Self::Person(Who::Guest(number)) => format!("guests.{number}"),
            Self::Pairs => "pairs".to_owned(),
            Self::QueueChanged => "changed.queue".to_owned(),
            Self::ScheduleChanged => "changed.schedule".to_owned(),
            Self::Node(NodeId(id)) => format!("nodes.{id}"),
            Self::Relay(address) => format!("lines.{address}"),
            Self::Replies => "replies".to_owned(),
        };
        write!(f, "kob.v{VERSION}.{name}")
    }
}
