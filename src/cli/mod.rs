//! The `kob` command. Results go to stdout; progress and errors go to stderr.

mod bot;
mod check;
mod contender;
mod exec;
mod files;
mod judge;
mod matches;
mod serve;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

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
    Serve(serve::Arguments),
    /// Play two bots against each other, on each map from both seats
    Match(matches::Arguments),
    /// Report compile errors as file:line:column: message
    Check(check::Arguments),
    /// Answer each position line on stdin with a digit line, or `forfeit`
    Bot(bot::Arguments),
    /// Replay KOB records, and print who crashed in each
    Judge(judge::Arguments),
    #[command(hide = true)]
    Sandbox,
}

/// Whether all the input was good. Each fault has been reported where it was found.
type AllGood = bool;

pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Serve(arguments) => serve::run(arguments),
        Command::Match(arguments) => matches::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Bot(arguments) => bot::run(arguments),
        Command::Judge(arguments) => judge::run(arguments),
        Command::Sandbox => crate::sandbox::child::serve().map(|()| true).map_err(Into::into),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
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

/// Escapes control characters, so that text from a bot cannot drive the terminal.
fn printable(text: &str) -> String {
    let escape = |c: char| match c {
        '\n' => c.to_string(),
        _ if c.is_control() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
