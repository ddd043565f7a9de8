//! A component for each route.

mod account;
mod admin;
mod bot;
mod bots;
mod challenge;
mod docs;
mod game;
mod games;
mod local;
mod not_found;
mod open_record;
mod partners;
mod play;
mod profile;
mod rankings;
mod settings;
mod tournaments;
mod workshop;

pub use account::{LoginPage, RegisterPage};
pub use admin::AdminPage;
pub use bot::BotPage;
pub use bots::BotsPage;
pub use challenge::ChallengePage;
pub use docs::DocsPage;
pub use game::GamePage;
pub use games::GamesPage;
pub use local::{HouseGamePage, TwoPlayersPage};
pub use not_found::NotFoundPage;
pub use open_record::OpenRecordPage;
pub use play::PlayPage;
pub use profile::ProfilePage;
pub use rankings::{BotRankingsPage, PlayerRankingsPage};
pub use settings::SettingsPage;
pub use tournaments::{NewTournamentPage, TournamentPage, TournamentsPage};
pub use workshop::WorkshopPage;
