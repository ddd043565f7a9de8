//! What the server, the page and the bot workers say to each other.

mod account;
mod admin;
mod assignment;
mod bot;
mod bot_kind;
mod class;
mod class_work;
mod constant;
mod error;
mod failure;
mod game;
mod goal;
mod house;
mod ids;
mod ladder;
mod lesson;
mod listing;
mod lobby;
mod mistake;
mod opponent;
mod profile;
mod reference;
mod remote;
mod runtime;
mod seal;
#[cfg(feature = "server_fn")]
mod server_fn_error;
mod show;
mod socket;
mod storage;
mod tournament;
mod turn;
mod worker;
mod workshop;

pub use account::{
    AVATAR_BYTES, ActiveSession, LANGUAGES, NICKNAME_LENGTH, NewToken, PASSWORD_LENGTH,
    PersonalToken, Session, TOKEN_NAME_LENGTH, TOKENS_PER_USER, TokenScope, USERNAME_LENGTH, User,
};
pub use admin::{
    Activity, Backlog, Backup, BackupStatus, INVITE_CODE_LENGTH, ManagedBot, ManagedUser,
    NewPassword, Overview, Registration, RegistrationMode,
};
pub use assignment::{
    ASSIGNMENT_GAMES, ASSIGNMENT_NAME_LENGTH, ASSIGNMENTS_PER_CLASS, Assignment, AssignmentView,
    Author, BRIEF_LENGTH, ComparedCode, Enrolment, KnownCode, ListedAssignment,
    MOST_PRACTICE_GAMES, Maps, OwnResult, SUBMISSIONS_KEPT, SeriesResult, SimilarPair,
    SimilarityReport, StudentMark, StudentResult, Submission, SubmissionGame, SubmissionReplay,
};
pub use bot::{
    BOTS_PER_USER, Bot, CODE_BYTES, CREATION_KEY_BYTES, DESCRIPTION_LENGTH, LADDER_BOTS_PER_USER,
    Partner, STARTER_CODE, TITLE_LENGTH, UploadedModule, Version, VersionSummary,
};
pub use bot_kind::{
    AllowedBots, BotKind, BotSource, MODULE_BYTES, MODULE_MAGIC, ModuleRef, other_language_of_file,
};
pub use class::{
    CLASS_NAME_LENGTH, CLASSES_PER_TEACHER, Class, ClassRank, ClassRanking, ClassRole, Member,
    REAL_NAME_LENGTH, ROSTER_ROWS, RosterColumns, RosterPreview, RosterRow, RowFate, Slip, Slips,
    WORKBOOK_BYTES,
};
pub use class_work::{
    COMMENT_LENGTH, COMMENTS_PER_STUDENT, ClassWork, Comment, Grid, GridCell, GridRow, Topic,
};
pub use constant::{ConstantSpan, with_constants};
pub use error::{ApiError, ErrorCode};
pub use failure::{CodeLocation, Failure, Frame, Problem};
pub use game::{
    FieldedBot, GameFilter, GameKind, GameSummary, LiveGame, Player, RatingChange, StoredGame,
};
pub use goal::{Goal, GoalOpponent, GoalVerdict, Remembered};
pub use house::House;
pub use ids::{
    AssignmentId, BotId, ChallengeId, ClassId, CommentId, EntrantId, GameId, PinId, SessionId,
    SubmissionId, TokenId, TournamentId, UserId,
};
pub use ladder::{
    BotProfile, LadderCareer, LadderState, PLACEMENT_GAMES, Profile, RankedBot, RankedPlayer,
    RatingPoint, Results, Standing,
};
pub use lesson::{
    Article, LESSONS, LESSONS_BOT_KEY, Lesson, LessonProgress, LessonRecord, LessonState,
    ManualPage, ManualTitle,
};
pub use listing::{Listing, PAGE_SIZE, Timestamp};
pub use lobby::{LobbyState, PlaceInLine, RematchState, WaitingOn};
pub use mistake::{Fix, Mistake};
pub use opponent::Opponent;
pub use profile::{FunctionOps, LineOps, OpsProfile, PROFILING_SLOWDOWN, TOP_LEVEL};
pub use reference::{ApiEntry, ApiSection};
pub use remote::{FromRemoteBot, REMOTE_MESSAGE_BYTES, RemoteGame, RemoteResult, ToRemoteBot};
pub use runtime::{CompiledBot, Runtime};
pub use seal::{Nonce, SealKey};
pub use show::{SHOW_REFRESH_MS, ShowMove, ShowStage, ShowState, ShownGame, ShownMatch};
pub use socket::{
    Away, ChallengeView, FromClient, FromServer, GameEnd, GameState, TURN_CLOCK_MS, TURN_PACE_MS,
};
pub use storage::{Deleted, OwnStorage, SiteStorage, SpaceUsed, UserStorage};
pub use tournament::{
    CoOrganiser, Crosstable, Draw, EntryState, Format, MOST_CO_ORGANISERS, MatchGame, MatchSummary,
    OwnEntry, Phase, Placing, Round, SWISS_ROUNDS, SeedSource, TOURNAMENT_DESCRIPTION_LENGTH,
    TOURNAMENT_NAME_LENGTH, Tournament, TournamentView, UNFINISHED_TOURNAMENTS_PER_USER,
};
pub use turn::{MEMORY_BYTES, Mark, Notes, TurnReport};
pub use worker::{WorkerAnalysis, WorkerBot, WorkerReply, WorkerRequest, WorkerTurn};
pub use workshop::{OwnBot, PIN_NAME_LENGTH, PINS_PER_BOT, Pin, SparringMove, Workbench};
