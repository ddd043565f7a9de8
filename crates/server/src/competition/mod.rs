//! The ladder, rankings and tournaments, and the scheduler that plays their games.

mod ladder;
mod rankings;
pub mod scheduler;
mod tournaments;

pub use self::{
    ladder::Ladder,
    rankings::{RankingQuery, Rankings},
    tournaments::{Seeding, TournamentEdit, TournamentForm, TournamentQuery, Tournaments},
};
