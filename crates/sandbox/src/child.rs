//! The child process of a sandbox. It answers requests until its parent closes the socket.

use std::{
    cell::LazyCell,
    fs::File,
    io::{self, BufReader},
    os::fd::AsFd,
    rc::Rc,
    thread,
};

use kob_engine::{BotEngine, Profiler, RhaiRuntime, heap};
use kob_protocol::{CompiledBot, Failure, PROFILING_SLOWDOWN, Runtime, TurnReport};
use kob_rules::Budget;
use kob_wasm::WasmRuntime;

use crate::{
    code::CodeHash,
    limits, messages,
    messages::{ChildReply, ChildRequest, RequestResult, Source, Work},
    program_cache::ProgramCache,
};

/// Room for the deepest calls and expressions that the engine allows an honest bot.
const STACK_BYTES: usize = 32 << 20;
/// Room for both sides of a game between the largest modules.
const CACHE_BYTES: isize = 64 << 20;
/// Room for its compiled code, and for the memory that it starts with.
const MODULE_COMPILING_BYTES: isize = 128 << 20;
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
        rhai: RhaiRuntime::new(BotEngine::default()),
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
    rhai: RhaiRuntime,
    profiler: LazyCell<Profiler>,
    cache: ProgramCache,
}

impl BotHost {
    fn answer(&mut self, ChildRequest { hash, source, work }: ChildRequest) -> RequestResult {
        let bot = match (self.cache.get(&hash), &source) {
            (_, None) if work.reads_the_source() => return RequestResult::NeedSource,
            (Some(bot), _) => Ok(bot),
            (None, Some(source)) => self.compile(hash, source),
            (None, None) => return RequestResult::NeedSource,
        };
        let code = || String::from_utf8_lossy(source.as_ref().map_or(&[], |source| &source.bytes));
        match (bot, work) {
            (bot, Work::Compile) => RequestResult::Compiled(bot.map(drop)),
            (Err(failure), _) => RequestResult::Played(TurnReport::failed(failure)),
            (Ok(_), Work::Warn) => {
                limits::allow_cpu_ms(Budget::STANDARD.backstop_ms());
                RequestResult::Warnings(self.rhai.warnings(&code()))
            }
            (Ok(bot), Work::Play(turn)) => {
                limits::allow_cpu_ms(turn.budget.backstop_ms());
                RequestResult::Played(bot.play(&turn))
            }
            (Ok(_), Work::Profile(turn)) => {
                limits::allow_cpu_ms(PROFILING_SLOWDOWN * turn.budget.backstop_ms());
                let (profiler, code) = (&*self.profiler, code());
                RequestResult::Profiled(heap::capped(|| profiler.profile(&code, &turn)))
            }
        }
    }

    fn compile(&mut self, hash: CodeHash, source: &Source) -> Result<Rc<dyn CompiledBot>, Failure> {
        limits::allow_cpu_ms(Budget::STANDARD.backstop_ms());
        self.cache.insert_with(hash, || match source.is_a_module {
            true => heap::capped_at(MODULE_COMPILING_BYTES, || WasmRuntime.load(&source.bytes)),
            false => self.rhai.load(&source.bytes),
        })
    }
}
