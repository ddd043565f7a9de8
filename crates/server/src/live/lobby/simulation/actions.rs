//! What can happen in a run.

use std::time::Duration;

use kob_protocol::UserId;
use proptest::{
    prelude::{Just, Strategy, any, prop_oneof},
    sample::{Index, select},
};

use crate::access::Who;

pub const PEOPLE: [Who; 4] =
    [Who::User(UserId(1)), Who::User(UserId(2)), Who::User(UserId(3)), Who::Guest(4)];

/// An `Index` chooses among the links, games or tasks that there are at that moment.
#[derive(Clone, Debug)]
pub enum Action {
    Person(Who, Deed),
    Matchmaker(Who, Who),
    Task(Index, Report),
    /// A game's node is taken for dead. Its task lives on, and may still report.
    Takeover(Index),
    Restart,
    Clock(Duration),
}

#[derive(Clone, Debug)]
pub enum Deed {
    Queue {
        is_page: bool,
    },
    PlayBot,
    OfferLink,
    /// One of the last few, which may be gone.
    AcceptLink(Index),
    Rematch,
    /// From a tab that is out of date.
    RematchOfAnyGame(Index),
    Cancel,
    Dismiss,
    BeSentAway,
    Disconnect,
    Reload,
}

#[derive(Clone, Debug)]
pub enum Report {
    WaitsForRunner,
    WaitsForPeople,
    Started,
    CalledOff,
    Ended { is_aborted: bool },
    Released,
}

impl Action {
    pub fn any() -> impl Strategy<Value = Self> {
        let person = || select(&PEOPLE[..]);
        let seconds = prop_oneof![
            20 => select(&[1, 6, 11][..]),
            2 => select(&[11 * 60, 61 * 60, 9 * 24 * 3600][..]),
        ];
        prop_oneof![
            40 => (person(), deed()).prop_map(|(who, deed)| Self::Person(who, deed)),
            15 => (person(), person()).prop_map(|(first, second)| Self::Matchmaker(first, second)),
            35 => (any::<Index>(), report()).prop_map(|(task, report)| Self::Task(task, report)),
            2 => any::<Index>().prop_map(Self::Takeover),
            1 => Just(Self::Restart),
            6 => seconds.prop_map(|seconds| Self::Clock(Duration::from_secs(seconds))),
        ]
    }
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        5 => any::<bool>().prop_map(|is_page| Deed::Queue { is_page }),
        1 => Just(Deed::PlayBot),
        3 => Just(Deed::OfferLink),
        5 => any::<Index>().prop_map(Deed::AcceptLink),
        10 => Just(Deed::Rematch),
        1 => any::<Index>().prop_map(Deed::RematchOfAnyGame),
        2 => Just(Deed::Cancel),
        1 => Just(Deed::Dismiss),
        1 => Just(Deed::BeSentAway),
        2 => Just(Deed::Disconnect),
        3 => Just(Deed::Reload),
    ]
}

fn report() -> impl Strategy<Value = Report> {
    prop_oneof![
        1 => Just(Report::WaitsForRunner),
        2 => Just(Report::WaitsForPeople),
        6 => Just(Report::Started),
        1 => Just(Report::CalledOff),
        6 => any::<bool>().prop_map(|is_aborted| Report::Ended { is_aborted }),
        1 => Just(Report::Released),
    ]
}
