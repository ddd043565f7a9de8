//! The inside of a sandbox: it answers jobs until its parent closes the socket.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufReader},
    os::fd::AsFd,
    rc::Rc,
    thread,
};

use kob_engine::{BotEngine, Program, heap};
use kob_protocol::{Failure, TurnReport};
use kob_rules::Budget;

use crate::{
    limits, messages,
    messages::{Answer, CodeHash, Job, Reply},
};

/// Room for the deepest calls and expressions that the engine allows an honest bot.
const STACK_BYTES: usize = 32 << 20;
const CACHE_BYTES: isize = 32 << 20;
/// Closures can form cycles that are never freed. Past this much, the child asks to be replaced.
const LEAK_BYTES: isize = 16 << 20;

pub fn serve() -> io::Result<()> {
    limits::install()?;
    let socket = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let (mut jobs, mut worker) = (BufReader::new(&socket), Worker::default());
        let at_rest = heap::held();
        while let Ok(job) = messages::receive(&mut jobs) {
            let answer = worker.answer(job);
            let worn_out = heap::held() - at_rest - worker.cached_bytes > LEAK_BYTES;
            messages::send(&mut &socket, &Reply { answer, worn_out, cpu: limits::cpu_used() })?;
        }
        Ok(())
    })?;
    worker.join().unwrap_or(Ok(()))
}

#[derive(Default)]
struct Worker {
    engine: BotEngine,
    /// Most recently used first.
    cache: VecDeque<Cached>,
    cached_bytes: isize,
}

struct Cached {
    hash: CodeHash,
    program: Rc<Program>,
    bytes: isize,
}

impl Worker {
    fn answer(&mut self, job: Job) -> Answer {
        let program = match (self.cached(job.hash), job.source) {
            (Some(program), _) => Ok(program),
            (None, Some(source)) => self.compile(job.hash, &source),
            (None, None) => return Answer::NeedSource,
        };
        match (program, job.turn) {
            (program, None) => Answer::Compiled(program.map(drop)),
            (Err(failure), Some(_)) => Answer::Played(TurnReport::failed(failure)),
            (Ok(program), Some(turn)) => {
                limits::allow_cpu_ms(turn.budget.backstop_ms());
                Answer::Played(heap::capped(|| self.engine.run(&program, &turn)))
            }
        }
    }

    fn cached(&mut self, hash: CodeHash) -> Option<Rc<Program>> {
        let index = self.cache.iter().position(|cached| cached.hash == hash)?;
        let cached = self.cache.remove(index)?;
        let program = cached.program.clone();
        self.cache.push_front(cached);
        Some(program)
    }

    fn compile(&mut self, hash: CodeHash, source: &str) -> Result<Rc<Program>, Failure> {
        limits::allow_cpu_ms(Budget::STANDARD.backstop_ms());
        let before = heap::held();
        let program = Rc::new(heap::capped(|| self.engine.compile(source))?);
        let bytes = heap::held() - before;
        self.cached_bytes += bytes;
        while self.cached_bytes > CACHE_BYTES
            && let Some(oldest) = self.cache.pop_back()
        {
            self.cached_bytes -= oldest.bytes;
        }
        self.cache.push_front(Cached { hash, program: program.clone(), bytes });
        Ok(program)
    }
}
