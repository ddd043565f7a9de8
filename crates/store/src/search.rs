//! Finding rows by a part of a name.

use sea_orm::{
    Condition, DbBackend, QuerySelect, QueryTrait,
    entity::prelude::*,
    sea_query::{BinOper, Func},
};

use crate::entities::{bot, user};

/// The same users as [`holds`] finds, from an index where there is one for a text of that length.
pub(super) fn nickname_holds(text: &str, backend: DbBackend) -> Expr {
    if backend != DbBackend::Sqlite || text.chars().count() < 3 {
        return holds(user::Column::Nickname, text);
    }
    let phrase = format!("\"{}\"", text.replace('"', "\"\""));
    Expr::cust_with_values("users.id IN (SELECT rowid FROM nickname_index(?))", [phrase])
}

pub(super) fn bot_or_owner_named(text: &str) -> Condition {
    let owners = user::Entity::find().select_only().column(user::Column::Id);
    let owners = owners.filter(holds(user::Column::Nickname, text));
    Condition::any()
        .add(holds(bot::Column::Title, text))
        .add(bot::Column::OwnerId.in_subquery(owners.into_query()))
}

/// Whether the column holds the text, in either case: of A to Z in SQLite, and of any
/// letter in PostgreSQL. `%` and `_` stand for themselves.
pub(super) fn holds(column: impl ColumnTrait, text: &str) -> Expr {
    use sea_orm::ExprTrait;
    let literal = text.replace('!', "!!").replace('%', "!%").replace('_', "!_");
    let pattern = Func::lower(Expr::val(format!("%{literal}%")));
    let escaped = pattern.binary(BinOper::Escape, Expr::Constant('!'.into()));
    Func::lower(column.into_expr()).binary(BinOper::Like, escaped)
}
