//! Every subject. docs/cluster-security.md grants them by name.

use std::fmt;

use kob_store::NodeId;

use crate::{access::Who, runner::Lane};

/// It is in every subject, so processes that would misread each other never meet. Raise it when a
/// message changes, and when the bot API grows: an older runner would blame a bot for using that.
const VERSION: u32 = 2;

#[derive(Clone, Copy)]
pub enum Subject {
    /// Jobs, for the runners' queue group.
    Turns(Lane),
    /// A runner's answers to one job.
    Answers(u64),
    /// Where runners say how many workers they have.
    Runners,
    /// The same, of whatever version.
    AllRunners,
    /// Heard by each web node at which the person has a socket.
    Person(Who),
    /// The matchmaker's pairs, for the web nodes' queue group.
    Pairs,
    QueueChanged,
    ScheduleChanged,
    /// Calls for the tables that a web node hosts.
    Node(NodeId),
    /// One direction of a line.
    Line(u64),
    /// The prefix under which the client library takes answers.
    Replies,
}

impl Subject {
    pub const VERSION: u32 = VERSION;
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = match self {
            Self::Turns(Lane::Live) => "turns.live".to_owned(),
            Self::Turns(Lane::Sparring) => "turns.sparring".to_owned(),
            Self::Turns(Lane::Scheduled) => "turns.scheduled".to_owned(),
            Self::Answers(job) => format!("answers.{job}"),
            Self::Runners => "runners".to_owned(),
            Self::AllRunners => return f.write_str("kob.*.runners"),
            Self::Person(Who::User(id)) => format!("users.{id}"),
            Self::Person(Who::Guest(number)) => format!("guests.{number}"),
            Self::Pairs => "pairs".to_owned(),
            Self::QueueChanged => "changed.queue".to_owned(),
            Self::ScheduleChanged => "changed.schedule".to_owned(),
            Self::Node(NodeId(id)) => format!("nodes.{id}"),
            Self::Line(end) => format!("lines.{end}"),
            Self::Replies => "replies".to_owned(),
        };
        write!(f, "kob.v{VERSION}.{name}")
    }
}
