//! Ratings, pairings and standings, as pure functions. The store calls them inside its transactions,
//! and the scheduler calls them to choose games.

pub mod glicko;
pub mod ladder;
pub mod players;
pub mod tournament;
