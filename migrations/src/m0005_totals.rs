//! COUNT and OFFSET get slow on a long list, so this adds a table of counts. Triggers keep it, so
//! that no write can forget one, not even a cascade. The store's `lists/totals.rs` explains its use.

use sea_orm_migration::{prelude::*, sea_orm::DbBackend};

#[derive(DeriveMigrationName)]
pub struct Migration;

const TABLES: &str = "
    CREATE TABLE totals (
        name text NOT NULL, slot bigint NOT NULL, amount integer NOT NULL, PRIMARY KEY (name, slot)
    );
    DROP INDEX users_by_rating;
    CREATE INDEX users_by_rank ON users (rating DESC, id);
    DROP INDEX ladder_by_rating;
    CREATE INDEX ladder_by_rank ON ladder (rating DESC, id);

    ALTER TABLE game_players ADD COLUMN result integer;
    ALTER TABLE game_players ADD COLUMN repeats_user boolean NOT NULL DEFAULT false;
    ALTER TABLE game_players ADD COLUMN repeats_bot boolean NOT NULL DEFAULT false;
    UPDATE game_players
    SET result = CASE loser WHEN 'all' THEN 0 WHEN substr('AB', seat + 1, 1) THEN -1 ELSE 1 END
    FROM games WHERE games.id = game_id AND loser IS NOT NULL;
    UPDATE game_players
    SET repeats_user = true, repeats_bot = coalesce(a.bot_id = game_players.bot_id, false)
    FROM game_players AS a
    WHERE a.game_id = game_players.game_id AND a.user_id = game_players.user_id
        AND a.seat = 0 AND game_players.seat = 1";

/// Each row that meets the condition counts once, in a slot of a named total. All three are SQL
/// expressions, in which `@` stands for the row.
struct Total {
    name: String,
    slot: String,
    condition: String,
}

fn total(name: &str, slot: &str, condition: &str) -> Total {
    Total { name: name.to_owned(), slot: slot.to_owned(), condition: condition.to_owned() }
}

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let (database, backend) = (manager.get_connection(), manager.get_database_backend());
        database.execute_unprepared(TABLES).await?;
        let band = rating_band(backend);
        // Each table, the columns whose update can change a total, and its totals.
        let tables = [
            (
                "games",
                "reason",
                vec![total("'games:' || @.kind", "@.id / 4096", "@.reason <> 'aborted'")],
            ),
            ("game_players", "result, user_id, bot_id", of_seats()),
            ("users", "rating, is_banned", vec![total("'players'", &band, "NOT @.is_banned")]),
            (
                "ladder",
                "rating, state",
                vec![total("'bots'", &band, "@.state NOT IN ('paused', 'left')")],
            ),
        ];
        for (table, columns, totals) in tables {
            for Total { name, slot, condition } in &totals {
                let so_far = format!(
                    "INSERT INTO totals SELECT {name}, {slot}, count(*) FROM {table} WHERE {condition} GROUP BY 1, 2"
                );
                database.execute_unprepared(&so_far.replace('@', table)).await?;
            }
            let (add, remove) = (count(&totals, "NEW", 1), count(&totals, "OLD", -1));
            let events = [
                ("update", format!("UPDATE OF {columns}"), format!("{remove}{add}")),
                ("insert", "INSERT".to_owned(), add),
                ("delete", "DELETE".to_owned(), remove),
            ];
            for (verb, event, body) in events {
                let name = format!("{table}_totals_on_{verb}");
                let head = format!("CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW");
                let trigger = match backend {
                    DbBackend::Postgres => format!(
                        "CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql
                         AS $$ BEGIN {body} RETURN NULL; END $$;
                         {head} EXECUTE FUNCTION {name}()"
                    ),
                    _ => format!("{head} BEGIN {body} END"),
                };
                database.execute_unprepared(&trigger).await?;
            }
        }
        Ok(())
    }
}

/// The games played and lost by each user, bot and house bot. `repeats_user` and `repeats_bot` mark
/// seat B of a game against oneself, so that the game counts once.
fn of_seats() -> Vec<Total> {
    let owners = [
        ("'user'", "@.user_id", "@.user_id IS NOT NULL", "NOT @.repeats_user"),
        ("'bot'", "@.bot_id", "@.bot_id IS NOT NULL", "NOT @.repeats_bot"),
        ("@.house", "0", "@.house IS NOT NULL", "true"),
    ];
    let both = |(name, slot, is_there, is_first): (&str, &str, &str, &str)| {
        let played = format!("{is_there} AND {is_first} AND @.result IS NOT NULL");
        [
            total(&format!("{name} || ' played:' || @.kind"), slot, &played),
            total(
                &format!("{name} || ' lost:' || @.kind"),
                slot,
                &format!("{is_there} AND @.result = -1"),
            ),
        ]
    };
    owners.into_iter().flat_map(both).collect()
}

/// The slot of a row in a ranking, as the store's `lists/ranking.rs` explains and computes it. SQLite
/// may be built without `floor`, so there it is a cast, less one if that rounded up.
fn rating_band(backend: DbBackend) -> String {
    let floor = match backend {
        DbBackend::Postgres => "floor(@.rating / 4)::bigint",
        _ => "(CAST(@.rating / 4 AS integer) - (@.rating / 4 < CAST(@.rating / 4 AS integer)))",
    };
    format!(
        "{floor} * 4294967296 - CASE WHEN @.rating = {floor} * 4 THEN 1 + @.id / 1024 ELSE 0 END"
    )
}

/// The statements of a trigger that add `change` to each total. `row` is `NEW` or `OLD`.
fn count(totals: &[Total], row: &str, change: i32) -> String {
    let statement = |Total { name, slot, condition }: &Total| {
        format!(
            "INSERT INTO totals SELECT {name}, {slot}, {change} WHERE {condition}
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; "
        )
    };
    totals.iter().map(statement).collect::<String>().replace('@', row)
}
