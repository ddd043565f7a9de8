//! The database. Nothing else speaks SQL.
//!
//! Each resource has a folder, which adds its operations to [`Store`]. An operation loads rows and
//! writes rows. What to write about ratings and pairings is decided by `kob_ranking`.

mod accounts;
mod assignments;
mod bots;
mod classes;
mod database;
mod entities;
mod error;
mod games;
mod ladder;
mod lessons;
mod lists;
mod lobby;
mod progress;
mod schedule;
mod settings;
mod storage;
mod store;
mod tournaments;

pub(crate) use self::database::pool::Transaction;
#[cfg(feature = "test-database")]
pub use self::database::test_database;
pub use self::{
    accounts::{Account, SessionRecord, SessionUse},
    assignments::{
        AssignmentTerms, AssignmentTexts, NewAssignment, SeriesGame, SeriesId, SeriesToPlay,
        StoredAssignment, StoredMark, StoredSubmission, WaitingSeries,
    },
    bots::{BotDraft, ConnectionId, NewPin, Presence, SaveBase},
    classes::{NewAccount, NewComment, RosterEntry, StoredClass},
    database::{
        Database, PostgresTimeouts,
        backup::{Restored, back_up, copy_site, restore},
        daily_backups::BackupFolder,
        locks::{AdvisoryLock, DatabaseLock, NodeId},
    },
    entities::values::{timestamp, unix_ms},
    error::{StoreError, StoreResult},
    games::PlayedGame,
    ladder::{LadderBotId, PlannedGameId, PlannedLadderGame, UnsettledBot},
    lessons::{LessonAttempt, LessonWork, StudentsLesson},
    lists::{PageNumber, RankingPage},
    lobby::{LobbyRow, LobbyRows},
    progress::{Progress, ProgressStore},
    store::Store,
    tournaments::{
        NewTournament, SeededCode, SeededEntry, StoredTournament, TournamentChange, TournamentGame,
    },
};
