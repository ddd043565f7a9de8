//! The rows of each table.

macro_rules! table {
    ($module:ident, $name:literal, { $($columns:tt)* }) => {
        pub mod $module {
            use sea_orm::entity::prelude::*;

            #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
            #[sea_orm(table_name = $name)]
            pub struct Model { $($columns)* }

            #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }
    };
}

table!(setting, "settings", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub name: String,
    pub value: String,
});

table!(user, "users", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub username: String,
    pub username_key: String,
    pub nickname: String,
    pub password_hash: String,
    pub token_epoch: i32,
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub wins: i32,
    pub draws: i32,
    pub losses: i32,
    pub created_at: TimeDateTimeWithTimeZone,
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
    pub ladder_version: Option<i32>,
});

table!(bot_version, "bot_versions", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub bot_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub version: i32,
    pub code: String,
    pub compile_error: Option<String>,
    pub created_at: TimeDateTimeWithTimeZone,
});

table!(pin, "pins", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub bot_id: i64,
    pub name: String,
    pub position: String,
    pub seed: i64,
    pub memory: Option<String>,
    /// A digit for each direction.
    pub accepted: String,
});

table!(game, "games", {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub map: String,
    pub a_steps: String,
    pub b_steps: String,
    pub loser: Option<String>,
    /// Null while the game is being played.
    pub reason: Option<String>,
    pub seed: i64,
    pub budget: i64,
    pub rated: bool,
    pub started_at: TimeDateTimeWithTimeZone,
});

table!(game_player, "game_players", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub seat: i32,
    pub user_id: Option<i64>,
    pub bot_id: Option<i64>,
    pub bot_version: Option<i32>,
    pub bot_title: Option<String>,
    pub house: Option<String>,
    pub rating_before: Option<i32>,
    pub rating_after: Option<i32>,
    pub failure: Option<String>,
});
