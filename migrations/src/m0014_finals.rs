//! Knockouts, Swiss rounds, results that are held back, and entries that can be restored.

use sea_orm_migration::prelude::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

const COLUMNS: &str = "
    ALTER TABLE tournaments ADD COLUMN description text NOT NULL DEFAULT '';
    ALTER TABLE tournaments ADD COLUMN walls integer NOT NULL DEFAULT 20;
    ALTER TABLE tournaments ADD COLUMN is_private boolean NOT NULL DEFAULT false;
    ALTER TABLE tournaments ADD COLUMN swiss_rounds integer;
    ALTER TABLE tournaments ADD COLUMN top integer;
    ALTER TABLE tournaments ADD COLUMN has_matches boolean NOT NULL DEFAULT false;
    ALTER TABLE tournaments ADD COLUMN begins_held boolean NOT NULL DEFAULT false;
    ALTER TABLE tournaments ADD COLUMN held_from integer;
    ALTER TABLE tournaments ADD COLUMN has_games_to_list boolean NOT NULL DEFAULT false;
    ALTER TABLE tournaments ADD COLUMN show_step integer NOT NULL DEFAULT 0;
    ALTER TABLE tournaments ADD COLUMN show_match integer NOT NULL DEFAULT 0;
    ALTER TABLE tournaments ADD COLUMN show_stage text NOT NULL DEFAULT 'overview';
    ALTER TABLE tournaments ADD COLUMN show_moved_at bigint NOT NULL DEFAULT 0;
    ALTER TABLE entrants ADD COLUMN seed integer NOT NULL DEFAULT 1000000;
    ALTER TABLE entrants ADD COLUMN absence text;
    ALTER TABLE entrants ADD COLUMN was_entered_by_seeding boolean NOT NULL DEFAULT false;
    ALTER TABLE tournament_games ADD COLUMN unlisted text;
    ALTER TABLE bots ADD COLUMN suspended_version integer;
    ALTER TABLE users ADD COLUMN rated_at timestamp with time zone;
    UPDATE entrants SET absence = 'left_out' WHERE is_removed";

const TABLES: &str = "
    CREATE TABLE tournament_organisers (
        tournament_id bigint NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
        user_id bigint NOT NULL REFERENCES users (id) ON DELETE CASCADE,
        PRIMARY KEY (tournament_id, user_id)
    );
    CREATE TABLE tournament_matches (
        tournament_id bigint NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
        number integer NOT NULL,
        round integer NOT NULL,
        first_id bigint NOT NULL,
        second_id bigint,
        games integer NOT NULL,
        wins integer NOT NULL,
        draws integer NOT NULL,
        losses integer NOT NULL,
        walkover_id bigint,
        PRIMARY KEY (tournament_id, number)
    );
    CREATE INDEX tournament_organisers_by_user ON tournament_organisers (user_id);
    CREATE UNIQUE INDEX tournament_matches_by_entrants ON tournament_matches (first_id, second_id);
    CREATE INDEX tournaments_with_games_to_list ON tournaments (has_games_to_list);
    CREATE INDEX unlisted_tournament_games ON tournament_games (first_id) WHERE unlisted IS NOT NULL";

/// The matches of a tournament that has started used to be worked out from its entrants.
const MATCHES: &str = "
    INSERT INTO tournament_matches
        (tournament_id, number, round, first_id, second_id, games, wins, draws, losses)
    SELECT tournaments.id,
        row_number() OVER (PARTITION BY tournaments.id ORDER BY other.id - one.id, one.id) - 1,
        1, one.id, other.id, games_per_pairing,
        count(CASE WHEN result = 1 THEN 1 END),
        count(CASE WHEN result = 0 THEN 1 END),
        count(CASE WHEN result = -1 THEN 1 END)
    FROM tournaments
    JOIN entrants AS one ON one.tournament_id = tournaments.id AND NOT one.is_removed
    JOIN entrants AS other
        ON other.tournament_id = tournaments.id AND NOT other.is_removed AND other.id > one.id
    LEFT JOIN tournament_games ON first_id = one.id AND second_id = other.id
    WHERE phase <> 'open'
        AND (format = 'round_robin' OR (one.house IS NULL) <> (other.house IS NULL))
    GROUP BY tournaments.id, one.id, other.id;
    UPDATE tournaments SET has_matches = true WHERE id IN (SELECT tournament_id FROM tournament_matches)";

const LAST_RATED_GAMES: &str = "
    UPDATE users SET rated_at = (
        SELECT started_at FROM games WHERE id = (
            SELECT max(game_id) FROM game_players
            WHERE user_id = users.id AND kind = 'live' AND rating_after IS NOT NULL
        )
    )
    WHERE wins + draws + losses > 0";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for statements in [COLUMNS, TABLES, MATCHES, LAST_RATED_GAMES] {
            manager.get_connection().execute_unprepared(statements).await?;
        }
        Ok(())
    }
}
