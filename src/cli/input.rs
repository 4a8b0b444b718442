//! Opens recorded dice, from a file or from standard input.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use clap::Args;

use super::failure::{Result, require};
use super::output::Origin;
use super::signals::{TICK, interrupted};
use crate::dice::limits;
use crate::dice::recorded::{Expected, Recording, Selection};
use crate::files::text::{GAVE_UP, Lines};
use crate::text::remedy::Remedy;

/// The bytes that are read at a time.
const CHUNK: usize = 1 << 16;

/// Whether a path stands for standard input or output.
pub(super) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// The heading of the options for recorded dice.
pub(super) const RECORDED: &str = "Recorded dice";

/// The options that say how to read the file of `--dice`.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct RecordedArgs {
    /// The file's column of rolls, by header or from 1; repeat for each die
    #[arg(long, value_name = "NAME|N", requires = "dice")]
    #[arg(help_heading = RECORDED)]
    column: Vec<String>,
    /// Read only the rows with this value in that column; may be repeated
    #[arg(long = "where", value_name = "NAME=VALUE", requires = "dice")]
    #[arg(value_parser = filter)]
    #[arg(help_heading = RECORDED)]
    filters: Vec<(String, String)>,
    /// Each row is a value and how often it came up (for `roll`)
    #[arg(long, requires = "dice")]
    #[arg(help_heading = RECORDED)]
    tally: bool,
    /// A tally with no file: a count for each value, lowest first (for `roll`)
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["dice", "seed", "column", "filters"])]
    #[arg(conflicts_with_all = ["tally", "skip_bad"])]
    #[arg(value_parser = super::numbers::within(0..=super::limits::COUNT))]
    #[arg(help_heading = RECORDED)]
    pub counts: Vec<u64>,
    /// Pass over rows that hold no roll, and say how many
    #[arg(long, requires = "dice")]
    #[arg(help_heading = RECORDED)]
    skip_bad: bool,
}

/// Why craps cannot be played from counts.
const NO_ORDER: &str = "a tally has no order, and craps needs the rolls as \
    they came. Give one roll a row, or test the tally with `dicesim roll`.";

impl RecordedArgs {
    /// Opens the file that `--dice` names, if any.
    pub fn open(
        &self,
        path: Option<&Path>,
        expected: Expected,
    ) -> Result<Option<Recording>> {
        let lines = match path {
            None => return Ok(None),
            Some(path) if is_dash(path) => {
                let name = "standard input".into();
                Lines::new(name, Stdin::open()?, limits::LIST_BYTES)?
            }
            Some(path) => Lines::open(path, limits::LIST_BYTES)?,
        };
        let selection = Selection {
            columns: self.column.clone(),
            filters: self.filters.clone(),
            tally: self.tally,
            skip_bad: self.skip_bad,
        };
        Ok(Some(Recording::open(lines, expected, &selection)?))
    }

    /// The same for craps, which needs two dice in the order rolled.
    pub fn open_pairs(&self, path: Option<&Path>) -> Result<Option<Recording>> {
        require(self.counts.is_empty() && !self.tally, NO_ORDER)?;
        let recording = self.open(path, Expected::pair())?;
        require(
            !recording.as_ref().is_some_and(Recording::is_tally),
            NO_ORDER,
        )?;
        Ok(recording)
    }
}

/// Reads the `NAME=VALUE` of `--where`.
fn filter(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("write it as in colour=red")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// The options that would let a refused file be read.
pub(super) fn advice(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Column => {
            "Choose with --column N, once for each die or once for the total."
        }
        Remedy::ColumnOrTally => {
            "Choose with --column N, once for each die or once for the total. \
             If each row is a value and how often it came up, use --tally."
        }
        Remedy::Filter => "Keep one kind with --where NAME=VALUE.",
        Remedy::SkipBad => {
            "Correct it, or pass over such rows with --skip-bad."
        }
        Remedy::SkipOrChoose => {
            "If a column is no die, use --column N, or --tally for values and \
             their counts. If this is a slip, correct it or use --skip-bad."
        }
    }
}

/// How a file of dice was read, for its report.
pub(super) fn origin(recording: &Recording) -> Origin {
    let how_read = Some(recording.how_read());
    Origin { seed: None, how_read, warnings: recording.notes() }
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
