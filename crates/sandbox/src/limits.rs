//! The limits that a child puts on itself. Where it cannot stop a bot in good order it exits, and
//! its status tells the parent why.

use std::{
    io, ptr,
    sync::atomic::{AtomicI32, AtomicI64, Ordering::Relaxed},
    time::Duration,
};

use kob_engine::meter::Alarm;
use kob_protocol::Problem;
use libc::c_int;

const OUT_OF_TIME: c_int = 80;
const OUT_OF_MEMORY: c_int = 81;
const OUT_OF_STACK: c_int = 82;
const PANICKED: c_int = 83;

/// The clock ticks on CPU time, so neither load nor waiting counts against a bot.
const TICK_MS: i64 = 50;
/// How long a bot that is inside one slow operation has to notice the alarm.
const LAST_CHANCE_MS: i64 = 250;

static CPU_MS_LEFT: AtomicI64 = AtomicI64::new(i64::MAX);
static PARENT_ID: AtomicI32 = AtomicI32::new(0);

/// What a bot did to make its child exit with this status, if it was the bot's doing.
pub fn problem_for(status: c_int) -> Option<Problem> {
    match status {
        OUT_OF_TIME => Some(Problem::OutOfTime),
        OUT_OF_MEMORY => Some(Problem::OutOfMemory),
        OUT_OF_STACK => Some(Problem::ValueTooDeep),
        PANICKED => Some(Problem::panicked()),
        _ => None,
    }
}

/// Sets the CPU time that is left, from now on.
pub fn allow_cpu_ms(milliseconds: u64) {
    CPU_MS_LEFT.store(milliseconds as i64, Relaxed);
}

/// By the calling thread.
pub fn cpu_used() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for the call.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

pub fn out_of_memory() -> ! {
    exit(OUT_OF_MEMORY)
}

fn exit(status: c_int) -> ! {
    // SAFETY: `_exit` runs nothing of ours, and may be called from a signal handler.
    unsafe { libc::_exit(status) }
}

/// Starts the CPU timer, and turns panics and stack overflows into exit statuses.
pub fn install() -> io::Result<()> {
    PARENT_ID.store(std::os::unix::process::parent_id() as i32, Relaxed);
    std::panic::set_hook(Box::new(|_| exit(PANICKED)));
    handle(libc::SIGPROF, on_tick)?;
    handle(libc::SIGSEGV, on_fault)?;
    handle(libc::SIGBUS, on_fault)?;
    let tick = libc::timeval { tv_sec: 0, tv_usec: (TICK_MS * 1000) as _ };
    let timer = libc::itimerval { it_interval: tick, it_value: tick };
    // SAFETY: `timer` is valid for the call, and the old timer is not asked for.
    succeeded(unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, ptr::null_mut()) })
}

type SignalHandler = extern "C" fn(c_int, &libc::siginfo_t, *mut libc::c_void);

fn handle(signal: c_int, handler: SignalHandler) -> io::Result<()> {
    // SAFETY: all zeros is an empty `sigaction`, and both handlers keep to atomics and to calls that
    // are safe in a handler. Rust gives each thread the spare stack that SA_ONSTACK asks for.
    succeeded(unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESTART;
        libc::sigaction(signal, &action, ptr::null_mut())
    })
}

fn succeeded(status: c_int) -> io::Result<()> {
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

extern "C" fn on_tick(_: c_int, _: &libc::siginfo_t, _: *mut libc::c_void) {
    // An idle child ends when its socket closes. This ends a busy one.
    if std::os::unix::process::parent_id() as i32 != PARENT_ID.load(Relaxed) {
        exit(1);
    }
    let ms_left = CPU_MS_LEFT.fetch_sub(TICK_MS, Relaxed);
    if ms_left <= -LAST_CHANCE_MS {
        exit(OUT_OF_TIME);
    } else if ms_left <= 0 {
        Alarm::Time.raise();
    }
}

/// In safe Rust a fault is a stack overflow: from dropping, copying or printing a value that is
/// nested very deeply. A signal that another process sent is not the bot's doing.
extern "C" fn on_fault(_: c_int, signal: &libc::siginfo_t, _: *mut libc::c_void) {
    let from_the_kernel = (1..=0x80).contains(&signal.si_code);
    exit(if from_the_kernel { OUT_OF_STACK } else { 1 })
}
