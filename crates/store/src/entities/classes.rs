//! The rows of classes and their assignments. A time that is a number is a Unix time.

table!(class, "classes", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub name: String,
    pub join_key: String,
    pub is_archived: bool,
});

table!(class_member, "class_members", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub class_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_id: i64,
    pub role: DbClassRole,
    pub real_name: String,
    /// This class made the account. The two are deleted together.
    pub is_made_here: bool,
});

table!(assignment, "assignments", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub class_id: i64,
    pub name: String,
    pub deadline: i64,
    /// In seconds, as the deadline was given. The gradebook's times have it too.
    pub utc_offset: i32,
    pub admits_late: bool,
    pub is_released: bool,
    pub revision: i32,
    /// House bots' names, with commas between them.
    pub house: String,
    pub games: i32,
    pub pass_mark: i32,
    pub allows: DbAllowedBots,
    /// The site's when it was made, so that a host who changes that changes no mark.
    pub budget: i64,
    pub practice_seed: i64,
    pub marking_seed: i64,
    /// A copy of one of the staff's bots.
    pub hidden_code: Option<String>,
    pub brief: String,
    pub starter: String,
});

// One student's standing in one assignment. It has their names, since it outlives their account.
table!(mark, "marks", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub assignment_id: i64,
    pub user_id: Option<i64>,
    pub username: String,
    pub real_name: String,
    pub extension: Option<i64>,
    pub attempts: i32,
    pub started_at: Option<i64>,
    pub best_score: Option<f64>,
    /// Two rows of `submissions`: the newest, and the one that is marked.
    pub latest_id: Option<i64>,
    pub counted_id: Option<i64>,
    pub override_score: Option<f64>,
    pub override_note: String,
});

// It has a copy of the bot, and `bot_id` has no foreign key, since it outlives that.
table!(submission, "submissions", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub mark_id: i64,
    pub submitted_at: i64,
    pub bot_id: i64,
    pub title: String,
    pub version: i32,
    pub kind: DbBotKind,
    pub code: String,
});

// A submission's games on one set of maps. To play them again is to replace this row, so a game that
// was running for the old one finds nothing to add itself to.
table!(series, "series", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub submission_id: i64,
    pub maps: DbMaps,
    pub games_left: i32,
    pub wins: i32,
    pub draws: i32,
    pub losses: i32,
    pub forfeits: i32,
    /// A `Failure`, as JSON.
    pub failure: Option<String>,
});

// These are not in `games`, where every user could read them.
table!(series_game, "series_games", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub series_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub number: i32,
    /// The opponent. Null for the hidden bot.
    pub house: Option<DbHouse>,
    /// This and `result` are the student's.
    pub seat: DbSeat,
    pub result: DbGameResult,
    /// A `Record`, as JSON.
    pub record: String,
});

table!(comment, "comments", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub class_id: i64,
    pub student_id: i64,
    pub author_id: Option<i64>,
    /// A `Topic`, as it is written.
    pub topic: String,
    pub line: i32,
    pub quote: String,
    pub text: String,
    pub written_at: TimeDateTimeWithTimeZone,
});
