//! The schema's history. A released migration is never edited: add another.

mod m0001_first_tables;
mod m0002_workshop;
mod m0003_competition;
mod m0004_moderation;
mod m0005_totals;
mod m0006_nickname_index;
mod m0007_lobby;
mod m0008_fewer_totals;
mod m0009_lasting_games;
mod m0010_sessions;
mod m0011_quotas;
mod m0012_lessons;
mod m0013_classes;
mod m0014_finals;
mod m0015_other_languages;

use sea_orm_migration::{MigrationTrait, MigratorTrait};

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_first_tables::Migration),
            Box::new(m0002_workshop::Migration),
            Box::new(m0003_competition::Migration),
            Box::new(m0004_moderation::Migration),
            Box::new(m0005_totals::Migration),
            Box::new(m0006_nickname_index::Migration),
            Box::new(m0007_lobby::Migration),
            Box::new(m0008_fewer_totals::Migration),
            Box::new(m0009_lasting_games::Migration),
            Box::new(m0010_sessions::Migration),
            Box::new(m0011_quotas::Migration),
            Box::new(m0012_lessons::Migration),
            Box::new(m0013_classes::Migration),
            Box::new(m0014_finals::Migration),
            Box::new(m0015_other_languages::Migration),
        ]
    }
}
