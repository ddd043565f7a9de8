//! Counts of the space that each user takes, for quotas. Of the games that exist, only those of a
//! tournament can be traced to whoever caused them. The rest count against nobody.

use sea_orm_migration::prelude::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

const COLUMNS: &str = "
    ALTER TABLE bots ADD COLUMN oldest_version integer NOT NULL DEFAULT 1;
    ALTER TABLE bots ADD COLUMN stored_kib bigint NOT NULL DEFAULT 0;
    ALTER TABLE tournaments ADD COLUMN stored_kib bigint NOT NULL DEFAULT 0;
    ALTER TABLE users ADD COLUMN games_caused bigint NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN payer_id bigint;
    ALTER TABLE games ADD COLUMN tournament_id bigint;
    CREATE INDEX games_by_payer ON games (payer_id, id) WHERE payer_id IS NOT NULL;
    CREATE INDEX games_by_tournament ON games (tournament_id, id) WHERE tournament_id IS NOT NULL";

const COUNTS: &str = "
    UPDATE bots SET stored_kib =
        (SELECT coalesce(sum(4 + octet_length(code) / 1024), 0)
         FROM bot_versions WHERE bot_id = bots.id)
        + (SELECT coalesce(sum(4 + octet_length(coalesce(memory, '')) / 1024), 0)
           FROM pins WHERE bot_id = bots.id);
    UPDATE tournaments SET stored_kib = 4 +
        (SELECT coalesce(sum(4 + octet_length(code) / 1024), 0)
         FROM entrants WHERE tournament_id = tournaments.id AND tournaments.collects_code);
    UPDATE games SET payer_id = tournaments.organiser_id, tournament_id = tournaments.id
    FROM tournament_games
        JOIN entrants ON entrants.id = first_id
        JOIN tournaments ON tournaments.id = entrants.tournament_id
    WHERE game_id = games.id;
    UPDATE users SET games_caused = (SELECT count(*) FROM games WHERE payer_id = users.id)";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.get_connection().execute_unprepared(COLUMNS).await?;
        manager.get_connection().execute_unprepared(COUNTS).await?;
        Ok(())
    }
}
