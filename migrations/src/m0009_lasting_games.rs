//! The lobby and live games outlast a restart. Every server now keeps its lobby in `lobby_entries`,
//! with one entry for each person.

use sea_orm_migration::{prelude::*, schema::*, sea_orm::DbBackend};
use serde_json::{Value, json};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let entries = "lobby_entries";
        manager
            .alter_table(Table::alter().table(entries).add_column(text_null("label")).take())
            .await?;
        for column in ["label", "expires_at"] {
            let mut index = Index::create();
            index.name(format!("{entries}_by_{column}")).table(entries).col(column);
            manager.create_index(index).await?;
        }
        convert_entries(manager).await?;

        // A SQLite site has this table in a file of its own, which the server makes.
        if manager.get_database_backend() == DbBackend::Postgres {
            let progress = Table::create()
                .table("game_progress")
                .col(big_integer("game_key").primary_key())
                .col(big_integer("epoch"))
                .col(text("checkpoint"))
                .take();
            manager.create_table(progress).await?;
        }
        Ok(())
    }
}

/// Of a cluster's entries only challenge links outlasted an upgrade, so only they are converted.
async fn convert_entries(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    let database = manager.get_connection();
    let mut challenges = Query::select();
    challenges.column("value").from("lobby_entries").and_where(Expr::col("kind").eq("challenge"));
    let rows = database.query_all(&challenges).await?;
    database.execute_unprepared("DELETE FROM lobby_entries").await?;

    for row in rows {
        let text: String = row.try_get_by_index(0)?;
        let old: Value =
            serde_json::from_str(&text).map_err(|error| DbErr::Json(error.to_string()))?;
        let sender = &old["entrant"]["player"];
        let link =
            json!({"id": old["id"], "from": sender, "walls": old["walls"], "until": old["until"]});
        let person = json!({"state": {"offering_link": link}, "away_until": null});
        // A sender may also have a row for an expired link, which has not been removed yet.
        let mut keep_the_later = OnConflict::columns(["kind", "key"]);
        keep_the_later.update_columns(["value", "label", "expires_at"]);
        keep_the_later
            .action_and_where(Expr::cust("excluded.expires_at > lobby_entries.expires_at"));
        let mut insert = Query::insert();
        insert.into_table("lobby_entries").columns(["kind", "key", "value", "label", "expires_at"]);
        insert.on_conflict(keep_the_later).values_panic([
            "person".into(),
            old["sender"].to_string().into(),
            person.to_string().into(),
            format!("link {}", old["id"].as_str().unwrap_or_default()).into(),
            old["until"].as_i64().unwrap_or_default().into(),
        ]);
        database.execute(&insert).await?;
    }
    Ok(())
}
