//! Bots in web workers. Whoever asks for a turn holds a worker until it answers, so giving up on the
//! answer terminates the worker, whatever the bot is doing.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use futures::{StreamExt, channel::mpsc};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use kob_protocol::{
    BotKind, ConstantSpan, ErrorCode, Failure, OpsProfile, PROFILING_SLOWDOWN, Problem, TurnReport,
    WorkerAnalysis, WorkerBot, WorkerReply, WorkerRequest,
};
use kob_rules::{Blunder, Budget, Record, TurnRequest};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};

use super::browser::{Scoped, now, start_worker};
use crate::api::Reply;

/// How many idle workers are kept: one for each seat, and one to compile as the author types.
const KEPT_WARM: usize = 3;
/// A worker stops a bot that is out of time, but not within one slow operation. The page waits this
/// much longer before it terminates the worker.
const TERMINATE_MARGIN_MS: f64 = 1000.0;

/// The idle workers of a component. They end with it.
#[derive(Clone, Copy)]
pub struct Workers(Scoped<RefCell<Vec<BotWorker>>>);

pub struct TimedReport {
    pub report: TurnReport,
    pub ms: f64,
}

impl Workers {
    pub fn new() -> Self {
        Self(Scoped::new())
    }

    /// Starts workers before they are needed.
    pub fn warm(self) {
        if let Some(idle) = self.idle() {
            idle.borrow_mut().resize_with(KEPT_WARM, BotWorker::start);
        }
    }

    /// Compiles the code, and gives the error if there is one.
    pub async fn check(self, code: Arc<str>) -> Reply<Option<Failure>> {
        let job = WorkerRequest::about(WorkerBot::Code(code));
        Ok(match self.ask(job, Budget::STANDARD).await? {
            Ok(WorkerReply::Compiled(failure)) => failure,
            Ok(_) => return Err(ErrorCode::Internal.into()),
            Err(problem) => Some(problem.into()),
        })
    }

    /// What the checker finds in code that compiles.
    pub async fn warnings(self, code: Arc<str>) -> Vec<Failure> {
        let job =
            WorkerRequest { wants_warnings: true, ..WorkerRequest::about(WorkerBot::Code(code)) };
        match self.ask(job, Budget::STANDARD).await {
            Ok(Ok(WorkerReply::Warnings(warnings))) => warnings,
            _ => Vec::new(),
        }
    }

    pub async fn play(self, bot: WorkerBot, request: TurnRequest) -> Reply<TimedReport> {
        if matches!(&bot, WorkerBot::Code(code) if BotKind::of(code) == BotKind::Remote) {
            return Err(ErrorCode::RunsElsewhere.into());
        }
        let budget = request.budget;
        let asked_at = now();
        let job = WorkerRequest { turn: Some(request.into()), ..WorkerRequest::about(bot) };
        Ok(match self.ask(job, budget).await? {
            Ok(WorkerReply::Played { report, ms, .. }) => TimedReport { report, ms },
            Ok(_) => return Err(ErrorCode::Internal.into()),
            Err(problem) => {
                TimedReport { report: TurnReport::failed(problem), ms: now() - asked_at }
            }
        })
    }

    /// `None` if the turn went over a limit other than the budget.
    pub async fn profile(self, code: Arc<str>, request: TurnRequest) -> Reply<Option<OpsProfile>> {
        let budget = request.budget;
        let analysis = Some(WorkerAnalysis::Profile);
        let job = WorkerRequest {
            turn: Some(request.into()),
            analysis,
            ..WorkerRequest::about(WorkerBot::Code(code))
        };
        Ok(match self.ask(job, budget).await? {
            Ok(WorkerReply::Profiled(profile)) => profile,
            _ => None,
        })
    }

    pub async fn constants(self, code: Arc<str>) -> Reply<Vec<ConstantSpan>> {
        let analysis = Some(WorkerAnalysis::Constants);
        let job = WorkerRequest { analysis, ..WorkerRequest::about(WorkerBot::Code(code)) };
        match self.ask(job, Budget::STANDARD).await? {
            Ok(WorkerReply::Constants(spans)) => Ok(spans),
            _ => Err(ErrorCode::Internal.into()),
        }
    }

    pub async fn blunders(self, record: Record) -> Reply<Vec<Blunder>> {
        let analysis = Some(WorkerAnalysis::Blunders(Box::new(record)));
        let job = WorkerRequest { analysis, ..WorkerRequest::about(WorkerBot::Code("".into())) };
        match self.ask(job, Budget::STANDARD).await? {
            Ok(WorkerReply::Blunders(blunders)) => Ok(blunders),
            _ => Err(ErrorCode::Internal.into()),
        }
    }

    /// The outer error is a worker that cannot be loaded, and the inner one a bot that broke it.
    async fn ask(self, job: WorkerRequest, budget: Budget) -> Reply<Result<WorkerReply, Problem>> {
        let idle = self.idle().and_then(|idle| idle.borrow_mut().pop());
        let mut worker = idle.unwrap_or_else(BotWorker::start);
        let slowdown = if job.analysis.is_some() { PROFILING_SLOWDOWN as f64 } else { 1.0 };
        let timeout_ms = slowdown * budget.browser_backstop_ms() + TERMINATE_MARGIN_MS;
        let Some(reply) = worker.ask(&job, timeout_ms).await else {
            return Ok(Err(Problem::OutOfTime));
        };
        match reply {
            WorkerReply::Unavailable | WorkerReply::Ready | WorkerReply::Loading => {
                return Err(ErrorCode::Offline.into());
            }
            WorkerReply::ModuleDeleted => return Err(ErrorCode::UnknownModule.into()),
            WorkerReply::OutOfMemory => return Ok(Err(Problem::OutOfMemory)),
            WorkerReply::OutOfStack => return Ok(Err(Problem::ValueTooDeep)),
            WorkerReply::Panicked => return Ok(Err(Problem::panicked())),
            WorkerReply::Played { is_leaking: true, .. } => {}
            _ => self.put_back(worker),
        }
        Ok(Ok(reply))
    }

    fn put_back(self, worker: BotWorker) {
        let Some(idle) = self.idle() else { return };
        let mut idle = idle.borrow_mut();
        idle.push(worker);
        if idle.len() > KEPT_WARM {
            idle.remove(0);
        }
    }

    /// `None` once the component has gone.
    fn idle(self) -> Option<Rc<RefCell<Vec<BotWorker>>>> {
        if self.0.get().is_none() {
            self.0.set(RefCell::default());
        }
        self.0.get()
    }
}

struct BotWorker {
    worker: Worker,
    is_ready: bool,
    /// `None` comes from the watchdog.
    inbox: mpsc::UnboundedReceiver<Option<WorkerReply>>,
    sender: mpsc::UnboundedSender<Option<WorkerReply>>,
    _listeners: [EventListener; 2],
}

impl BotWorker {
    fn start() -> Self {
        let worker = start_worker();
        let (sender, inbox) = mpsc::unbounded();
        let listeners = ["message", "error"].map(|name| {
            let sender = sender.clone();
            EventListener::new(&worker, name, move |event| {
                let json =
                    event.dyn_ref::<MessageEvent>().and_then(|message| message.data().as_string());
                let reply = json.and_then(|json| serde_json::from_str(&json).ok());
                _ = sender.unbounded_send(Some(reply.unwrap_or(WorkerReply::Unavailable)));
            })
        });
        Self { worker, is_ready: false, inbox, sender, _listeners: listeners }
    }

    /// `None` if there is no answer in time. Loading does not count against the bot.
    async fn ask(&mut self, job: &WorkerRequest, timeout_ms: f64) -> Option<WorkerReply> {
        let mut unsent = serde_json::to_string(job).ok();
        loop {
            while !self.is_ready {
                match self.inbox.next().await?? {
                    WorkerReply::Ready => self.is_ready = true,
                    other => return Some(other),
                }
            }
            if let Some(json) = unsent.take() {
                _ = self.worker.post_message(&json.into());
            }
            let sender = self.sender.clone();
            let _watchdog =
                Timeout::new(timeout_ms as u32, move || _ = sender.unbounded_send(None));
            match self.inbox.next().await?? {
                WorkerReply::Loading => self.is_ready = false,
                reply => return Some(reply),
            }
        }
    }
}

impl Drop for BotWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
