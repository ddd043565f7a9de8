//! Whether a database is blank, of an older release, or current.

use anyhow::{Context, ensure};
use kob_migrations::Migrator;
use sea_orm::{DatabaseConnection, EntityTrait};
use sea_orm_migration::{MigratorTrait, SchemaManager, seaql_migrations};

use crate::database::plainly;

#[derive(PartialEq)]
pub enum Schema {
    Blank,
    Older,
    Current,
}

impl Schema {
    /// Writes nothing. A schema that this release does not know is an error.
    pub async fn of(database: &DatabaseConnection) -> anyhow::Result<Self> {
        let applied = async {
            match SchemaManager::new(database).has_table("seaql_migrations").await? {
                true => seaql_migrations::Entity::find().all(database).await,
                false => Ok(Vec::new()),
            }
        };
        let applied = applied.await.map_err(plainly).context("cannot read the database")?;
        let known = Migrator::migrations();
        ensure!(
            applied.iter().all(|row| known.iter().any(|migration| migration.name() == row.version)),
            "the database is from a newer release than this kob ({}); upgrade kob",
            env!("CARGO_PKG_VERSION")
        );
        Ok(match applied.len() {
            0 => Self::Blank,
            some if some < known.len() => Self::Older,
            _ => Self::Current,
        })
    }
}

#[cfg(test)]
mod tests {
    use kob_protocol::{BotId, GameFilter, GameId, Opponent, UserId};
    use sea_orm::ConnectionTrait;

    use super::*;
    use crate::{PageNumber, Store, Window, scratch::Scratch};

    async fn first_release() -> Scratch {
        let scratch = Scratch::new().await;
        let old = scratch.database.connect(1).await.unwrap();
        Migrator::up(&old, Some(1)).await.unwrap();
        old.execute_unprepared(include_str!("first_tables_sample.sql")).await.unwrap();
        old.close().await.unwrap();
        scratch
    }

    #[tokio::test]
    async fn what_the_first_tables_hold_opens_whole() {
        let scratch = first_release().await;
        let store = Store::open(&scratch.database).await.unwrap();
        let bot = store.bot(BotId(1)).await.unwrap().unwrap();
        assert_eq!((&*bot.title, &*bot.code), ("蛇", "fn choose(game) { LEFT }"));
        assert_eq!((bot.version, bot.shared, bot.ladder_version), (2, false, None));
        assert_eq!(store.version(bot.id, 1).await.unwrap().unwrap().code, "fn choose(game) { UP }");
        assert_eq!(store.account(bot.owner).await.unwrap().unwrap().user.rating, 1662);
        assert_eq!(store.player_rankings(Window::Page(PageNumber::FIRST)).await.unwrap().total, 1);

        let (player, bot) = (Some(UserId(1)), Some(Opponent::Bot(bot.id)));
        for (filter, games) in [
            (GameFilter::default(), vec![2, 1]),
            (GameFilter { player, ..Default::default() }, vec![2, 1]),
            (GameFilter { bot, ..Default::default() }, vec![2, 1]),
            (GameFilter { bot, lost: true, ..Default::default() }, vec![2]),
        ] {
            let listed = store.games(&filter, PageNumber::FIRST).await.unwrap();
            assert_eq!(listed.total, games.len() as u64, "{filter:?}");
            assert!(listed.items.iter().map(|game| game.id).eq(games.into_iter().map(GameId)));
        }
    }

    #[tokio::test]
    async fn a_migration_that_fails_leaves_no_trace() {
        let scratch = first_release().await;
        let old = scratch.database.connect(1).await.unwrap();
        old.execute_unprepared("CREATE TABLE pins (in_the_way integer)").await.unwrap();
        assert!(Store::open(&scratch.database).await.is_err());
        assert!(old.execute_unprepared("SELECT shared FROM bots").await.is_err());
        old.execute_unprepared("DROP TABLE pins").await.unwrap();
        Store::open(&scratch.database).await.unwrap();
    }

    #[tokio::test]
    async fn a_database_from_a_newer_release_is_refused() {
        let scratch = Scratch::new().await;
        let store = Store::open(&scratch.database).await.unwrap();
        let future = "INSERT INTO seaql_migrations VALUES ('m9999_future', 0)";
        store.writer.execute_unprepared(future).await.unwrap();
        let refusal = Store::open(&scratch.database).await.err().unwrap().to_string();
        assert!(refusal.contains("from a newer release"), "{refusal}");
    }
}
