//! Ctrl-C and other signals, and the watcher through which a run hears of
//! them.

use std::sync::Once;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Duration;

use crate::files::output::discard_drafts;
use crate::sim::run::Watcher;

/// The exit code after Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;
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
/// No signal that can be caught leaves a draft behind.
pub(super) fn catch_signals() {
    static LISTENING: Once = Once::new();
    // Without a handler, a signal simply ends the program.
    LISTENING.call_once(|| drop(listen()));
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
fn quit(message: Option<&str>) -> ! {
    discard_drafts();
    if let Some(message) = message {
        say(message);
    }
    std::process::exit(INTERRUPTED.into());
}

/// Prints a line on stderr, over any progress bar.
fn say(line: &str) {
    use std::io::{IsTerminal, Write, stderr};
    let wipe = if stderr().is_terminal() { "\r\x1b[K" } else { "" };
    // There is nowhere to report a failure of stderr.
    let _ = writeln!(stderr(), "{wipe}{line}");
}

/// Handles Ctrl-C, and a request to end, on a thread of their own.
#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut caught = vec![SIGINT, SIGTERM, SIGQUIT];
    if !ignores_hangups() {
        caught.push(SIGHUP);
    }
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            if signal == SIGINT {
                on_ctrl_c();
            } else {
                discard_drafts();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    })?;
    Ok(())
}

/// Whether the program runs under `nohup`. Linux says so; elsewhere the sign
/// is that stderr is no terminal.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    use std::io::IsTerminal;
    const HEXADECIMAL: u32 = 16;
    const HANGUP_BIT: u64 = 1;
    let status =
        std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|m| u64::from_str_radix(m.trim(), HEXADECIMAL).ok()) {
        Some(ignored) => ignored & HANGUP_BIT != 0,
        None => !std::io::stderr().is_terminal(),
    }
}

/// Handles Ctrl-C.
#[cfg(not(unix))]
fn listen() -> std::io::Result<()> {
    ctrlc::set_handler(on_ctrl_c).map_err(std::io::Error::other)
}
