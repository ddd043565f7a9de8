//! `kob user`: managing accounts from the server's own machine.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use kob_protocol::ManagedUser;
use kob_server::accounts::Operator;

use super::{data::DataFlags, output::printable};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    data: DataFlags,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print a line for each user, with tabs between the columns
    List,
    /// Make an account, even if registration is closed, and print its password
    Add { username: String },
    /// Print a new password, and end the user's sign-ins and tokens
    ResetPassword { username: String },
    /// Lock a user out, and take them and their bots off the rankings
    Ban { username: String },
    /// Let a banned user back in
    Unban { username: String },
    /// Let a user open the admin page
    Admin {
        username: String,
        /// Take that right away
        #[arg(long)]
        revoke: bool,
    },
    /// Let a user make classes
    Teacher {
        username: String,
        /// Take that right away. Their classes stay theirs
        #[arg(long)]
        revoke: bool,
    },
}

#[tokio::main]
pub async fn run(Arguments { action, data }: Arguments) -> anyhow::Result<ExitCode> {
    let operator = Operator::of(&data.database()?).await?;
    let report = match action {
        Action::List => {
            let mut lines = vec!["id\tjoined\trole\tusername\tnickname".to_owned()];
            lines.extend(operator.users().await?.into_iter().map(row));
            lines.join("\n")
        }
        Action::Add { username } => operator.add(&username).await?,
        Action::ResetPassword { username } => operator.reset_password(&username).await?,
        Action::Ban { username } => {
            operator.set_banned(&username, true).await?;
            format!("{username} is banned")
        }
        Action::Unban { username } => {
            operator.set_banned(&username, false).await?;
            format!("{username} is not banned")
        }
        Action::Admin { username, revoke } => {
            operator.set_admin(&username, !revoke).await?;
            if revoke {
                format!("{username} is not an admin")
            } else {
                format!("{username} is an admin, and can open /admin")
            }
        }
        Action::Teacher { username, revoke } => {
            operator.set_teacher(&username, !revoke).await?;
            if revoke {
                format!("{username} is not a teacher")
            } else {
                format!("{username} is a teacher, and can make classes at /classes")
            }
        }
    };
    writeln!(io::stdout(), "{report}")?;
    Ok(ExitCode::SUCCESS)
}

fn row(user: ManagedUser) -> String {
    let role = match (user.banned, user.admin) {
        (true, _) => "banned",
        (false, true) => "admin",
        (false, false) if user.teacher => "teacher",
        (false, false) => "user",
    };
    let day = user.joined_at.0.get(.."YYYY-MM-DD".len()).unwrap_or_default();
    format!("{}\t{day}\t{role}\t{}\t{}", user.id, user.username, printable(&user.nickname))
}
