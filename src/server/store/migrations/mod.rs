//! The schema's history. A released migration is never edited: add another.

mod m0001_first_tables;
mod m0002_workshop;

use sea_orm_migration::{MigrationTrait, MigratorTrait};

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![Box::new(m0001_first_tables::Migration), Box::new(m0002_workshop::Migration)]
    }
}
