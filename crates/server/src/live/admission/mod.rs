//! Decides which games with bots may start, and shares the cores among their turns.
//!
//! `line` admits games by what their bots' turns have cost so far. `turns` orders the expensive turns
//! of those that are admitted. A cheap turn goes straight to the runner, which has workers to spare.

mod line;
mod turns;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use kob_protocol::{Opponent, TurnReport};
use kob_rules::{PerSeat, Seat, TurnRequest};
use kob_sandbox::Code;
use tokio::{sync::watch, time::timeout};

pub use self::line::Standing;
use self::{
    line::{Line, TicketId},
    turns::{Share, TurnQueue},
};
use crate::runner::{Lane, Runner, RunnerError};

/// Costs drift without any game starting or ending.
const REVIEW_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Admission(Arc<Shared>);

struct Shared {
    runner: Runner,
    line: Mutex<Line>,
    turns: TurnQueue,
}

/// A game's place in line, and then its right to use the runner. Dropping it gives up either.
pub struct Ticket {
    admission: Admission,
    id: TicketId,
    bots: PerSeat<Option<Opponent>>,
    standing: watch::Receiver<Standing>,
    share: Share,
}

impl Admission {
    /// `max_games` limits the number of games with a bot as well, if the host wants that.
    pub fn start(runner: Runner, max_games: Option<usize>) -> Self {
        let mut cores = runner.cores.clone();
        let line = Mutex::new(Line::new(*cores.borrow(), max_games));
        let turns = TurnQueue::new(*cores.borrow());
        let admission = Self(Arc::new(Shared { runner, line, turns }));
        let reviewer = admission.clone();
        tokio::spawn(async move {
            loop {
                if let Ok(Err(_)) = timeout(REVIEW_EVERY, cores.changed()).await {
                    // The number can change no more.
                    tokio::time::sleep(REVIEW_EVERY).await;
                }
                let count = *cores.borrow_and_update();
                reviewer.line().set_cores(count);
                reviewer.0.turns.set_cores(count);
            }
        });
        admission
    }

    pub fn request(&self, bots: PerSeat<Option<Opponent>>) -> Ticket {
        let (id, standing) = self.line().join(bots);
        Ticket { admission: self.clone(), id, bots, standing, share: Share::default() }
    }

    /// For a game that has begun already.
    pub fn admit_at_once(&self, bots: PerSeat<Option<Opponent>>) -> Ticket {
        let ticket = self.request(bots);
        self.line().admit(ticket.id);
        ticket
    }

    fn line(&self) -> MutexGuard<'_, Line> {
        self.0.line.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket {
    pub fn standing(&self) -> Standing {
        *self.standing.borrow()
    }

    pub async fn changed(&mut self) {
        if self.standing.changed().await.is_err() {
            // It has been admitted, which is the last change.
            std::future::pending().await
        }
    }

    /// Plays one turn of the bot in `seat`.
    pub fn play(
        &self,
        seat: Seat,
        code: Code,
        request: TurnRequest,
    ) -> impl Future<Output = Result<TurnReport, RunnerError>> + use<> {
        let (admission, share, bot) = (self.admission.clone(), self.share.clone(), self.bots[seat]);
        async move {
            let is_cheap = code.remote_bot().is_some()
                || bot.is_some_and(|bot| admission.line().is_cheap(bot));
            let core = if is_cheap { None } else { Some(admission.0.turns.wait(&share).await) };
            let (report, cpu) = admission.0.runner.play(Lane::Live, code, request).await?;
            if core.is_some() {
                share.spend(cpu);
            }
            if let Some(bot) = bot {
                admission.line().note_turn(bot, cpu);
            }
            Ok(report)
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.admission.line().leave(self.id);
    }
}
