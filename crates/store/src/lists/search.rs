//! Finding rows by a part of a name, whatever the case of its letters.
//!
//! SQLite knows the case of A to Z only, and PostgreSQL that of whatever its locale has. So a search
//! is a pattern that lists each letter in both cases, which the two match alike.

use sea_orm::{
    Condition, DbBackend, ExprTrait, QuerySelect, QueryTrait, entity::prelude::*,
    sea_query::BinOper,
};

use crate::{
    Store,
    entities::{bot, user},
};

#[derive(Clone, Copy)]
pub struct Search<'a> {
    text: &'a str,
    backend: DbBackend,
}

impl Store {
    pub(crate) fn search<'a>(&self, text: &'a str) -> Search<'a> {
        Search { text, backend: self.readers.get_database_backend() }
    }
}

impl Search<'_> {
    pub fn is_in(self, column: impl ColumnTrait) -> Expr {
        self.matches(column, false)
    }

    /// A pattern reads every row. So on SQLite this first asks an index of trigrams, which serves
    /// texts of three characters or more.
    pub fn is_in_nickname(self) -> Condition {
        let has_index = self.backend == DbBackend::Sqlite && self.text.chars().count() >= 3;
        let phrase = format!("\"{}\"", self.text.replace('"', "\"\""));
        let indexed =
            Expr::cust_with_values("users.id IN (SELECT rowid FROM nickname_index(?))", [phrase]);
        Condition::all()
            .add_option(has_index.then_some(indexed))
            .add(self.is_in(user::Column::Nickname))
    }

    pub fn is_whole_nickname(self) -> Condition {
        self.is_in_nickname().add(self.matches(user::Column::Nickname, true))
    }

    /// For bots.
    pub fn is_in_title_or_owner(self) -> Condition {
        let owners = user::Entity::find().select_only().column(user::Column::Id);
        let owners = owners.filter(self.is_in(user::Column::Nickname));
        Condition::any()
            .add(self.is_in(bot::Column::Title))
            .add(bot::Column::OwnerId.in_subquery(owners.into_query()))
    }

    fn matches(self, column: impl ColumnTrait, is_whole: bool) -> Expr {
        let (operator, pattern) = if self.backend == DbBackend::Postgres {
            let letters: String = self.text.chars().map(regular_expression_for).collect();
            ("~", if is_whole { format!("^{letters}$") } else { letters })
        } else {
            let letters: String = self.text.chars().map(glob_for).collect();
            ("GLOB", if is_whole { letters } else { format!("*{letters}*") })
        };
        column.into_expr().binary(BinOper::Custom(operator), Expr::val(pattern))
    }
}

/// The letter in each case in which it is one character.
fn cases_of(letter: char) -> Vec<char> {
    let mut cases = vec![letter];
    for case in [letter.to_lowercase().collect::<Vec<_>>(), letter.to_uppercase().collect()] {
        if case.len() == 1 && !cases.contains(&case[0]) {
            cases.push(case[0]);
        }
    }
    cases
}

fn glob_for(letter: char) -> String {
    let cases = cases_of(letter);
    if cases.len() > 1 || "*?[".contains(letter) {
        return format!("[{}]", String::from_iter(cases));
    }
    letter.into()
}

fn regular_expression_for(letter: char) -> String {
    if letter.is_ascii_punctuation() {
        return format!("\\{letter}");
    }
    let cases: Vec<_> = cases_of(letter).into_iter().map(String::from).collect();
    format!("(?:{})", cases.join("|"))
}
