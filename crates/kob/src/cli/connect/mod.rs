//! `kob connect`: keeps a bot on this computer online at a site.

mod dial;
mod news;
mod players;

use std::{
    convert::Infallible,
    process::ExitCode,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail};
use futures::{SinkExt, StreamExt};
use kob_protocol::{ApiError, BotId, ErrorCode, FromRemoteBot, ToRemoteBot};
use kob_rules::{Memory, PositionLine};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout, timeout_at},
};
use tokio_tungstenite::tungstenite::Message;

use self::{
    dial::{Socket, dial},
    players::Players,
};
use super::{
    any_bot::{LimitFlags, LoadedBot},
    api_client::{SiteFlags, explain},
    bot::report_on_stderr,
    external::easiest_position,
    output::{LanguageFlag, printable},
};

/// The site pings three times in this period.
const SILENCE: Duration = Duration::from_secs(30);
const SLOW_TRIAL: Duration = Duration::from_secs(4);
/// A turn goes on while the bot reconnects, so the first tries come quickly.
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rhai or .wasm file, house:NAME, exec:COMMAND or botzone:COMMAND
    bot: String,
    /// Its name on the site. The remote bot is made if you have none of this title
    #[arg(long)]
    title: String,
    #[command(flatten)]
    site: SiteFlags,
    /// How many copies of the bot may think at once, each for another game
    #[arg(long, value_name = "J", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let bot = LoadedBot::load(&arguments.bot, arguments.language)?;
    let players = Players::new(bot, arguments.limits, arguments.jobs.into())?;
    let mut client = Client {
        site: arguments.site,
        title: arguments.title,
        players: Arc::new(players),
        bot: None,
        pause: FIRST_PAUSE,
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let Err(error) = runtime.block_on(client.stay_online());
    // A bot may still be thinking.
    runtime.shutdown_background();
    Err(error)
}

struct Client {
    site: SiteFlags,
    title: String,
    players: Arc<Players>,
    /// Known once it has been online. Until then, a failure is most likely a wrong address, which trying
    /// again does not mend.
    bot: Option<BotId>,
    pause: Duration,
}

impl Client {
    async fn stay_online(&mut self) -> anyhow::Result<Infallible> {
        // A program that cannot be started should fail here, and not in somebody's game.
        let deadline = Instant::now() + SILENCE;
        let slow_note = tokio::spawn(async {
            sleep(SLOW_TRIAL).await;
            eprintln!("It has not answered a trial turn yet. Does it print a move, and flush?");
        });
        let trial = self.players.decide(easiest_position(), Memory::default(), deadline).await?;
        slow_note.abort();
        if let Some(forfeit) = trial.and_then(|decision| decision.choice.err()) {
            eprintln!("warning: it forfeits a trial turn: {}", forfeit.explanation);
        }
        loop {
            let Err(error) = self.connect_and_play().await;
            if let Some(refusal) =
                error.downcast_ref::<ApiError>().filter(|refusal| is_final(refusal.code))
            {
                return Err(explain(refusal.clone(), &self.site.address()));
            }
            if self.bot.is_none() {
                return Err(error);
            }
            if self.pause == FIRST_PAUSE {
                eprintln!(
                    "{}",
                    printable(&format!("Offline ({error}). Trying again until it works."))
                );
            }
            sleep(self.pause).await;
            self.pause = LONGEST_PAUSE.min(2 * self.pause);
        }
    }

    async fn connect_and_play(&mut self) -> anyhow::Result<Infallible> {
        let silent = || anyhow!("{} does not answer", self.site.address());
        let mut socket = timeout(SILENCE, dial(&self.site, &self.title, self.bot))
            .await
            .map_err(|_| silent())??;
        let mut thinking = JoinSet::new();
        let mut turn_limit = SILENCE;
        let mut heard_at = Instant::now();
        loop {
            let frame = tokio::select! {
                frame = timeout_at((heard_at + SILENCE).into(), socket.next()) => frame.map_err(|_| silent())?,
                Some(answer) = thinking.join_next() => {
                    send(&mut socket, &answer?).await?;
                    continue;
                }
            };
            heard_at = Instant::now();
            let Message::Text(text) = frame.context("the site closed the socket")?? else {
                continue;
            };
            let message = serde_json::from_str(&text)?;
            news::show(&message, &self.site.address())?;
            match message {
                ToRemoteBot::Ready { bot, turn_ms, .. } => {
                    turn_limit = Duration::from_millis(turn_ms);
                    self.bot = Some(bot);
                    self.pause = FIRST_PAUSE;
                }
                ToRemoteBot::Turn { id, position, memory } => {
                    thinking.spawn(answer(
                        self.players.clone(),
                        id,
                        position.parse()?,
                        Memory(memory),
                        heard_at + turn_limit,
                    ));
                }
                ToRemoteBot::Error(error) => match error.code {
                    ErrorCode::WrongTurn => eprintln!("A move came too late."),
                    ErrorCode::BadMemory => {
                        eprintln!("A move was refused, since its memory is over 64 KiB.")
                    }
                    _ => bail!(error),
                },
                ToRemoteBot::Start(_) | ToRemoteBot::End { .. } | ToRemoteBot::Unknown => {}
            }
        }
    }
}

async fn answer(
    players: Arc<Players>,
    id: u64,
    line: PositionLine,
    memory: Memory,
    deadline: Instant,
) -> FromRemoteBot {
    let decision = players.decide(line, memory, deadline).await.unwrap_or_else(|error| {
        // Perhaps its author is in the middle of an edit, so the bot stays online.
        eprintln!("{}", printable(&format!("{error:#}")));
        None
    });
    let Some(decision) = decision else { return FromRemoteBot::Forfeit { id } };
    report_on_stderr(&decision);
    match decision.choice {
        Ok(direction) => FromRemoteBot::Move { id, direction, memory: decision.memory.0 },
        Err(_) => FromRemoteBot::Forfeit { id },
    }
}

async fn send(socket: &mut Socket, message: &FromRemoteBot) -> anyhow::Result<()> {
    let frame = Message::text(serde_json::to_string(message)?);
    Ok(timeout(SILENCE, socket.send(frame)).await??)
}

/// Whether trying again would only get the same refusal.
fn is_final(code: ErrorCode) -> bool {
    let may_pass =
        matches!(code, ErrorCode::TooFast | ErrorCode::RequestTimeout | ErrorCode::BadMessage);
    code.status() < 500 && !may_pass
}
