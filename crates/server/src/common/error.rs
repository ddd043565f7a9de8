use std::fmt::Display;

use kob_protocol::{ApiError, ErrorCode};
use kob_store::StoreError;

pub type ServerResult<T> = Result<T, ServerError>;

/// Why an operation was refused or failed, in a form that its caller may be shown.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(transparent)]
pub struct ServerError(#[from] ApiError);

impl ServerError {
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// Names the argument that is at fault.
    pub fn in_field(self, field: &str) -> Self {
        Self(self.0.in_field(field))
    }

    /// Adds the cause to the message.
    pub fn because(self, cause: impl Display) -> Self {
        Self(self.0.because(cause))
    }
}

impl From<ErrorCode> for ServerError {
    fn from(code: ErrorCode) -> Self {
        Self(code.into())
    }
}

impl From<ServerError> for ApiError {
    fn from(error: ServerError) -> Self {
        error.0
    }
}

impl From<StoreError> for ServerError {
    fn from(error: StoreError) -> Self {
        let code = match error {
            StoreError::NotFound => ErrorCode::NotFound,
            StoreError::UsernameTaken => ErrorCode::UsernameTaken,
            StoreError::StaleVersion => ErrorCode::StaleVersion,
            StoreError::BotPaused => ErrorCode::BotPaused,
            StoreError::TooManyBots => ErrorCode::TooManyBots,
            StoreError::TooManyPins => ErrorCode::TooManyPins,
            StoreError::TooManyTokens => ErrorCode::TooManyTokens,
            StoreError::TooManyTournaments => ErrorCode::TooManyTournaments,
            StoreError::LadderFull => ErrorCode::LadderFull,
            StoreError::TournamentFull => ErrorCode::TournamentFull,
            StoreError::EntriesClosed => ErrorCode::EntriesClosed,
            StoreError::RemovedFromTournament => ErrorCode::RemovedFromTournament,
            StoreError::TooManyClasses => ErrorCode::TooManyClasses,
            StoreError::ClassFull => ErrorCode::ClassFull,
            StoreError::TooManyAssignments => ErrorCode::TooManyAssignments,
            StoreError::DeadlinePassed => ErrorCode::DeadlinePassed,
            StoreError::TooManyComments => ErrorCode::TooManyComments,
            StoreError::StaleAssignment => ErrorCode::StaleAssignment,
            StoreError::AlreadyStarted => ErrorCode::AlreadyStarted,
            StoreError::MatchNotPlayed => ErrorCode::MatchNotPlayed,
            StoreError::TooManyOrganisers => ErrorCode::TooManyOrganisers,
            StoreError::UnknownModule => ErrorCode::UnknownModule,
            StoreError::StorageFull => ErrorCode::StorageFull,
            StoreError::DatabaseUnavailable => ErrorCode::DatabaseUnavailable,
            StoreError::Internal => ErrorCode::Internal,
        };
        code.into()
    }
}

/// Logs the cause of a failure that is not the caller's, and keeps it from them.
pub fn internal(cause: impl Display) -> ServerError {
    tracing::error!(cause = cause.to_string(), "a request failed");
    ErrorCode::Internal.into()
}

pub fn require(condition: bool, otherwise: ErrorCode) -> ServerResult<()> {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}
