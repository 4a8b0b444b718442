//! Watching a run: Ctrl-C, and the progress bar.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::files::output::discard_drafts;
use crate::sim::run::Watcher;

/// The exit code after Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;
/// A run shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
/// How often anything that waits looks up.
pub(super) const TICK: Duration = Duration::from_millis(100);

static CTRL_C: AtomicBool = AtomicBool::new(false);
static DONE: AtomicU64 = AtomicU64::new(0);

/// The person who started the program.
pub(super) struct User;

impl Watcher for User {
    fn progress(&self, done: u64) {
        DONE.store(done, Relaxed);
    }

    fn interrupted(&self) -> bool {
        interrupted()
    }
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

/// A progress bar, which is wiped when this is dropped.
pub(super) struct Progress(Option<(Sender<()>, JoinHandle<()>)>);

impl Progress {
    /// Follows a run of `total` things, if stderr is a terminal.
    pub fn start(total: Option<u64>, things: &'static str) -> Option<Self> {
        let (stop, stopped) = mpsc::channel();
        let show = move || show(total, things, &stopped);
        let shower = io::stderr().is_terminal().then(thread::Builder::new)?;
        Some(Self(Some((stop, shower.spawn(show).ok()?))))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, shower)) = self.0.take() {
            drop(stop);
            // A bar that failed has nothing to wipe.
            let _ = shower.join();
        }
    }
}

/// Waits, then keeps a bar up to date until the channel closes.
fn show(total: Option<u64>, things: &'static str, stopped: &Receiver<()>) {
    let continues =
        |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !continues(PATIENCE) {
        return;
    }
    let template = match total {
        Some(_) => "{bar:24} {percent:>3}%  {human_pos} {msg}, {eta} left",
        None => "{spinner} {human_pos} {msg}",
    };
    let style = ProgressStyle::with_template(template);
    let bar = ProgressBar::new(total.unwrap_or(u64::MAX))
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(things)
        .with_position(DONE.load(Relaxed));
    bar.reset_eta();
    while continues(TICK) {
        bar.set_position(DONE.load(Relaxed));
        bar.tick();
    }
    bar.finish_and_clear();
}
