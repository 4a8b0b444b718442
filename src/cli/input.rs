//! Opens recorded dice, from a file or from standard input.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use super::output::Origin;
use crate::cli::failure::Result;

use super::signals::{TICK, interrupted};
use crate::dice::limits;
use crate::dice::recorded::{Expected, Recording};
use crate::files::text::{GAVE_UP, Lines};

/// The bytes that are read at a time.
const CHUNK: usize = 1 << 16;

/// Whether a path stands for standard input or output.
pub(super) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens what `--dice` names.
pub(super) fn recording(path: &Path, expected: Expected) -> Result<Recording> {
    let lines = if is_dash(path) {
        Lines::new("standard input".into(), Stdin::open()?, limits::LIST_BYTES)
    } else {
        Lines::open(path, limits::LIST_BYTES)
    };
    Ok(Recording::open(lines?, expected)?)
}

/// How a file of dice was read, for its report.
pub(super) fn origin(recording: &Recording) -> Origin {
    let how_read = Some(recording.how_read());
    Origin { seed: None, how_read, warnings: recording.notes().to_vec() }
}

/// Standard input, read by another thread so that Ctrl-C can end a wait.
struct Stdin {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
}

impl Stdin {
    /// Starts reading.
    fn open() -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            let mut bytes = vec![0; CHUNK];
            loop {
                let chunk =
                    io::stdin().read(&mut bytes).map(|n| bytes[..n].to_vec());
                let ended =
                    !chunk.as_ref().is_ok_and(|chunk| !chunk.is_empty());
                if sender.send(chunk).is_err() || ended {
                    return;
                }
            }
        })?;
        Ok(Self { chunks, chunk: Cursor::default() })
    }
}

impl Read for Stdin {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(TICK) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(_) if interrupted() => {
                    return Err(io::Error::new(GAVE_UP, "interrupted"));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
        self.chunk.read(bytes)
    }
}
