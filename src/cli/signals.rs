//! Ctrl-C and other signals, and the watcher through which a run hears of
//! them. On Unix, nix delivers them all. Elsewhere there is only Ctrl-C, from
//! the crate ctrlc.

use std::io::{IsTerminal, stderr};
use std::process::ExitCode;
use std::sync::Once;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Duration;

use super::output::print_to_stderr;
use crate::files::output::without_drafts;
use crate::sim::run::Watcher;

/// The exit code after Ctrl-C, where a program cannot end by a signal.
const INTERRUPTED: u8 = 130;
/// How often anything that waits checks whether to go on.
pub(super) const TICK: Duration = Duration::from_millis(100);
/// How long a command has to end by itself after Ctrl-C.
const GRACE: Duration = Duration::from_millis(800);

static CATCHING: AtomicBool = AtomicBool::new(false);
/// Completed by the first Ctrl-C.
static CTRL_C: Once = Once::new();
static PRINTING: AtomicBool = AtomicBool::new(false);
static DONE: AtomicU64 = AtomicU64::new(0);

/// The watcher of every run of the program.
pub(super) struct Terminal;

impl Watcher for Terminal {
    fn progress(&self, done: u64) {
        DONE.store(done, Relaxed);
    }

    fn interrupted(&self) -> bool {
        interrupted()
    }
}

/// How much of the current run is finished.
pub(super) fn work_done() -> u64 {
    DONE.load(Relaxed)
}

pub(super) fn interrupted() -> bool {
    CTRL_C.is_completed()
}

/// Records that all files are saved, so that Ctrl-C can lose nothing.
pub(super) fn start_printing() {
    PRINTING.store(true, Relaxed);
}

/// From now on, one Ctrl-C ends the run early and a second ends the program.
pub(super) fn catch_ctrl_c() {
    if !CATCHING.swap(true, Relaxed) {
        #[cfg(not(unix))]
        drop(ctrlc::try_set_handler(on_ctrl_c));
        // The tests wait for a thread of this name before they send Ctrl-C.
        let _ = thread::Builder::new().name("ctrl-c".into()).spawn(watchdog);
    }
}

/// Ends the program by the signal of Ctrl-C, which is how a shell knows to
/// stop its own loop or script. Without signals, gives the exit code instead.
pub(super) fn end_by_ctrl_c() -> ExitCode {
    #[cfg(unix)]
    unix::deliver(nix::sys::signal::Signal::SIGINT);
    INTERRUPTED.into()
}

fn on_ctrl_c() {
    if interrupted() {
        quit();
    }
    CTRL_C.call_once(|| ());
}

/// Waits for Ctrl-C, and sees to it that the user has a response soon after.
fn watchdog() {
    CTRL_C.wait();
    let was_printing = PRINTING.load(Relaxed);
    thread::sleep(GRACE);
    if was_printing {
        quit();
    } else if work_done() == 0 && !PRINTING.load(Relaxed) {
        say("Interrupted before any result was finished.");
        quit();
    }
    say("Finishing the report. Press Ctrl-C again to quit at once.");
}

fn quit() {
    without_drafts(|| {
        end_by_ctrl_c();
        std::process::exit(INTERRUPTED.into());
    });
}

/// Prints a line on stderr, over any progress bar.
fn say(line: &str) {
    let wipe = if stderr().is_terminal() { "\r\x1b[K" } else { "" };
    print_to_stderr(&format!("{wipe}{line}"));
}

/// No handler is ever installed. The signals are blocked and one thread waits
/// for them, so each keeps the action that it was inherited with. nix's calls
/// fail only for a signal that does not exist.
#[cfg(unix)]
pub(super) mod unix {
    use nix::sys::signal::Signal::{self, *};
    use nix::sys::signal::{SigSet, raise};

    use super::{CATCHING, Relaxed, on_ctrl_c, thread, without_drafts};

    /// The signals besides SIGINT that ask a program to end.
    const FATAL: [Signal; 12] = [
        SIGABRT, SIGALRM, SIGHUP, SIGIO, SIGPROF, SIGQUIT, SIGTERM, SIGUSR1,
        SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ,
    ];

    /// Holds back each signal that would end the program until its draft files
    /// are deleted. Call this once, before any thread starts, since threads
    /// inherit the blocking.
    pub fn listen() {
        let mut signals = SigSet::from_iter(FATAL);
        if !is_sigint_ignored() {
            signals.add(SIGINT);
        }
        let _ = signals.thread_block();
        let listener = thread::Builder::new().spawn(move || {
            while let Ok(signal) = signals.wait() {
                if signal == SIGINT && CATCHING.load(Relaxed) {
                    on_ctrl_c();
                } else {
                    without_drafts(|| deliver(signal));
                }
            }
        });
        if listener.is_err() {
            let _ = signals.thread_unblock();
        }
    }

    /// Lets a blocked `signal` act. This returns only if it is ignored.
    pub(super) fn deliver(signal: Signal) {
        let _ = SigSet::from(signal).thread_unblock();
        let _ = raise(signal);
        let _ = SigSet::from(signal).thread_block();
    }

    /// Linux queues a blocked signal even if it is ignored, so it has to be
    /// asked. macOS and the BSDs discard such a signal themselves.
    fn is_sigint_ignored() -> bool {
        let status = std::fs::read("/proc/self/status").unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        let mask = status.lines().find_map(|l| l.strip_prefix("SigIgn:\t"));
        let mask = mask.and_then(|mask| u128::from_str_radix(mask, 16).ok());
        mask.is_some_and(|mask| mask >> (SIGINT as u32 - 1) & 1 == 1)
    }
}
