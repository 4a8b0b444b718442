//! Opens recorded dice, from a file or from standard input.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use clap::Args;

use super::failure::{Result, require};
use super::options::is_dash;
use super::output::Report;
use super::signals::{TICK, interrupted};
use crate::dice::Expression;
use crate::dice::recorded::{
    ExpectedDice, GAVE_UP, Recording, RollFile, Selection,
};
use crate::files::text::Text;

const CHUNK_BYTES: usize = 1 << 16;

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
    /// The sheet of a spreadsheet [default: the first visible]
    #[arg(long, value_name = "NAME", requires = "dice")]
    #[arg(help_heading = RECORDED)]
    sheet: Option<String>,
    /// Every number in the chosen columns, or else in the file, is one roll
    #[arg(long, requires = "dice", conflicts_with = "tally")]
    #[arg(help_heading = RECORDED)]
    each: bool,
    /// Each row is a value and how often it came up, as counted in COLUMN
    /// (for `roll`)
    #[arg(
        long,
        value_name = "COLUMN",
        requires = "dice",
        require_equals = true
    )]
    #[arg(help_heading = RECORDED)]
    pub tally: Option<Option<String>>,
    /// A tally with no file: a count for each value, lowest first (for `roll`)
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["dice", "seed", "column", "filters"])]
    #[arg(conflicts_with_all = ["tally", "skip_bad", "each", "sheet"])]
    #[arg(value_parser = super::numbers::within(0..=super::limits::COUNT))]
    #[arg(help_heading = RECORDED)]
    pub counts: Vec<u64>,
    /// Pass over cells that are no number and rare slips, and say how many
    #[arg(long, requires = "dice")]
    #[arg(help_heading = RECORDED)]
    skip_bad: bool,
}

/// Why craps cannot be played from counts.
const NO_ORDER: &str = "a tally has no order, and craps needs the rolls as \
    they came. Give one roll a row, or test the tally with `dicesim roll`.";

impl RecordedArgs {
    /// Opens the file that `--dice` names, if any. `group` is the column of
    /// `--by`.
    pub fn open(
        &self,
        path: Option<&Path>,
        expected: ExpectedDice,
        group: Option<String>,
    ) -> Result<Option<Recording>> {
        let source = match path {
            None => return Ok(None),
            Some(path) if is_dash(path) => {
                require(self.sheet.is_none(), "--sheet needs a file's name.")?;
                let name = "standard input".into();
                RollFile::of_text(Text::new(name, Stdin::open()?)?)?
            }
            Some(path) => RollFile::open(path, self.sheet.as_deref())?,
        };
        let selection = Selection {
            columns: self.column.clone(),
            filters: self.filters.clone(),
            tally: self.tally.is_some(),
            counts: self.tally.clone().flatten(),
            each: self.each,
            group,
            skip_bad: self.skip_bad,
        };
        Ok(Some(Recording::open(source, expected, &selection)?))
    }

    /// Opens the file for craps, which needs two dice in the order rolled.
    pub fn open_pairs(&self, path: Option<&Path>) -> Result<Option<Recording>> {
        require(self.counts.is_empty() && self.tally.is_none(), NO_ORDER)?;
        let two_dice = ExpectedDice::of(&Expression::pair());
        let recording = self.open(path, two_dice, None)?;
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

/// Adds to a `report` how its file of dice was read, if it has one.
pub(super) fn describe(recording: Option<&Recording>, report: &mut Report) {
    if let Some(recording) = recording {
        report.how_read = Some(recording.how_read());
        report.notes.splice(..0, recording.notes());
    }
}

/// Standard input, read by another thread so that Ctrl-C can end a wait.
struct Stdin {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
}

impl Stdin {
    fn open() -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            let mut bytes = vec![0; CHUNK_BYTES];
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
