use serde::{Deserialize, Serialize};

/// What went wrong with a request. Programs match on these names, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    BadRequest,
    UsernameLength,
    UsernameCharacters,
    PasswordLength,
    PasswordMismatch,
    TitleLength,
    DescriptionLength,
    CodeLength,
    ControlCharacters,
    BadPage,
    BotDoesNotCompile,
    WrongPassword,
    SignInRequired,
    NotYourBot,
    CrossSite,
    NotFound,
    StillPlaying,
    WrongMethod,
    UsernameTaken,
    TooManyBots,
    StaleVersion,
    PinNameLength,
    NoAcceptedMove,
    BadPosition,
    BadMemory,
    SearchLength,
    NotItsGame,
    TooManyPins,
    LadderFull,
    PartnerChanged,
    NicknameLength,
    NotYourPassword,
    BadImage,
    ImageTooLarge,
    TournamentNameLength,
    BadDeadline,
    BadGamesPerPairing,
    /// A gauntlet needs a house bot for its entrants to play.
    NoYardstick,
    TooManyTournaments,
    TournamentFull,
    EntriesClosed,
    NobodyToPlay,
    NotStarted,
    NotInvited,
    RemovedFromTournament,
    NotYourTournament,
    CodeNotCollected,
    Banned,
    NotAdmin,
    IsAdmin,
    RegistrationClosed,
    WrongInvite,
    InviteCodeLength,
    RegistrationFixed,
    BotPaused,
    TokenNameLength,
    TooManyTokens,
    NeedsSignIn,
    LimitedToken,
    OverQuota,
    VersionDeleted,
    NotATeacher,
    NotYourClass,
    NotInClass,
    NotMadeByClass,
    ClassAccount,
    ClassNameLength,
    ClassArchived,
    ClassNotArchived,
    ClassFull,
    TooManyClasses,
    RosterTooLong,
    RosterEmpty,
    RosterColumns,
    RosterRows,
    RosterNotUtf8,
    RosterNotXlsx,
    NoSuchUser,
    NotAStudent,
    AssignmentNameLength,
    BriefLength,
    NoOpponent,
    BadGames,
    BadScore,
    TooManyAssignments,
    DeadlinePassed,
    ExtensionTooEarly,
    MapsHidden,
    CommentLength,
    TooManyComments,
    HeirNotATeacher,
    TooMuchToCompare,
    AlreadyAStudent,
    SamePassword,
    StaleAssignment,
    TournamentDescriptionLength,
    BadRounds,
    BadTop,
    AlreadyStarted,
    NotSeeded,
    SourceNotFinal,
    ResultsPrivate,
    MatchNotPlayed,
    TooManyOrganisers,
    NotAModule,
    ModuleTooLarge,
    UnknownModule,
    OtherKind,
    RhaiOnly,
    RemoteNotAllowed,
    BotOffline,
    StorageFull,
    DatabaseUnavailable,
    ShuttingDown,
    NoRunner,
    ClusterUnavailable,
    TooLarge,
    RequestTimeout,
    TooFast,
    Internal,
    /// The browser could not reach the server.
    Offline,
    /// The page was asked to run a remote bot.
    RunsElsewhere,

    // On the socket only.
    BadMessage,
    AlreadyPlaying,
    NotYourMove,
    WrongTurn,
    AlreadyMoved,
    GameNotLive,
    ChallengeGone,
    OwnChallenge,
    RematchGone,
    MissedGame,
    BotGone,
    /// The remote bot has connected again, from somewhere else.
    Replaced,
}

impl ErrorCode {
    pub fn status(self) -> u16 {
        use ErrorCode::*;
        match self {
            WrongPassword | SignInRequired => 401,
            NotYourBot
            | CrossSite
            | NotYourPassword
            | NotInvited
            | RemovedFromTournament
            | NotYourTournament
            | CodeNotCollected
            | Banned
            | NotAdmin
            | IsAdmin
            | RegistrationClosed
            | WrongInvite
            | BotPaused
            | NeedsSignIn
            | LimitedToken
            | NotATeacher
            | NotYourClass
            | NotInClass
            | NotMadeByClass
            | ClassAccount
            | NotAStudent
            | MapsHidden
            | ResultsPrivate => 403,
            NotFound | StillPlaying | VersionDeleted | NoSuchUser => 404,
            WrongMethod => 405,
            UsernameTaken | TooManyBots | StaleVersion | TooManyPins | LadderFull
            | PartnerChanged | TooManyTournaments | TournamentFull | EntriesClosed
            | NobodyToPlay | NotStarted | RegistrationFixed | TooManyTokens | OverQuota
            | ClassArchived | ClassNotArchived | ClassFull | TooManyClasses
            | TooManyAssignments | DeadlinePassed | TooManyComments | HeirNotATeacher
            | TooMuchToCompare | AlreadyAStudent | StaleAssignment | AlreadyStarted | NotSeeded
            | SourceNotFinal | MatchNotPlayed | TooManyOrganisers | OtherKind | RhaiOnly
            | RemoteNotAllowed | BotOffline => 409,
            RequestTimeout => 408,
            TooLarge | ImageTooLarge | ModuleTooLarge => 413,
            TooFast => 429,
            Internal => 500,
            Offline | DatabaseUnavailable | ShuttingDown | NoRunner | ClusterUnavailable => 503,
            StorageFull => 507,
            _ => 400,
        }
    }

    /// The argument that is at fault, where one is.
    pub fn field(self) -> Option<&'static str> {
        use ErrorCode::*;
        Some(match self {
            UsernameLength | UsernameCharacters | UsernameTaken => "username",
            PasswordLength => "password",
            PasswordMismatch => "confirm",
            TitleLength => "title",
            DescriptionLength => "description",
            CodeLength | UnknownModule | OtherKind => "code",
            StaleVersion => "base_version",
            BadPage => "page",
            NicknameLength => "nickname",
            NotYourPassword => "password",
            TournamentNameLength => "name",
            BadDeadline => "deadline",
            BadGamesPerPairing => "games_per_pairing",
            NoYardstick => "house",
            NotInvited => "key",
            PinNameLength | TokenNameLength => "name",
            WrongInvite => "invite",
            InviteCodeLength => "invite_code",
            NoAcceptedMove => "accepted",
            BadPosition => "position",
            BadMemory | PartnerChanged => "memory",
            SearchLength => "search",
            ClassNameLength => "name",
            RosterTooLong | RosterEmpty | RosterRows | RosterNotUtf8 => "roster",
            RosterColumns => "username_column",
            RosterNotXlsx => "roster",
            NoSuchUser => "username",
            AssignmentNameLength => "name",
            BriefLength => "brief",
            NoOpponent => "house",
            BadGames => "games",
            ExtensionTooEarly => "deadline",
            HeirNotATeacher => "username",
            AlreadyAStudent => "username",
            SamePassword => "new_password",
            StaleAssignment => "base_revision",
            TournamentDescriptionLength => "description",
            BadRounds => "rounds",
            BadTop => "top",
            SourceNotFinal => "source",
            _ => return None,
        })
    }
}

/// The body of every error reply. `message` is English; a page words `code` for its reader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    pub code: ErrorCode,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The seconds until a rate limit would let the request through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u32>,
}

impl ApiError {
    pub fn in_field(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }

    /// Adds the cause to the message.
    pub fn because(self, cause: impl std::fmt::Display) -> Self {
        Self { message: format!("{} ({cause})", self.message), ..self }
    }
}

impl From<ErrorCode> for ApiError {
    fn from(code: ErrorCode) -> Self {
        let message = english_message(code).to_owned();
        Self { code, message, field: code.field().map(str::to_owned), retry_after: None }
    }
}

// Defines `english_message`. build.rs makes it from locales/en/error.toml.
include!(concat!(env!("OUT_DIR"), "/english_message.rs"));
