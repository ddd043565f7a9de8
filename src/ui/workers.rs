//! Bots in web workers. Whoever asks for a turn holds a worker until it answers, so giving up on the
//! answer terminates the worker, whatever the bot is doing.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use futures::{StreamExt, channel::mpsc};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use kob_protocol::{ErrorCode, Failure, Problem, TurnReport, WorkerBot, WorkerJob, WorkerReply};
use kob_rules::{Budget, TurnRequest};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};

use super::browser::{Held, now, start_worker};
use crate::api::Reply;

/// One for each seat, and one to compile as the author types.
const KEPT_WARM: usize = 3;
/// How long a bot that is inside one slow operation has to notice its worker's own alarm.
const LAST_CHANCE_MS: f64 = 1000.0;

/// The idle workers of a component. They end with it.
#[derive(Clone, Copy)]
pub struct Workers(Held<RefCell<Vec<BotWorker>>>);

pub struct Thought {
    pub report: TurnReport,
    pub ms: f64,
}

impl Workers {
    pub fn new() -> Self {
        Self(Held::new())
    }

    /// Starts workers before they are needed.
    pub fn warm(self) {
        self.idle().inspect(|idle| idle.borrow_mut().resize_with(KEPT_WARM, BotWorker::start));
    }

    /// Why the code does not compile.
    pub async fn check(self, code: Arc<str>) -> Reply<Option<Failure>> {
        let job = WorkerJob { bot: WorkerBot::Code(code), turn: None };
        Ok(match self.ask(job, Budget::STANDARD).await? {
            Ok(WorkerReply::Compiled(failure)) => failure,
            Ok(_) => return Err(ErrorCode::Internal.into()),
            Err(problem) => Some(problem.into()),
        })
    }

    pub async fn play(self, bot: WorkerBot, request: TurnRequest) -> Reply<Thought> {
        let (budget, asked_at) = (request.budget, now());
        Ok(match self.ask(WorkerJob { bot, turn: Some(request.into()) }, budget).await? {
            Ok(WorkerReply::Played { report, ms, .. }) => Thought { report, ms },
            Ok(_) => return Err(ErrorCode::Internal.into()),
            Err(problem) => Thought { report: TurnReport::failed(problem), ms: now() - asked_at },
        })
    }

    /// The outer error is a worker that cannot be loaded, and the inner one a bot that broke it.
    async fn ask(self, job: WorkerJob, budget: Budget) -> Reply<Result<WorkerReply, Problem>> {
        let idle = self.idle().and_then(|idle| idle.borrow_mut().pop());
        let mut worker = idle.unwrap_or_else(BotWorker::start);
        let Some(reply) = worker.ask(&job, budget.browser_backstop_ms() + LAST_CHANCE_MS).await
        else {
            return Ok(Err(Problem::OutOfTime));
        };
        match reply {
            WorkerReply::Unavailable | WorkerReply::Ready => return Err(ErrorCode::Offline.into()),
            WorkerReply::OutOfMemory => return Ok(Err(Problem::OutOfMemory)),
            WorkerReply::OutOfStack => return Ok(Err(Problem::ValueTooDeep)),
            WorkerReply::Panicked => return Ok(Err(Problem::panicked())),
            WorkerReply::Played { worn_out: true, .. } => {}
            WorkerReply::Played { .. } | WorkerReply::Compiled(_) => self.put_back(worker),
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
    post: mpsc::UnboundedSender<Option<WorkerReply>>,
    _listeners: [EventListener; 2],
}

impl BotWorker {
    fn start() -> Self {
        let (worker, (post, inbox)) = (start_worker(), mpsc::unbounded());
        let listeners = ["message", "error"].map(|name| {
            let post = post.clone();
            EventListener::new(&worker, name, move |event| {
                let json = event.dyn_ref::<MessageEvent>().and_then(|said| said.data().as_string());
                let reply = json.and_then(|json| serde_json::from_str(&json).ok());
                _ = post.unbounded_send(reply.or(Some(WorkerReply::Unavailable)));
            })
        });
        Self { worker, is_ready: false, inbox, post, _listeners: listeners }
    }

    /// `None` if there is no answer in time. Loading does not count against the bot.
    async fn ask(&mut self, job: &WorkerJob, patience_ms: f64) -> Option<WorkerReply> {
        while !self.is_ready {
            match self.inbox.next().await?? {
                WorkerReply::Ready => self.is_ready = true,
                other => return Some(other),
            }
        }
        _ = self.worker.post_message(&serde_json::to_string(job).unwrap_or_default().into());
        let post = self.post.clone();
        let _watchdog = Timeout::new(patience_ms as u32, move || _ = post.unbounded_send(None));
        self.inbox.next().await?
    }
}

impl Drop for BotWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
