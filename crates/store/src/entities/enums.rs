//! How enums are stored. The columns are plain `text` and `integer` on both databases. Reading a
//! value that is not listed here is an error. Stored values never change: sites hold them, and the
//! triggers of the totals name some.

use kob_protocol::{
    AllowedBots, BotKind, ClassRole, Format, GameKind, House, LadderState, Maps, Phase, ShowStage,
    TokenScope,
};
use kob_rules::{GameResult, Loser, Reason, Seat};
use sea_orm::entity::prelude::*;

/// The rules and the protocol are also compiled for the browser, so their enums cannot derive
/// SeaORM's traits. This declares a twin with the same variants, and `From` in both directions.
macro_rules! stored_enum {
    ($stored:ident for $original:ident as text { $($variant:ident = $value:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
        #[sea_orm(rs_type = "String", db_type = "Text")]
        pub enum $stored { $(#[sea_orm(string_value = $value)] $variant,)* }

        conversions!($stored, $original, $($variant)*);
    };
    ($stored:ident for $original:ident as integer { $($variant:ident = $value:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
        #[sea_orm(rs_type = "i32", db_type = "Integer")]
        pub enum $stored { $(#[sea_orm(num_value = $value)] $variant,)* }

        conversions!($stored, $original, $($variant)*);
    };
}

macro_rules! conversions {
    ($stored:ident, $original:ident, $($variant:ident)*) => {
        impl From<$original> for $stored {
            fn from(value: $original) -> Self {
                match value { $($original::$variant => Self::$variant,)* }
            }
        }

        impl From<$stored> for $original {
            fn from(value: $stored) -> Self {
                match value { $($stored::$variant => Self::$variant,)* }
            }
        }
    };
}

stored_enum!(DbLoser for Loser as text {
    A = "A",
    B = "B",
    Both = "all",
});

stored_enum!(DbReason for Reason as text {
    Crash = "crash",
    Timeout = "timeout",
    Resign = "resign",
    BotError = "bot_error",
    BotBudget = "bot_budget",
    BotTime = "bot_time",
    BotMemory = "bot_memory",
    Aborted = "aborted",
});

stored_enum!(DbGameKind for GameKind as text {
    Live = "live",
    Ladder = "ladder",
    Tournament = "tournament",
});

stored_enum!(DbHouse for House as text {
    Random = "random",
    Flood = "flood",
    Dfs = "dfs",
    Strategist = "strategist",
    King = "king",
    Emperor = "emperor",
});

stored_enum!(DbBotKind for BotKind as text {
    Rhai = "rhai",
    Wasm = "wasm",
    Remote = "remote",
});

stored_enum!(DbAllowedBots for AllowedBots as text {
    Rhai = "rhai",
    Budgeted = "budgeted",
    Any = "any",
});

stored_enum!(DbSeat for Seat as integer {
    A = 0,
    B = 1,
});

stored_enum!(DbGameResult for GameResult as integer {
    Win = 1,
    Draw = 0,
    Loss = -1,
});

stored_enum!(DbLadderState for LadderState as text {
    Placing = "placing",
    Settling = "settling",
    Settled = "settled",
    Paused = "paused",
    Left = "left",
});

stored_enum!(DbTokenScope for TokenScope as text {
    Bots = "bots",
    All = "all",
});

stored_enum!(DbClassRole for ClassRole as text {
    Teacher = "teacher",
    Assistant = "assistant",
    Student = "student",
    Invited = "invited",
});

stored_enum!(DbMaps for Maps as text {
    Practice = "practice",
    Marking = "marking",
});

stored_enum!(DbFormat for Format as text {
    RoundRobin = "round_robin",
    Gauntlet = "gauntlet",
    Knockout = "knockout",
    Swiss = "swiss",
});

stored_enum!(DbShowStage for ShowStage as text {
    Overview = "overview",
    Introduction = "introduction",
    Game = "game",
    Score = "score",
    Podium = "podium",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text")]
pub enum DbAbsence {
    #[sea_orm(string_value = "withdrawn")]
    Withdrawn,
    #[sea_orm(string_value = "left_out")]
    LeftOut,
}

stored_enum!(DbPhase for Phase as text {
    Open = "open",
    Running = "running",
    Finished = "finished",
});

#[cfg(test)]
mod tests {
    use std::fmt::{Debug, Display};

    use sea_orm::{DbBackend, QueryTrait};

    use super::*;
    use crate::{
        StoreError,
        database::test_database::{TestDatabase, add_bot, add_tournament},
        entities::game_player,
    };

    /// Each variant as `Name=value`.
    fn spellings<E: ActiveEnum<Value: Display> + Debug>() -> String {
        let each = E::iter().map(|variant| format!("{variant:?}={}", variant.to_value()));
        each.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_value_is_stored_as_the_first_release_stored_it() {
        assert_eq!(spellings::<DbLoser>(), "A=A B=B Both=all");
        assert_eq!(
            spellings::<DbReason>(),
            "Crash=crash Timeout=timeout Resign=resign BotError=bot_error BotBudget=bot_budget \
             BotTime=bot_time BotMemory=bot_memory Aborted=aborted"
        );
        assert_eq!(spellings::<DbGameKind>(), "Live=live Ladder=ladder Tournament=tournament");
        assert_eq!(
            spellings::<DbHouse>(),
            "Random=random Flood=flood Dfs=dfs Strategist=strategist King=king Emperor=emperor"
        );
        assert_eq!(spellings::<DbSeat>(), "A=0 B=1");
        assert_eq!(spellings::<DbGameResult>(), "Win=1 Draw=0 Loss=-1");
        assert_eq!(
            spellings::<DbLadderState>(),
            "Placing=placing Settling=settling Settled=settled Paused=paused Left=left"
        );
        assert_eq!(
            spellings::<DbFormat>(),
            "RoundRobin=round_robin Gauntlet=gauntlet Knockout=knockout Swiss=swiss"
        );
        assert_eq!(spellings::<DbPhase>(), "Open=open Running=running Finished=finished");
    }

    #[test]
    fn a_query_casts_to_no_enum_type_since_postgresql_has_none_of_ours() {
        let query = game_player::Entity::find()
            .filter(game_player::Column::Kind.eq(DbGameKind::Ladder))
            .filter(game_player::Column::Result.eq(DbGameResult::Loss));
        let sql = query.build(DbBackend::Postgres).to_string();
        assert!(!sql.contains("CAST") && !sql.contains("::"), "{sql}");
        assert!(sql.ends_with(r#""kind" = 'ladder' AND "game_players"."result" = -1"#), "{sql}");
    }

    #[tokio::test]
    async fn an_unknown_phase_is_an_error() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        let organiser = add_bot(&store, "ada").await.owner;
        let id = add_tournament(&store, organiser).await;
        assert_eq!(store.tournament(id).await.unwrap().tournament.phase, Phase::Open);

        store.writer.execute_unprepared("UPDATE tournaments SET phase = 'delayed'").await.unwrap();
        assert_eq!(store.tournament(id).await.err(), Some(StoreError::Internal));
    }

    #[tokio::test]
    async fn an_unknown_value_in_a_nullable_column_is_not_taken_for_null() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        let organiser = add_bot(&store, "ada").await.owner;
        let id = add_tournament(&store, organiser).await;

        store.writer.execute_unprepared("UPDATE entrants SET house = 'queen'").await.unwrap();
        assert_eq!(store.entrants(id).await.err(), Some(StoreError::Internal));
    }
}
