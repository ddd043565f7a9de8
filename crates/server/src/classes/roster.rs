//! Turning a roster into accounts and invitations. Nothing is imported unless every row is good.

use std::collections::HashMap;

use futures::{StreamExt, TryStreamExt, stream};
use kob_protocol::{
    ClassId, ErrorCode, REAL_NAME_LENGTH, RosterColumns, RosterPreview, RosterRow, RowFate, Slip,
    Slips,
};
use kob_store::{NewAccount, RosterEntry};

use super::{Classes, table};
use crate::{
    access::Actor,
    common::{ServerError, ServerResult, require, usernames},
};

/// More would put sign-ins behind a long roster's passwords.
const HASHES_AT_ONCE: usize = 2;
const BAD_ROWS_NAMED: usize = 20;

impl Classes {
    /// `chosen` replaces the guess, if it names the usernames' column.
    pub async fn preview(
        &self,
        actor: &Actor,
        id: ClassId,
        roster: &str,
        chosen: RosterColumns,
    ) -> ServerResult<RosterPreview> {
        self.changeable_by_staff(actor, id).await?;
        let mut table = table::read(roster)?;
        if chosen.skip_first {
            table.rows.remove(0);
        }
        let columns = if chosen.username.is_some() {
            chosen
        } else {
            RosterColumns { skip_first: chosen.skip_first, ..table.guess }
        };
        // Such as a note under the table.
        table.rows.retain(|row| {
            columns.username.is_none()
                || !row.cell(columns.username).is_empty()
                || !real_name(row, columns).is_empty()
        });
        let valid = table
            .rows
            .iter()
            .filter_map(|row| usernames::validate(row.cell(columns.username)).ok());
        let taken = self
            .store
            .taken_usernames(id, valid.map(|name| usernames::key(&name)).collect())
            .await?;
        let mut first_rows = HashMap::new();
        let rows = table.rows.iter().map(|row| {
            let typed = row.cell(columns.username);
            let real_name = real_name(row, columns);
            let username = usernames::validate(typed);
            let key = usernames::key(typed);
            let first_row = *first_rows.entry(key.clone()).or_insert(row.number);
            let fate = match taken.get(&key) {
                _ if is_a_rounded_number(typed) => RowFate::RoundedNumber,
                _ if username.is_err() => RowFate::BadUsername,
                _ if !is_a_name(&real_name) => RowFate::BadName,
                _ if first_row != row.number => RowFate::Repeats { row: first_row },
                Some(true) => RowFate::AlreadyIn,
                Some(false) => RowFate::Invite,
                None => RowFate::NewAccount,
            };
            RosterRow {
                number: row.number,
                username: username.unwrap_or_else(|_| typed.to_owned()),
                real_name,
                fate,
            }
        });
        Ok(RosterPreview { rows: rows.collect(), headings: table.headings, columns })
    }

    pub async fn import(
        &self,
        actor: &Actor,
        id: ClassId,
        roster: &str,
        chosen: RosterColumns,
    ) -> ServerResult<Slips> {
        let RosterPreview { columns, rows, .. } = self.preview(actor, id, roster, chosen).await?;
        require(columns.username.is_some(), ErrorCode::RosterColumns)?;
        let bad = rows.iter().filter(|row| row.fate.is_bad()).take(BAD_ROWS_NAMED);
        let bad: Vec<_> =
            bad.map(|row| format!("row {}: {}", row.number, fault(row.fate))).collect();
        if !bad.is_empty() {
            return Err(ServerError::from(ErrorCode::RosterRows).because(bad.join("; ")));
        }

        let prepared = stream::iter(rows).map(|row| self.prepare(row)).buffered(HASHES_AT_ONCE);
        let (entries, mut students): (Vec<_>, Vec<Slip>) = prepared.try_collect().await?;
        let made = self.store.enrol(id, entries).await?;
        for slip in &mut students {
            // Someone may have taken the name while the passwords were being made.
            slip.password.take_if(|_| !made.contains(&usernames::key(&slip.username)));
        }
        tracing::info!(
            class = id.0,
            by = actor.user_id().map(|user| user.0),
            accounts = made.len(),
            "imported a roster"
        );
        Ok(Slips { students })
    }

    async fn prepare(&self, row: RosterRow) -> ServerResult<(RosterEntry, Slip)> {
        let RosterRow { username, real_name, fate, .. } = row;
        let (password, account) = if fate == RowFate::NewAccount {
            let (password, password_hash) = self.passwords.generate().await?;
            (Some(password), Some(NewAccount { username: username.clone(), password_hash }))
        } else {
            (None, None)
        };
        let entry = RosterEntry {
            username_key: usernames::key(&username),
            real_name: real_name.clone(),
            account,
        };
        Ok((entry, Slip { username, real_name, password }))
    }
}

fn real_name(row: &table::Row, columns: RosterColumns) -> String {
    let [first, second] = [columns.name, columns.second_name].map(|column| row.cell(column));
    let is_chinese =
        |text: &str| text.chars().all(|character| ('\u{3400}'..='\u{9fff}').contains(&character));
    let gap = if is_chinese(first) && is_chinese(second) { "" } else { " " };
    // A cell may hold a line break.
    format!("{first}{gap}{second}").split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn is_a_name(text: &str) -> bool {
    REAL_NAME_LENGTH.contains(&text.chars().count()) && !text.contains(char::is_control)
}

fn is_a_rounded_number(cell: &str) -> bool {
    cell.contains("E+") && cell.replace(',', ".").parse::<f64>().is_ok()
}

fn fault(fate: RowFate) -> String {
    match fate {
        RowFate::Repeats { row } => format!("the same username as row {row}"),
        RowFate::RoundedNumber => {
            "a spreadsheet has rounded the number; format its column as text".to_owned()
        }
        RowFate::BadName => format!("a name has at most {} characters", REAL_NAME_LENGTH.end()),
        _ => "a username is 1 to 32 letters, digits, spaces or _-.@".to_owned(),
    }
}
