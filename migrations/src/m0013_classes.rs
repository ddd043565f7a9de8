//! Classes, with their people, assignments and marks.

use sea_orm_migration::{
    prelude::{
        ForeignKeyAction::{Cascade, SetNull},
        *,
    },
    schema::*,
};

#[derive(DeriveMigrationName)]
pub struct Migration;

const COLUMNS: &str = "
    ALTER TABLE users ADD COLUMN is_teacher boolean NOT NULL DEFAULT false;
    ALTER TABLE users ADD COLUMN must_choose_password boolean NOT NULL DEFAULT false;
    ALTER TABLE tournaments ADD COLUMN class_id bigint;
    ALTER TABLE lesson_progress ADD COLUMN started_at bigint;
    ALTER TABLE lesson_progress ADD COLUMN best_games integer;
    ALTER TABLE lesson_progress ADD COLUMN last_failure text;
    ALTER TABLE lesson_progress ADD COLUMN last_code text";

const INDEXES: &str = "
    CREATE INDEX class_members_by_user ON class_members (user_id);
    CREATE INDEX tournaments_by_class ON tournaments (class_id) WHERE class_id IS NOT NULL;
    CREATE INDEX assignments_by_class ON assignments (class_id, id);
    CREATE UNIQUE INDEX marks_by_assignment ON marks (assignment_id, user_id);
    CREATE INDEX marks_by_user ON marks (user_id);
    CREATE INDEX submissions_by_mark ON submissions (mark_id, id);
    CREATE UNIQUE INDEX series_by_submission ON series (submission_id, maps);
    CREATE INDEX series_to_play ON series (id) WHERE games_left > 0;
    CREATE INDEX comments_by_student ON comments (student_id, class_id);
    CREATE INDEX comments_by_author ON comments (author_id)";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for table in [
            classes(),
            class_members(),
            assignments(),
            marks(),
            submissions(),
            series(),
            series_games(),
            comments(),
        ] {
            manager.create_table(table).await?;
        }
        manager.get_connection().execute_unprepared(COLUMNS).await?;
        manager.get_connection().execute_unprepared(INDEXES).await?;
        Ok(())
    }
}

/// Each of `references` is a column, the table that it refers to, and what deleting there does.
fn table<const N: usize>(
    name: &'static str,
    columns: [ColumnDef; N],
    references: &[(&'static str, &'static str, ForeignKeyAction)],
) -> TableCreateStatement {
    let mut table = Table::create();
    table.table(name);
    for column in columns {
        table.col(column);
    }
    for &(column, parent, on_delete) in references {
        table.foreign_key(
            ForeignKey::create().from_col(column).to(parent, "id").on_delete(on_delete),
        );
    }
    table
}

fn classes() -> TableCreateStatement {
    table(
        "classes",
        [big_pk_auto("id"), text("name"), text("join_key"), boolean("is_archived")],
        &[],
    )
}

fn class_members() -> TableCreateStatement {
    let columns = [
        big_integer("class_id"),
        big_integer("user_id"),
        text("role"),
        text("real_name"),
        boolean("is_made_here"),
    ];
    table(
        "class_members",
        columns,
        &[("class_id", "classes", Cascade), ("user_id", "users", Cascade)],
    )
    .primary_key(Index::create().col("class_id").col("user_id"))
    .take()
}

fn assignments() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer("class_id"),
        text("name"),
        big_integer("deadline"),
        integer("utc_offset"),
        boolean("admits_late"),
        boolean("is_released"),
        integer("revision"),
        text("house"),
        integer("games"),
        integer("pass_mark"),
        big_integer("budget"),
        big_integer("practice_seed"),
        big_integer("marking_seed"),
        text_null("hidden_code"),
        text("brief"),
        text("starter"),
    ];
    table("assignments", columns, &[("class_id", "classes", Cascade)])
}

fn marks() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer("assignment_id"),
        big_integer_null("user_id"),
        text("username"),
        text("real_name"),
        big_integer_null("extension"),
        integer("attempts"),
        big_integer_null("started_at"),
        double_null("best_score"),
        big_integer_null("latest_id"),
        big_integer_null("counted_id"),
        double_null("override_score"),
        text("override_note"),
    ];
    table(
        "marks",
        columns,
        &[("assignment_id", "assignments", Cascade), ("user_id", "users", SetNull)],
    )
}

fn submissions() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer("mark_id"),
        big_integer("submitted_at"),
        big_integer("bot_id"),
        text("title"),
        integer("version"),
        text("code"),
    ];
    table("submissions", columns, &[("mark_id", "marks", Cascade)])
}

fn series() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer("submission_id"),
        text("maps"),
        integer("games_left"),
        integer("wins"),
        integer("draws"),
        integer("losses"),
        integer("forfeits"),
        text_null("failure"),
    ];
    table("series", columns, &[("submission_id", "submissions", Cascade)])
}

fn series_games() -> TableCreateStatement {
    let columns = [
        big_integer("series_id"),
        integer("number"),
        text_null("house"),
        integer("seat"),
        integer("result"),
        text("record"),
    ];
    table("series_games", columns, &[("series_id", "series", Cascade)])
        .primary_key(Index::create().col("series_id").col("number"))
        .take()
}

fn comments() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer("class_id"),
        big_integer("student_id"),
        big_integer_null("author_id"),
        text("topic"),
        integer("line"),
        text("quote"),
        text("text"),
        timestamp_with_time_zone("written_at"),
    ];
    let references = [
        ("class_id", "classes", Cascade),
        ("student_id", "users", Cascade),
        ("author_id", "users", SetNull),
    ];
    table("comments", columns, &references)
}
