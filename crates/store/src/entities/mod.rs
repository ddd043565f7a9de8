//! The rows of each table.

pub mod enums;
pub mod values;

/// Declares a module with a table's SeaORM entity: `Model`, `ActiveModel`, `Column` and `Entity`.
macro_rules! table {
    ($module:ident, $name:literal, { $($columns:tt)* }) => {
        pub mod $module {
            use sea_orm::entity::prelude::*;

            #[allow(unused_imports, reason = "not every table has an enum")]
            use crate::entities::enums::*;

            #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
            #[sea_orm(table_name = $name)]
            pub struct Model { $($columns)* }

            #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }
    };
}

// After the macro, which it uses.
mod classes;
mod tournaments;
pub use classes::*;
pub use tournaments::*;

table!(setting, "settings", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub name: String,
    pub value: String,
});

table!(user, "users", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub username: String,
    /// The username in the form in which two are compared. It is unique.
    pub username_key: String,
    pub nickname: String,
    pub password_hash: String,
    /// A session token is valid only while it carries this number.
    pub token_epoch: i32,
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub wins: i32,
    pub draws: i32,
    pub losses: i32,
    pub created_at: TimeDateTimeWithTimeZone,
    pub language: Option<String>,
    pub is_admin: bool,
    pub is_banned: bool,
    /// How many games have this user as their `payer_id`.
    pub games_caused: i64,
    pub is_teacher: bool,
    pub must_choose_password: bool,
    /// When they last played a rated game. `deviation` is as it was then.
    pub rated_at: Option<TimeDateTimeWithTimeZone>,
});

// A session token is valid unless its row says that it has ended. So signing in needs no write, and
// works on a full disk. A token that has no row gets one when it is used.
table!(session, "sessions", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub number: i64,
    pub device: String,
    pub address: String,
    /// This and `expires_at` are Unix times.
    pub used_at: i64,
    pub expires_at: i64,
    pub is_ended: bool,
});

table!(personal_token, "personal_tokens", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub user_id: i64,
    pub name: String,
    /// SHA-256, which is enough for a secret that is random.
    pub hash: String,
    pub created_at: TimeDateTimeWithTimeZone,
    pub scope: DbTokenScope,
});

// Only triggers write it. `lists::totals` explains it.
table!(total, "totals", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub name: String,
    #[sea_orm(primary_key, auto_increment = false)]
    pub slot: i64,
    pub amount: i32,
});

table!(bot, "bots", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub owner_id: i64,
    pub title: String,
    pub description: String,
    pub version: i32,
    pub created_at: TimeDateTimeWithTimeZone,
    pub updated_at: TimeDateTimeWithTimeZone,
    pub shared: bool,
    /// The version that is on the ladder, if one is.
    pub ladder_version: Option<i32>,
    /// By an admin.
    pub is_paused: bool,
    /// Every version from this one on is kept.
    pub oldest_version: i32,
    /// What its versions and pins count for in its owner's quota.
    pub stored_kib: i64,
    pub revision: i64,
    /// Unique among its owner's bots, so that a repeated request makes no second one.
    pub creation_key: Option<String>,
    /// The version that a pause or a ban took off the ladder, to be put back if that is undone.
    pub suspended_version: Option<i32>,
    pub kind: DbBotKind,
    /// A random number for a remote bot's latest socket.
    pub connection: i64,
    /// A Unix time, which that socket keeps putting off. Once it has closed, this is when it did.
    pub online_until: i64,
});

table!(module, "modules", {
    /// A `ModuleRef`, which is also the code of whatever uses it.
    #[sea_orm(primary_key, auto_increment = false)]
    pub name: String,
    pub uploader_id: Option<i64>,
    pub kib: i64,
    /// A Unix time until which it stays even if nothing uses it: it is uploaded before it is saved.
    pub kept_until: i64,
    pub bytes: Vec<u8>,
});

table!(lesson_progress, "lesson_progress", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub lesson: String,
    pub attempts: i32,
    pub attempted_at: TimeDateTimeWithTimeZone,
    /// Its place in the queue of passes to confirm.
    pub queued_at: TimeDateTimeWithTimeZone,
    /// A browser has reported a pass.
    pub is_claimed: bool,
    pub code_to_confirm: Option<String>,
    /// The code that passed on the server.
    pub confirmed_code: Option<String>,
    /// The Unix time of the first attempt, where that is known.
    pub started_at: Option<i64>,
    /// The most games that have counted in one attempt, as a browser reported.
    pub best_games: Option<i32>,
    /// A `Failure`, as JSON.
    pub last_failure: Option<String>,
    /// Kept only for a student of a class, whose staff can read it.
    pub last_code: Option<String>,
});

table!(bot_version, "bot_versions", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub bot_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub version: i32,
    pub code: String,
    /// A `Failure`, as JSON.
    pub compile_error: Option<String>,
    pub created_at: TimeDateTimeWithTimeZone,
});

// A position that a bot is tested on.
table!(pin, "pins", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub bot_id: i64,
    pub name: String,
    pub position: String,
    pub seed: i64,
    pub memory: Option<String>,
    /// The moves that pass the test, with a digit for each.
    pub accepted: String,
});

table!(game, "games", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub map: String,
    pub a_steps: String,
    pub b_steps: String,
    pub loser: Option<DbLoser>,
    /// Null while the game is being played.
    pub reason: Option<DbReason>,
    pub seed: i64,
    pub budget: i64,
    pub rated: bool,
    pub started_at: TimeDateTimeWithTimeZone,
    pub kind: DbGameKind,
    /// The user who caused it, and in whose quota it counts.
    pub payer_id: Option<i64>,
    /// It stays if the tournament is deleted.
    pub tournament_id: Option<i64>,
});

table!(game_player, "game_players", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub seat: DbSeat,
    pub user_id: Option<i64>,
    pub bot_id: Option<i64>,
    pub bot_version: Option<i32>,
    pub bot_title: Option<String>,
    pub bot_kind: DbBotKind,
    pub house: Option<DbHouse>,
    pub rating_before: Option<i32>,
    pub rating_after: Option<i32>,
    /// A `Failure`, as JSON.
    pub failure: Option<String>,
    /// A copy of the game's. It says whose the ratings are: the user's, or on the ladder the bot's.
    pub kind: DbGameKind,
    /// Null while the game is being played, and if it was aborted.
    pub result: Option<DbGameResult>,
});

table!(avatar, "avatars", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_id: i64,
    pub png: Vec<u8>,
});

// A user's bot or a house bot. A row stays when its bot leaves, so that the bot comes
// back with its rating.
table!(ladder, "ladder", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub bot_id: Option<i64>,
    pub owner_id: Option<i64>,
    pub house: Option<DbHouse>,
    pub version: i32,
    pub state: DbLadderState,
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub wins: i32,
    pub draws: i32,
    pub losses: i32,
    pub version_games: i32,
    pub recent_forfeits: i32,
    /// The id of the game after which it was paused for forfeiting.
    pub paused_by: Option<i64>,
    /// What its side of its last game took.
    pub cpu_seconds: f64,
});

// A ladder game that is planned and not yet stored. `a_id` and `b_id` are rows of `ladder`.
table!(ladder_fixture, "ladder_fixtures", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub payer_id: i64,
    pub a_id: i64,
    pub b_id: i64,
    pub seed: i64,
});

// One bot's results against one opponent. Both ids are rows of `ladder`.
table!(ladder_record, "ladder_records", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub entry_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub opponent_id: i64,
    pub wins: i32,
    pub draws: i32,
    pub losses: i32,
});

table!(lobby_entry, "lobby_entries", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub kind: String,
    #[sea_orm(primary_key, auto_increment = false)]
    pub key: String,
    pub value: String,
    pub expires_at: i64,
    pub label: Option<String>,
});
