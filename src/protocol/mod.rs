//! What the server, the page and the bot workers say to each other.

mod account;
mod bot;
mod error;
mod failure;
mod game;
mod house;
mod ids;
mod listing;
mod reference;
mod socket;
mod turn;

pub use account::{PASSWORD_LENGTH, RankedPlayer, Session, USERNAME_LENGTH, User};
pub use bot::{BOTS_PER_USER, Bot, CODE_BYTES, DESCRIPTION_LENGTH, STARTER_CODE, TITLE_LENGTH};
pub use error::{ApiError, ErrorCode};
pub use failure::{Failure, Frame, Place, Problem};
pub use game::{FieldedBot, GameFilter, GameSummary, LiveGame, Player, RatingChange, StoredGame};
pub use house::House;
pub use ids::{BotId, ChallengeId, GameId, UserId};
pub use listing::{Listing, PAGE_SIZE, Timestamp};
pub use reference::{ApiEntry, ApiSection};
pub use socket::{
    Away, ChallengeView, FromClient, FromServer, GameEnd, GameState, Opponent, TURN_CLOCK_MS,
    TURN_PACE_MS, WaitingOn,
};
pub use turn::{Budget, Mark, Memory, Notes, TurnReport, TurnRequest, WorkerBot, WorkerJob};
