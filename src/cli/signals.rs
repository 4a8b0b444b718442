//! Ctrl-C and other signals, and the watcher through which a run hears of
//! them.

use std::process::ExitCode;
use std::sync::Once;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Duration;

use crate::files::output::without_drafts;
use crate::sim::run::Watcher;

/// The exit code after Ctrl-C, where a program cannot end by a signal.
const INTERRUPTED: u8 = 130;
/// How often anything that waits checks whether to go on.
pub(super) const TICK: Duration = Duration::from_millis(100);
/// How long a command has to end by itself after Ctrl-C.
const GRACE: Duration = Duration::from_millis(800);

static CTRL_C: AtomicBool = AtomicBool::new(false);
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

/// Whether Ctrl-C has been pressed.
pub(super) fn interrupted() -> bool {
    CTRL_C.load(Relaxed)
}

/// Records that all files are saved, so that Ctrl-C can lose nothing.
pub(super) fn start_printing() {
    PRINTING.store(true, Relaxed);
}

/// From now on, one Ctrl-C ends the run early and a second ends the program.
pub(super) fn catch_ctrl_c() {
    static LISTENING: Once = Once::new();
    // This is refused, and rightly, if Ctrl-C was inherited as ignored.
    LISTENING.call_once(|| drop(ctrlc::try_set_handler(on_ctrl_c)));
}

/// Ends the program by the signal of Ctrl-C, which is how a shell knows to
/// stop its own loop or script. Without signals, gives the exit code instead.
pub(super) fn end_by_ctrl_c() -> ExitCode {
    #[cfg(unix)]
    drop(signal_hook::low_level::emulate_default_handler(
        signal_hook::consts::SIGINT,
    ));
    INTERRUPTED.into()
}

/// Asks the run to stop, and sees to it that the user has an answer soon.
fn on_ctrl_c() {
    if CTRL_C.swap(true, Relaxed) {
        quit(None);
    }
    let was_printing = PRINTING.load(Relaxed);
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(GRACE);
        if was_printing {
            quit(None);
        } else if work_done() == 0 && !PRINTING.load(Relaxed) {
            quit(Some("Interrupted before any result was finished."));
        }
        say("Finishing the report. Press Ctrl-C again to quit at once.");
    });
}

/// Ends the program at once, with any last words.
fn quit(message: Option<&str>) {
    without_drafts(|| {
        if let Some(message) = message {
            say(message);
        }
        end_by_ctrl_c();
        std::process::exit(INTERRUPTED.into());
    });
}

/// Prints a line on stderr, over any progress bar.
fn say(line: &str) {
    use std::io::{IsTerminal, Write, stderr};
    let wipe = if stderr().is_terminal() { "\r\x1b[K" } else { "" };
    // There is nowhere to report a failure of stderr.
    let _ = writeln!(stderr(), "{wipe}{line}");
}

/// Holds back the other signals that end a program until its drafts are
/// deleted. Each then does as it would have, so one that was inherited as
/// ignored, as under `nohup`, does nothing. Call this once, before any thread
/// starts: its own thread lasts as long as the process.
#[cfg(unix)]
pub(super) fn guard_drafts() {
    use nix::sys::signal::{SigSet, Signal, raise};
    let fatal = SigSet::from_iter([
        Signal::SIGABRT,
        Signal::SIGALRM,
        Signal::SIGHUP,
        Signal::SIGIO,
        Signal::SIGPROF,
        Signal::SIGQUIT,
        Signal::SIGTERM,
        Signal::SIGUSR1,
        Signal::SIGUSR2,
        Signal::SIGVTALRM,
        Signal::SIGXCPU,
        Signal::SIGXFSZ,
    ]);
    // These calls fail only for a signal that does not exist.
    let pass_on = move |signal| {
        let _ = fatal.thread_unblock();
        let _ = raise(signal);
        let _ = fatal.thread_block();
    };
    let listen = move || {
        while let Ok(signal) = fatal.wait() {
            without_drafts(|| pass_on(signal));
        }
    };
    let _ = fatal.thread_block();
    if thread::Builder::new().spawn(listen).is_err() {
        let _ = fatal.thread_unblock();
    }
}
