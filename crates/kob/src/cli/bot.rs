//! `kob bot`: answers position lines on stdin.

use std::{
    io::{self, BufRead, Read, Write},
    process::ExitCode,
};

use kob_rules::{Memory, PositionLine, Seed, TurnRequest};
use serde_json::json;

use super::{
    any_bot::{Decision, LimitFlags, LoadedBot},
    output::LanguageFlag,
};

/// The longest game has a line of 560 characters.
const LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rhai or .wasm file, house:NAME, exec:COMMAND or botzone:COMMAND
    bot: String,
    /// Seeds the bot's random numbers
    #[arg(long, value_name = "S", default_value_t)]
    seed: Seed,
    #[command(flatten)]
    limits: LimitFlags,
    /// Answer with a JSON object that also holds the operations used, `this` and the marks
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let mut bot = LoadedBot::load(&arguments.bot, arguments.language)?.start(arguments.limits)?;
    // The last position that was answered, and the bot's memory after it.
    let mut previous: Option<(PositionLine, Memory)> = None;
    let mut exit_code = ExitCode::SUCCESS;
    for number in 1u64.. {
        let Some(text) = next_line()? else { break };
        if text.is_empty() {
            continue;
        }
        let answer = match text.parse::<PositionLine>() {
            Ok(line) => {
                let memory = match previous.take() {
                    Some((earlier, memory)) if line.continues(&earlier) => memory,
                    _ => Memory::default(),
                };
                let budget = arguments.limits.budget();
                let request = TurnRequest { line, seed: arguments.seed, budget, memory };
                let decision = bot.decide(&request)?;
                report_on_stderr(&decision);
                let answer = if arguments.json { as_json(&decision) } else { as_digit(&decision) };
                previous = Some((request.line, decision.memory));
                answer
            }
            // The caller is waiting for a line, so it gets one.
            Err(cause) => {
                eprintln!("line {number}: {cause}");
                exit_code = ExitCode::FAILURE;
                if arguments.json {
                    json!({ "error": cause.to_string() }).to_string()
                } else {
                    "forfeit".to_owned()
                }
            }
        };
        writeln!(io::stdout(), "{answer}")?;
    }
    Ok(exit_code)
}

/// The next line of stdin, trimmed. What is over [`LINE_BYTES`] is dropped.
fn next_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let length = input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&line);
    Ok(Some(text.trim_start_matches('\u{feff}').trim().to_owned()))
}

pub fn report_on_stderr(decision: &Decision) {
    eprint!("{}", decision.notes.log);
    if decision.notes.cut_short {
        eprintln!("(the rest of this turn's log and marks was dropped)");
    }
    if let Err(forfeit) = &decision.choice {
        eprintln!("{}", forfeit.explanation);
    }
}

fn as_digit(decision: &Decision) -> String {
    decision.choice.as_ref().map_or("forfeit".to_owned(), |way| way.digit().to_string())
}

fn as_json(decision: &Decision) -> String {
    let this = decision.memory.0.as_deref().and_then(|json| serde_json::from_str(json).ok());
    let answer = json!({
        "direction": decision.choice.as_ref().ok(),
        "forfeit": decision.choice.as_ref().err().map(|forfeit| forfeit.reason),
        "ops": decision.ops,
        "this": this.unwrap_or(json!({})),
        "marks": decision.notes.marks,
    });
    answer.to_string()
}
