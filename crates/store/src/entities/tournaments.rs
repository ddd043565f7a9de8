//! The tables of tournaments.

table!(tournament, "tournaments", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub organiser_id: i64,
    pub name: String,
    /// The secret in the organiser's link, which lets a user enter.
    pub entry_key: String,
    /// Unix time, which every database compares alike.
    pub deadline: i64,
    pub format: DbFormat,
    pub games_per_pairing: i32,
    pub collects_code: bool,
    pub allows: DbAllowedBots,
    pub seed: i64,
    pub phase: DbPhase,
    /// In the matches that have been drawn.
    pub games_left: i32,
    /// It goes up when a round is drawn or games are called off, which tells the scheduler to load them again.
    #[sea_orm(column_name = "removals")]
    pub plan_version: i32,
    /// What it counts for in its organiser's quota, with its code and its unlisted games.
    pub stored_kib: i64,
    pub class_id: Option<i64>,
    pub description: String,
    pub walls: i32,
    pub is_private: bool,
    pub swiss_rounds: Option<i32>,
    pub top: Option<i32>,
    pub has_matches: bool,
    /// It outlasts the last reveal, so that reopening after a rehearsal holds the results again.
    pub begins_held: bool,
    /// The number of the first match whose result is held back, if any is.
    pub held_from: Option<i32>,
    /// Results have been revealed whose games may not be in `games` yet.
    pub has_games_to_list: bool,
    pub show_step: i32,
    pub show_match: i32,
    pub show_stage: DbShowStage,
    /// Unix time in milliseconds.
    pub show_moved_at: i64,
});

table!(co_organiser, "tournament_organisers", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub tournament_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_id: i64,
});

table!(entrant, "entrants", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub tournament_id: i64,
    pub user_id: Option<i64>,
    pub house: Option<DbHouse>,
    pub bot_id: Option<i64>,
    pub title: String,
    pub version: i32,
    pub kind: DbBotKind,
    /// A copy of the bot's, made when the tournament starts or by a seeding that fixes the version.
    /// It is erased at the end, unless the tournament collects code.
    pub code: Option<String>,
    /// The CPU time of its side of a game: a guess at first, which each game then corrects.
    pub game_seconds: f64,
    /// By an organiser. The row stays, to bar its user from entering again.
    pub is_removed: bool,
    /// Entrants are in the order of this, and then of their ids.
    pub seed: i32,
    /// Why it is not in the field, if it is not.
    pub absence: Option<DbAbsence>,
    /// An organiser's seeding made the entry, and not its user.
    pub was_entered_by_seeding: bool,
});

// As `kob_ranking::tournament::Match` describes.
table!(tournament_match, "tournament_matches", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub tournament_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub number: i32,
    pub round: i32,
    pub first_id: i64,
    pub second_id: Option<i64>,
    pub games: i32,
    pub wins: i32,
    pub draws: i32,
    pub losses: i32,
    pub walkover_id: Option<i64>,
});

// A game that has been played between two entrants.
table!(tournament_game, "tournament_games", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub first_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub second_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub number: i32,
    /// 0 while it has no row in `games`.
    pub game_id: i64,
    /// The first entrant's.
    pub result: DbGameResult,
    /// An `UnlistedGame`, as JSON.
    pub unlisted: Option<String>,
});
