//! Sees to it that no external bot outlives the command.
//!
//! Each has a process group of its own, so that whatever it starts can be killed with it. The terminal's
//! Ctrl+C does not reach such a group, so we catch the signals that would end us, and kill the groups first.

use std::{
    io, mem,
    os::unix::process::CommandExt,
    process::{Child, Command},
    ptr,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

use futures::future::select_all;
use libc::c_int;
use tokio::signal::unix::{SignalKind, signal};

const ENDING_SIGNALS: [c_int; 4] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];

struct Groups {
    /// Their leaders are not yet reaped, so no other process can have one of these ids.
    running: Vec<u32>,
    is_catching_signals: bool,
}

static GROUPS: Mutex<Groups> =
    Mutex::new(Groups { running: Vec::new(), is_catching_signals: false });

fn lock() -> MutexGuard<'static, Groups> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut groups = lock();
    if !groups.is_catching_signals {
        catch_signals()?;
        groups.is_catching_signals = true;
    }
    let child = command.process_group(0).spawn()?;
    groups.running.push(child.id());
    Ok(child)
}

/// It must come before the child is reaped, and does nothing the second time.
pub fn kill(child: &Child) {
    lock().running.extract_if(.., |id| *id == child.id()).for_each(kill_group);
}

/// The last thing that the process does. The lock stays taken, so that no thread starts another bot,
/// or reports a killed one's forfeit.
pub fn kill_all() {
    let groups = lock();
    groups.running.iter().copied().for_each(kill_group);
    mem::forget(groups);
}

fn kill_group(id: u32) {
    // SAFETY: it takes no pointer.
    unsafe { libc::killpg(id as libc::pid_t, libc::SIGKILL) };
}

fn catch_signals() -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let wanted: Vec<_> = ENDING_SIGNALS.into_iter().filter(|&number| !is_ignored(number)).collect();
    let mut streams = {
        let _context = runtime.enter();
        wanted
            .iter()
            .map(|&number| signal(SignalKind::from_raw(number)))
            .collect::<io::Result<Vec<_>>>()?
    };
    if streams.is_empty() {
        return Ok(());
    }
    thread::spawn(move || {
        let (_, index, _) =
            runtime.block_on(select_all(streams.iter_mut().map(|stream| Box::pin(stream.recv()))));
        kill_all();
        // SAFETY: neither takes a pointer. We end by the signal itself, as a shell expects.
        unsafe {
            libc::signal(wanted[index], libc::SIG_DFL);
            libc::raise(wanted[index]);
        }
    });
    Ok(())
}

/// As under `nohup`.
fn is_ignored(number: c_int) -> bool {
    // SAFETY: all zeros is an empty `sigaction`, and with a null new action nothing is changed.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(number, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
