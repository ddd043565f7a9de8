//! Finding rows by a part of a name.

use sea_orm::{
    Condition, DbBackend, QuerySelect, QueryTrait,
    entity::prelude::*,
    sea_query::{BinOper, Func},
};

use crate::entities::{bot, user};

/// The same users as [`contains`] finds. That reads every row, so on SQLite this uses an index of
/// trigrams, which serves texts of three characters or more.
pub fn nickname_contains(text: &str, backend: DbBackend) -> Expr {
    if backend != DbBackend::Sqlite || text.chars().count() < 3 {
        return contains(user::Column::Nickname, text);
    }
    let phrase = format!("\"{}\"", text.replace('"', "\"\""));
    Expr::cust_with_values("users.id IN (SELECT rowid FROM nickname_index(?))", [phrase])
}

/// The search comes first, for the sake of its index.
pub fn nickname_is(nickname: &str, backend: DbBackend) -> Condition {
    use sea_orm::ExprTrait;
    let is_whole =
        Func::lower(user::Column::Nickname.into_expr()).eq(Func::lower(Expr::val(nickname)));
    Condition::all().add(nickname_contains(nickname, backend)).add(is_whole)
}

/// Bots, by their title or their owner's nickname.
pub fn title_or_owner_contains(text: &str) -> Condition {
    let owners = user::Entity::find().select_only().column(user::Column::Id);
    let owners = owners.filter(contains(user::Column::Nickname, text));
    Condition::any()
        .add(contains(bot::Column::Title, text))
        .add(bot::Column::OwnerId.in_subquery(owners.into_query()))
}

/// Whether the column contains the text, ignoring case: that of A to Z on SQLite, and of any letter
/// on PostgreSQL. `%` and `_` stand for themselves.
pub fn contains(column: impl ColumnTrait, text: &str) -> Expr {
    use sea_orm::ExprTrait;
    let literal = text.replace('!', "!!").replace('%', "!%").replace('_', "!_");
    let pattern = Func::lower(Expr::val(format!("%{literal}%")));
    let escaped = pattern.binary(BinOper::Escape, Expr::Constant('!'.into()));
    Func::lower(column.into_expr()).binary(BinOper::Like, escaped)
}
