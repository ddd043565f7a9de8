//! Whether a database is blank, of an older release, or current, and bringing it up to date.

use anyhow::{Context, ensure};
use kob_migrations::Migrator;
use sea_orm::{ConnectionTrait, DatabaseConnection, DbErr, EntityTrait};
use sea_orm_migration::{MigratorTrait, SchemaManager, seaql_migrations};

use super::{Database, locks::MIGRATION_LOCK};
use crate::error::readable_error;

#[derive(PartialEq)]
pub enum Schema {
    Blank,
    Older { migrations: usize },
    Current,
}

impl Schema {
    /// Writes nothing. A schema that this release does not know is an error.
    pub async fn of(database: &DatabaseConnection) -> anyhow::Result<Self> {
        let applied = applied_migrations(database).await.map_err(readable_error);
        let applied = applied.context("cannot read the database")?;
        let known = Migrator::migrations();
        ensure!(
            applied.iter().all(|row| known.iter().any(|migration| migration.name() == row.version)),
            "the database is from a newer release than this kob ({}); upgrade kob",
            env!("CARGO_PKG_VERSION")
        );
        Ok(match applied.len() {
            0 => Self::Blank,
            count if count < known.len() => Self::Older { migrations: count },
            _ => Self::Current,
        })
    }
}

async fn applied_migrations(
    database: &DatabaseConnection,
) -> Result<Vec<seaql_migrations::Model>, DbErr> {
    if !SchemaManager::new(database).has_table("seaql_migrations").await? {
        return Ok(Vec::new());
    }
    seaql_migrations::Entity::find().all(database).await
}

pub async fn migrate(database: &Database, writer: &DatabaseConnection) -> anyhow::Result<()> {
    if let Database::Sqlite(_) = database {
        return apply_migrations(writer).await;
    }
    // A cluster's processes may all start at once, so they migrate one at a time. The lock is
    // released when its connection closes.
    let lock_holder = database.connect().await?;
    lock_holder.execute_unprepared(&format!("SELECT pg_advisory_lock({MIGRATION_LOCK})")).await?;
    apply_migrations(writer).await?;
    Ok(lock_holder.close().await?)
}

async fn apply_migrations(writer: &DatabaseConnection) -> anyhow::Result<()> {
    // This refuses a database from a newer release.
    Schema::of(writer).await?;
    Migrator::up(writer, None).await.map_err(readable_error).context("cannot migrate the database")
}

#[cfg(test)]
mod tests {
    use kob_protocol::{BotId, GameFilter, GameId, House, Opponent, UserId};
    use serde_json::json;

    use super::*;
    use crate::{
        PageNumber, RankingPage, Store, database::test_database::TestDatabase, entities::total,
    };

    async fn with_the_first_tables() -> TestDatabase {
        let test = TestDatabase::new().await;
        let old = test.database.connect().await.unwrap();
        Migrator::up(&old, Some(1)).await.unwrap();
        old.execute_unprepared(include_str!("first_tables_sample.sql")).await.unwrap();
        old.close().await.unwrap();
        test
    }

    #[tokio::test]
    async fn what_the_first_tables_hold_opens_whole() {
        let test = with_the_first_tables().await;
        let store = Store::open_without_a_lock(&test.database).await.unwrap();
        let bot = store.bot(BotId(1)).await.unwrap().unwrap();
        assert_eq!((&*bot.title, &*bot.code), ("蛇", "fn choose(game) { LEFT }"));
        assert_eq!((bot.version, bot.shared, bot.ladder_version), (2, false, None));
        assert_eq!(store.version(bot.id, 1).await.unwrap().unwrap().code, "fn choose(game) { UP }");
        assert_eq!(store.account(bot.owner).await.unwrap().unwrap().user.rating, 1662);
        assert_eq!(
            store.player_rankings(RankingPage::Numbered(PageNumber::FIRST)).await.unwrap().total,
            1
        );

        let player = Some(UserId(1));
        let bot = Some(Opponent::Bot(bot.id));
        let flood = Some(Opponent::House(House::Flood));
        for (filter, games) in [
            (GameFilter::default(), vec![2, 1]),
            (
                GameFilter { players: player.into_iter().collect(), ..Default::default() },
                vec![2, 1],
            ),
            (GameFilter { bot, ..Default::default() }, vec![2, 1]),
            (GameFilter { bot, lost: true, ..Default::default() }, vec![2]),
            (GameFilter { bot: flood, ..Default::default() }, vec![1]),
            (GameFilter { bot: flood, lost: true, ..Default::default() }, vec![1]),
        ] {
            let listed = store.games(&filter, PageNumber::FIRST).await.unwrap();
            assert_eq!(listed.total, games.len() as u64, "{filter:?}");
            assert!(listed.items.iter().map(|game| game.id).eq(games.into_iter().map(GameId)));
        }
    }

    #[tokio::test]
    async fn an_upgrade_keeps_a_clusters_challenge_links() {
        let test = TestDatabase::new().await;
        let old = test.database.connect().await.unwrap();
        Migrator::up(&old, Some(7)).await.unwrap();
        let player =
            json!({"user": 1, "nickname": "one", "rating": 1500, "bot": null, "house": null});
        for (id, until) in [("later", 9), ("expired", 5)] {
            let entrant = json!({"who": {"user": 1}, "player": player, "code": null});
            let challenge = json!({
                "id": id, "sender": {"user": 1}, "entrant": entrant, "walls": 6, "until": until, "taker": null,
            });
            let insert = format!(
                "INSERT INTO lobby_entries (kind, key, value, expires_at)
                 VALUES ('challenge', '\"{id}\"', '{challenge}', {until}), ('ticket', '{until}', '{{}}', 0)"
            );
            old.execute_unprepared(&insert).await.unwrap();
        }
        old.close().await.unwrap();

        let lobby = test.open().await.read_lobby().await.unwrap();
        assert_eq!(lobby.expired_by(i64::MAX).await.unwrap().len(), 1);
        let row = lobby.labelled("link later").await.unwrap().remove(0);
        let link = json!({"id": "later", "from": player, "walls": 6, "until": 9});
        let person = json!({"state": {"offering_link": link}, "away_until": null});
        assert_eq!((&*row.kind, &*row.key, row.expires_at), ("person", r#"{"user":1}"#, 9));
        assert_eq!(serde_json::from_str::<serde_json::Value>(&row.value).unwrap(), person);
    }

    #[tokio::test]
    async fn an_upgrade_leaves_only_the_totals_that_are_read() {
        let test = with_the_first_tables().await;
        let store = test.open().await;
        let totals = total::Entity::find().all(&store.readers).await.unwrap();
        let mut names: Vec<_> = totals.into_iter().map(|row| row.name).collect();
        names.sort();
        assert_eq!(names, ["flood lost:live", "flood played:live", "games:live", "players"]);
    }

    #[tokio::test]
    async fn a_migration_that_fails_leaves_no_trace() {
        let test = with_the_first_tables().await;
        let old = test.database.connect().await.unwrap();
        old.execute_unprepared("CREATE TABLE pins (in_the_way integer)").await.unwrap();
        assert!(Store::open_without_a_lock(&test.database).await.is_err());
        assert!(old.execute_unprepared("SELECT shared FROM bots").await.is_err());
        old.execute_unprepared("DROP TABLE pins").await.unwrap();
        Store::open_without_a_lock(&test.database).await.unwrap();
    }

    #[tokio::test]
    async fn a_database_from_a_newer_release_is_refused() {
        let test = TestDatabase::new().await;
        let store = Store::open_without_a_lock(&test.database).await.unwrap();
        let future = "INSERT INTO seaql_migrations VALUES ('m9999_future', 0)";
        store.writer.execute_unprepared(future).await.unwrap();
        let refusal = Store::open_without_a_lock(&test.database).await.err().unwrap().to_string();
        assert!(refusal.contains("from a newer release"), "{refusal}");
    }
}
