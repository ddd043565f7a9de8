//! Pieces that several pages share.

mod confirm;
mod failure;
mod loading;
mod moment;
mod navbar;
mod outcome;
mod pager;
mod player;
mod raw_text;

pub use confirm::Confirm;
pub use failure::{FailureNote, Prose};
pub use loading::{
    ErrorNote, Refusal, SignInFirst, loaded, loaded_in_place, path_id, sign_in_link,
};
pub use moment::Moment;
pub use navbar::Navbar;
pub use outcome::{ResultNote, reason_text, verdict_text};
pub use pager::{Pager, page_number};
pub use player::{Avatar, PlayerCard, PlayerName, colour_name};
pub use raw_text::{Title, textarea_html};
