use std::io::{self, BufRead, Read, Write};

use kob_rules::{Memory, PositionLine, Seed, TurnRequest};
use serde_json::json;

use super::{
    AllGood,
    contender::{Contender, Decision, Limits},
};

/// The longest game has a line of 560 characters.
const LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rhai file, house:NAME or exec:COMMAND
    bot: String,
    /// Seeds the bot's random numbers
    #[arg(long, value_name = "S", default_value_t)]
    seed: Seed,
    #[command(flatten)]
    limits: Limits,
    /// Answer with a JSON object that also holds the operations used, `this` and the marks
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<AllGood> {
    let mut player = Contender::load(&arguments.bot)?.start(arguments.limits)?;
    let (seed, budget) = (arguments.seed, arguments.limits.budget);
    let mut last: Option<TurnRequest> = None;
    let mut all_good = true;
    for (number, text) in (1..).zip(std::iter::from_fn(|| next_line().transpose())) {
        let text = text?;
        if text.is_empty() {
            continue;
        }
        let answer = match text.parse::<PositionLine>() {
            Ok(line) => {
                let same_game = last.take().filter(|last| line.continues(&last.line));
                let memory = same_game.map_or_else(Memory::default, |last| last.memory);
                let request = last.insert(TurnRequest { line, seed, budget, memory });
                let decision = player.decide(request)?;
                report_on_stderr(&decision);
                if arguments.json {
                    as_json(&decision, &request.memory)
                } else {
                    as_digit(&decision)
                }
            }
            // The caller is waiting for a line, so it gets one.
            Err(cause) => {
                eprintln!("line {number}: {cause}");
                all_good = false;
                if arguments.json {
                    json!({ "error": cause.to_string() }).to_string()
                } else {
                    "forfeit".to_owned()
                }
            }
        };
        writeln!(io::stdout(), "{answer}")?;
    }
    Ok(all_good)
}

fn next_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}

fn report_on_stderr(decision: &Decision) {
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

fn as_json(decision: &Decision, memory: &Memory) -> String {
    let this = memory.0.as_deref().and_then(|json| serde_json::from_str(json).ok());
    let answer = json!({
        "direction": decision.choice.as_ref().ok(),
        "forfeit": decision.choice.as_ref().err().map(|forfeit| forfeit.reason),
        "ops": decision.ops,
        "this": this.unwrap_or(json!({})),
        "marks": decision.notes.marks,
    });
    answer.to_string()
}
