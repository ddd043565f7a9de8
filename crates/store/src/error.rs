//! Why the store refused or failed.

use anyhow::anyhow;
use sea_orm::{DbErr, RuntimeErr, sqlx};

pub type StoreResult<T> = Result<T, StoreError>;

/// The last three are failures, whose causes are logged where they are found. The rest are rules
/// that only a transaction can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("there is no such row")]
    NotFound,
    #[error("the username is taken")]
    UsernameTaken,
    #[error("the bot has a newer version")]
    StaleVersion,
    #[error("the bot is paused")]
    BotPaused,
    #[error("the user has too many bots")]
    TooManyBots,
    #[error("the bot has too many pins")]
    TooManyPins,
    #[error("the user has too many tokens")]
    TooManyTokens,
    #[error("the user has too many unfinished tournaments")]
    TooManyTournaments,
    #[error("the user has too many bots on the ladder")]
    LadderFull,
    #[error("the tournament is full")]
    TournamentFull,
    #[error("the tournament's entries are closed")]
    EntriesClosed,
    #[error("the user was removed from the tournament")]
    RemovedFromTournament,
    #[error("the teacher has too many classes")]
    TooManyClasses,
    #[error("the class is full")]
    ClassFull,
    #[error("the class has too many assignments")]
    TooManyAssignments,
    #[error("the deadline has passed")]
    DeadlinePassed,
    #[error("the student has too many comments")]
    TooManyComments,
    #[error("the assignment has been saved since")]
    StaleAssignment,
    #[error("the tournament has started")]
    AlreadyStarted,
    #[error("the match is not over")]
    MatchNotPlayed,
    #[error("the tournament has too many co-organisers")]
    TooManyOrganisers,
    #[error("the code names a module that is not stored")]
    UnknownModule,
    #[error("the disk is full")]
    StorageFull,
    #[error("the database does not answer")]
    DatabaseUnavailable,
    #[error("the database failed")]
    Internal,
}

impl From<DbErr> for StoreError {
    fn from(cause: DbErr) -> Self {
        tracing::error!(cause = cause.to_string(), "the database failed");
        match driver_error(&cause) {
            Some(sqlx::Error::Database(refusal)) => {
                from_error_code(&refusal.code().unwrap_or_default())
            }
            Some(sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut) => Self::DatabaseUnavailable,
            _ if matches!(cause, DbErr::Conn(_) | DbErr::ConnectionAcquire(_)) => {
                Self::DatabaseUnavailable
            }
            _ => Self::Internal,
        }
    }
}

pub(crate) fn require(condition: bool, otherwise: StoreError) -> StoreResult<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// For rows that break a rule which the schema cannot state.
pub(crate) fn inconsistent(cause: impl std::fmt::Display) -> StoreError {
    tracing::error!(cause = cause.to_string(), "the database holds something unexpected");
    StoreError::Internal
}

pub(crate) fn random_bits() -> StoreResult<u64> {
    getrandom::u64().map_err(|cause| {
        tracing::error!(%cause, "the system gave no random numbers");
        StoreError::Internal
    })
}

pub(crate) fn driver_error(error: &DbErr) -> Option<&sqlx::Error> {
    match error {
        DbErr::Conn(RuntimeErr::SqlxError(cause))
        | DbErr::Exec(RuntimeErr::SqlxError(cause))
        | DbErr::Query(RuntimeErr::SqlxError(cause)) => Some(cause),
        _ => None,
    }
}

/// SeaORM repeats its cause at each level of the chain. This gives it once, for the command line.
pub(crate) fn readable_error(error: DbErr) -> anyhow::Error {
    match driver_error(&error) {
        Some(sqlx::Error::Database(cause)) => anyhow!("{}", cause.message()),
        _ if matches!(error, DbErr::ConnectionAcquire(_)) => anyhow!("it does not answer"),
        Some(sqlx::Error::PoolTimedOut) => anyhow!("it does not answer"),
        Some(cause) => anyhow!("{cause}"),
        None => anyhow!("{error}"),
    }
}

/// PostgreSQL's codes have five characters, and SQLite's are shorter numbers.
fn from_error_code(code: &str) -> StoreError {
    if code.len() == 5 { from_postgres_code(code) } else { from_sqlite_code(code) }
}

fn from_postgres_code(code: &str) -> StoreError {
    const DISK_FULL: &str = "53100";
    /// A connection failed, a resource ran out, or an operator stepped in.
    const OUTAGE_CLASSES: [&str; 3] = ["08", "53", "57"];
    /// The wait for a lock timed out, a transaction did, or the database has become a read-only standby.
    const OUTAGES: [&str; 3] = ["55P03", "25P03", "25006"];
    if code == DISK_FULL {
        StoreError::StorageFull
    } else if OUTAGES.contains(&code) || OUTAGE_CLASSES.iter().any(|class| code.starts_with(class))
    {
        StoreError::DatabaseUnavailable
    } else {
        StoreError::Internal
    }
}

fn from_sqlite_code(code: &str) -> StoreError {
    const SQLITE_BUSY: u32 = 5;
    const SQLITE_IOERR: u32 = 10;
    const SQLITE_FULL: u32 = 13;
    // An extended code has the primary one in its low byte.
    let primary_code = code.parse::<u32>().map(|extended| extended & 0xff);
    match primary_code {
        Ok(SQLITE_FULL | SQLITE_IOERR) => StoreError::StorageFull,
        Ok(SQLITE_BUSY) => StoreError::DatabaseUnavailable,
        _ => StoreError::Internal,
    }
}
