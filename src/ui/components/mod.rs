//! Pieces that several pages share.

mod confirm;
mod copy_link;
mod failure;
mod game_table;
mod live_games;
mod loading;
mod local_time;
mod navbar;
mod outcome;
mod pager;
mod password;
mod player;
mod rating;
mod raw_text;
mod request;
mod search;
mod sign_in;
mod states;

pub use confirm::Confirm;
pub use copy_link::{CopyField, CopyLink};
pub use failure::{FailureNote, TextWithCode};
pub use game_table::{GameTable, PlayerCells, kind_name};
pub use live_games::LiveGames;
pub use loading::{loaded, loaded_in_place, loaded_without_links, path_id};
pub use local_time::LocalTime;
pub use navbar::Navbar;
pub use outcome::{ResultNote, reason_text, verdict_text};
pub use pager::{Pager, page_number};
pub use password::{CurrentPassword, NewPassword};
pub use player::{Avatar, PlayerCard, PlayerName, colour_name, house_description};
pub use rating::{Rating, RatingChart, StandingFacts};
pub use raw_text::{Title, TitleAlert, textarea_html};
pub use request::Requests;
pub use search::{SearchForm, search_text};
pub use sign_in::{SignInFirst, sign_in_link};
pub use states::{Empty, ErrorNote, Failed, Loading};
