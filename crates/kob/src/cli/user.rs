use std::io::{self, Write};

use kob_protocol::ManagedUser;
use kob_server::accounts::Operator;

use super::{AllGood, place::Place, printable};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    place: Place,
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
}

#[tokio::main]
pub async fn run(Arguments { action, place }: Arguments) -> anyhow::Result<AllGood> {
    let operator = Operator::of(&place.database()?).await?;
    let report = match action {
        Action::List => {
            let rows = operator.users().await?.into_iter().map(row);
            rows.fold("id\tjoined\trole\tusername\tnickname".to_owned(), |table, row| {
                table + "\n" + row.as_str()
            })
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
            format!(
                "{username} is {}",
                if revoke { "not an admin" } else { "an admin, and can open /admin" }
            )
        }
    };
    writeln!(io::stdout(), "{report}")?;
    Ok(true)
}

fn row(user: ManagedUser) -> String {
    let role = match (user.banned, user.admin) {
        (true, _) => "banned",
        (false, true) => "admin",
        (false, false) => "user",
    };
    let day = user.joined_at.0.get(..10).unwrap_or_default();
    format!("{}\t{day}\t{role}\t{}\t{}", user.id, user.username, printable(&user.nickname))
}
