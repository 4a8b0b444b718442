//! The progress bar of a long run.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::signals::{TICK, work_done};

/// A run shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

/// A progress bar, which is wiped when this is dropped.
pub(crate) struct ProgressLine {
    /// The thread that draws the bar, which stops when the sender is dropped.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl ProgressLine {
    /// Follows a run of `total` things, if stderr is a terminal.
    pub fn start(total: Option<u64>, things: &'static str) -> Option<Self> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let (stop, stopped) = mpsc::channel();
        let draw = move || draw(total, things, &stopped);
        let thread = thread::Builder::new().spawn(draw).ok()?;
        Some(Self { painter: Some((stop, thread)) })
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            // A bar that failed has nothing to wipe.
            let _ = thread.join();
        }
    }
}

/// Waits, then keeps a bar up to date until the channel closes.
fn draw(total: Option<u64>, things: &'static str, stopped: &Receiver<()>) {
    let outlasts =
        |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !outlasts(DELAY) {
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
        .with_position(work_done());
    bar.reset_eta();
    while outlasts(TICK) {
        bar.set_position(work_done());
        bar.tick();
    }
    bar.finish_and_clear();
}
