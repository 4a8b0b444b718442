//! Ctrl-C, and the watcher through which a run hears of it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::files::output::discard_drafts;
use crate::sim::run::Watcher;

/// The exit code after Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;
/// How often anything that waits checks whether to go on.
pub(super) const TICK: Duration = Duration::from_millis(100);

static CTRL_C: AtomicBool = AtomicBool::new(false);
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

/// From now on, one Ctrl-C ends the run early and a second ends the program.
pub(super) fn catch_ctrl_c() {
    // Without a handler, Ctrl-C simply ends the program.
    let _ = ctrlc::set_handler(|| {
        if CTRL_C.swap(true, Relaxed) {
            discard_drafts();
            std::process::exit(INTERRUPTED.into());
        }
    });
}
