//! The child process of a sandbox. It answers requests until its parent closes the socket.

use std::{
    cell::LazyCell,
    fs::File,
    io::{self, BufReader},
    os::fd::AsFd,
    rc::Rc,
    thread,
};

use kob_engine::{BotEngine, Profiler, Program, heap};
use kob_protocol::{Failure, PROFILING_SLOWDOWN, TurnReport};
use kob_rules::Budget;

use crate::{
    limits, messages,
    messages::{ChildReply, ChildRequest, CodeHash, RequestResult, Work},
    program_cache::ProgramCache,
};

/// Room for the deepest calls and expressions that the engine allows an honest bot.
const STACK_BYTES: usize = 32 << 20;
const CACHE_BYTES: isize = 32 << 20;
/// Closures can form cycles that are never freed. Past this much, the child asks to be replaced.
const LEAK_BYTES: isize = 16 << 20;

pub fn serve() -> io::Result<()> {
    limits::install()?;
    let socket = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    // The main thread's stack has whatever size the system gave it.
    let thread = thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || answer_requests(&socket))?.join().unwrap_or(Ok(()))
}

fn answer_requests(mut socket: &File) -> io::Result<()> {
    let mut requests = BufReader::new(socket);
    let mut host = BotHost {
        engine: BotEngine::default(),
        profiler: LazyCell::new(|| Profiler::new(BotEngine::default())),
        cache: ProgramCache::new(CACHE_BYTES),
    };
    let held_at_start = heap::held();
    while let Ok(request) = messages::receive(&mut requests) {
        let result = host.answer(request);
        // Between requests, nothing but the cache should hold more than it did at the start.
        let leaked = heap::held() - held_at_start - host.cache.bytes();
        let reply =
            ChildReply { result, is_leaking: leaked > LEAK_BYTES, cpu_used: limits::cpu_used() };
        messages::send(&mut socket, &reply)?;
    }
    Ok(())
}

struct BotHost {
    engine: BotEngine,
    profiler: LazyCell<Profiler>,
    cache: ProgramCache,
}

impl BotHost {
    fn answer(&mut self, request: ChildRequest) -> RequestResult {
        let program = match (self.cache.get(&request.hash), request.source) {
            (Some(program), _) => Ok(program),
            (None, Some(source)) => self.compile(request.hash, &source),
            (None, None) => return RequestResult::NeedSource,
        };
        match (program, request.work) {
            (program, Work::Compile) => RequestResult::Compiled(program.map(drop)),
            (Err(failure), _) => RequestResult::Played(TurnReport::failed(failure)),
            (Ok(program), Work::Warn) => {
                limits::allow_cpu_ms(Budget::STANDARD.backstop_ms());
                RequestResult::Warnings(heap::capped(|| self.engine.warnings(program.code())))
            }
            (Ok(program), Work::Play(turn)) => {
                limits::allow_cpu_ms(turn.budget.backstop_ms());
                RequestResult::Played(heap::capped(|| self.engine.run(&program, &turn)))
            }
            (Ok(program), Work::Profile(turn)) => {
                limits::allow_cpu_ms(PROFILING_SLOWDOWN * turn.budget.backstop_ms());
                let profiler = &*self.profiler;
                RequestResult::Profiled(heap::capped(|| profiler.profile(program.code(), &turn)))
            }
        }
    }

    fn compile(&mut self, hash: CodeHash, source: &str) -> Result<Rc<Program>, Failure> {
        limits::allow_cpu_ms(Budget::STANDARD.backstop_ms());
        self.cache.insert_with(hash, || heap::capped(|| self.engine.compile(source)))
    }
}
