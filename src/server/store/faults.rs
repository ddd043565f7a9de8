//! What a caller is told when the database fails.

use sea_orm::{DbErr, RuntimeErr, sqlx};

use crate::protocol::{ApiError, ErrorCode};

impl From<DbErr> for ApiError {
    fn from(cause: DbErr) -> Self {
        tracing::error!(cause = cause.to_string(), "the database failed");
        let code = match driver_error(&cause) {
            Some(sqlx::Error::Database(refusal)) => meaning_of(&refusal.code().unwrap_or_default()),
            Some(sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut) => ErrorCode::DatabaseUnavailable,
            _ if matches!(cause, DbErr::Conn(_) | DbErr::ConnectionAcquire(_)) => {
                ErrorCode::DatabaseUnavailable
            }
            _ => ErrorCode::Internal,
        };
        code.into()
    }
}

pub(super) fn driver_error(error: &DbErr) -> Option<&sqlx::Error> {
    match error {
        DbErr::Conn(RuntimeErr::SqlxError(cause))
        | DbErr::Exec(RuntimeErr::SqlxError(cause))
        | DbErr::Query(RuntimeErr::SqlxError(cause)) => Some(cause),
        _ => None,
    }
}

/// PostgreSQL's codes have five characters, and SQLite's are shorter numbers.
fn meaning_of(code: &str) -> ErrorCode {
    const SQLITE_BUSY: u32 = 5;
    const SQLITE_IOERR: u32 = 10;
    const SQLITE_FULL: u32 = 13;
    match (code.len(), code.parse::<u32>().map(|extended| extended & 0xff)) {
        (5, _) if code == "53100" => ErrorCode::StorageFull,
        (5, _) if ["08", "53", "57"].iter().any(|class| code.starts_with(class)) => {
            ErrorCode::DatabaseUnavailable
        }
        (..5, Ok(SQLITE_FULL | SQLITE_IOERR)) => ErrorCode::StorageFull,
        (..5, Ok(SQLITE_BUSY)) => ErrorCode::DatabaseUnavailable,
        _ => ErrorCode::Internal,
    }
}
