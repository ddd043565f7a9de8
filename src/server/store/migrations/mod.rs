//! The schema's history. A released migration is never edited: add another.

mod m0001_first_tables;
mod m0002_workshop;
mod m0003_competition;

use sea_orm_migration::{MigrationTrait, MigratorTrait};

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_first_tables::Migration),
            Box::new(m0002_workshop::Migration),
            Box::new(m0003_competition::Migration),
        ]
    }
}

#[cfg(test)]
mod tests {
    use sea_orm::ConnectionTrait;

    use super::*;
    use crate::{
        protocol::BotId,
        server::store::{Database, Store, connect},
    };

    #[tokio::test]
    async fn what_the_first_tables_hold_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::File(folder.path().join("kob.sqlite"));
        let old = connect(&database, 1).await.unwrap();
        Migrator::up(&old, Some(1)).await.unwrap();
        old.execute_unprepared(include_str!("first_tables_sample.sql")).await.unwrap();
        old.close().await.unwrap();

        let store = Store::open(&database).await.unwrap();
        let bot = store.bot(BotId(1)).await.unwrap().unwrap();
        assert_eq!((&*bot.title, &*bot.code), ("蛇", "fn choose(game) { LEFT }"));
        assert_eq!((bot.version, bot.shared, bot.ladder_version), (2, false, None));
        assert_eq!(store.version(bot.id, 1).await.unwrap().unwrap().code, "fn choose(game) { UP }");
        assert_eq!(store.account(bot.owner).await.unwrap().unwrap().user.rating, 1662);
    }
}
