//! The `kob` command. Results go to stdout; progress and errors go to stderr.

mod any_bot;
mod api_client;
mod backup;
mod bot;
mod check;
mod connect;
mod constant_flags;
mod copy;
mod data;
mod external;
mod files;
mod judge;
mod logging;
mod matches;
mod matchmaker;
mod nats;
mod new;
mod output;
mod picture;
mod profile;
mod push;
mod record_files;
mod replay;
mod restore;
mod review;
mod runner;
mod schedule;
mod series;
mod serve;
mod signals;
mod timings;
mod tune;
mod user;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

use self::output::printable;

/// King of Bots: a snake duel for people and their bots
#[derive(Parser)]
#[command(name = "kob", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the whole site
    Serve(Box<serve::Arguments>),
    /// Write a working bot in Rhai, Python, Java, C++ or Rust to a folder
    New(new::Arguments),
    /// Play a bot against others, on each map from both seats
    Match(matches::Arguments),
    /// Count a bot's operations by function and by line
    Profile(profile::Arguments),
    /// Search for the best values of a bot's constants
    Tune(tune::Arguments),
    /// Go through a recorded game, with a bot's log
    Replay(replay::Arguments),
    /// Find the turns of recorded games on which a snake gave a result away
    Review(review::Arguments),
    /// Report compile errors as file:line:column: message
    Check(check::Arguments),
    /// Answer each position line on stdin with a digit line, or `forfeit`
    Bot(bot::Arguments),
    /// Replay KOB records, and print who crashed in each
    Judge(judge::Arguments),
    /// Save a bot from a file to your account on a site
    Push(push::Arguments),
    /// Put a bot on this computer online at a site
    Connect(connect::Arguments),
    /// Write a whole site to one file, even while its server runs
    Backup(backup::Arguments),
    /// Check a backup, and make it the site's data
    Restore(restore::Arguments),
    /// List, add and ban users, reset passwords, and make admins
    User(user::Arguments),
    /// Copy a whole site into another database, such as from SQLite to PostgreSQL
    Copy(copy::Arguments),
    /// Run bots for a cluster
    Runner(runner::Arguments),
    /// Pair players, and schedule the ladder and tournaments, for a cluster
    Matchmaker(matchmaker::Arguments),
    // The child process that runs bots. Only `kob` itself starts it.
    #[command(hide = true)]
    Sandbox,
    // The same, for making an avatar small.
    #[command(hide = true)]
    Thumbnail,
}

/// A command that cannot go on returns an error, which is printed here. One that goes on past bad
/// input prints each fault itself, and returns [`ExitCode::FAILURE`].
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Serve(arguments) => serve::run(*arguments),
        Command::Match(arguments) => matches::run(arguments),
        Command::Profile(arguments) => profile::run(arguments),
        Command::Tune(arguments) => tune::run(arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Bot(arguments) => bot::run(arguments),
        Command::Judge(arguments) => judge::run(arguments),
        Command::Push(arguments) => push::run(arguments),
        Command::Connect(arguments) => connect::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Backup(arguments) => backup::run(arguments),
        Command::Restore(arguments) => restore::run(arguments),
        Command::User(arguments) => user::run(arguments),
        Command::Copy(arguments) => copy::run(arguments),
        Command::Runner(arguments) => runner::run(arguments),
        Command::Matchmaker(arguments) => matchmaker::run(arguments),
        Command::Thumbnail => kob_server::accounts::thumbnail::serve_as_child().map_err(Into::into),
        Command::Sandbox => {
            kob_sandbox::child::serve().map(|()| ExitCode::SUCCESS).map_err(Into::into)
        }
    };
    external::kill_all();
    match outcome {
        Ok(exit_code) => exit_code,
        // A reader such as `head` has seen enough.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}", printable(&format!("error: {error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
}

fn web_address(text: &str) -> Result<url::Url, &'static str> {
    let url = url::Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    url.ok_or("write it as https://HOST or http://HOST:PORT")
}
