//! Pieces that several pages share.

mod bot_kinds;
mod confirm;
mod copy_link;
mod deadline;
mod download;
mod failure;
mod form;
mod game_table;
mod headings;
mod live_games;
mod loading;
mod local_time;
mod marks;
mod navbar;
mod outcome;
mod page_tabs;
mod pager;
mod password;
mod player;
mod polled;
mod rating;
mod raw_text;
mod request;
mod search;
mod sign_in;
mod states;

pub use bot_kinds::{
    AllowedBotsField, KindBadge, ModuleFacts, ModulePicker, RemoteFacts, allowed_bots_name,
    create_module_bot, take_chosen_file, title_with_kind, upload_module,
};
pub use confirm::Confirm;
pub use copy_link::{CopyField, CopyLink};
pub use deadline::{Deadline, DeadlineField, duration_text, with_offset};
pub use download::DownloadLink;
pub use failure::{FailureNote, TextWithCode};
pub use form::{Checkbox, HouseChoices, SubmitButton, Submitted};
pub use game_table::{GameTable, PlayerCells, kind_name};
pub use headings::{ResultHeadings, ShortHeading};
pub use live_games::LiveGames;
pub use loading::{loaded, loaded_in_place, loaded_without_links, path_id};
pub use local_time::LocalTime;
pub use marks::{CommentNote, SubmissionFacts, series_text, student_name, topic_name};
pub use navbar::Navbar;
pub use outcome::{ResultNote, WITHOUT_RESULT, reason_text, url_hides_result, verdict_text};
pub use page_tabs::page_tabs;
pub use pager::{Pager, page_number};
pub use password::{CurrentPassword, NewPassword};
pub use player::{Avatar, PlayerCard, PlayerName, colour_name, house_description, player_name};
pub use polled::Polled;
pub use rating::{Rating, RatingChart, StandingFacts};
pub use raw_text::{Title, TitleAlert, textarea_html};
pub use request::Requests;
pub use search::{SearchForm, search_text};
pub use sign_in::{SignInFirst, link_leading_back};
pub use states::{Empty, ErrorNote, Failed, Loading};
