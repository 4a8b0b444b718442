//! Where output goes, and the checks on its path before any work starts.

use std::io::{self, Write};
use std::path::Path;

use same_file::Handle;

use crate::cli::failure::{Result, require};
use crate::cli::options::is_dash;
use crate::files::output::OutputFile;
use crate::files::text::shown;

pub(super) struct Destination {
    sink: Sink,
    /// Whether the run must go on if the trace's reader stops reading.
    outlives_reader: bool,
}

enum Sink {
    File(OutputFile),
    Stream(Box<dyn Write + Send>),
}

impl Destination {
    pub fn stdout() -> Self {
        let sink = Sink::Stream(Box::new(io::stdout()));
        Self { sink, outlives_reader: false }
    }

    /// Begins a trace. If the run also `has_plot` to save, a closed pipe
    /// ends only the trace.
    pub fn open(path: &Path, has_plot: bool) -> io::Result<Self> {
        let sink = if is_stdout(path) {
            Sink::Stream(Box::new(io::stdout()))
        } else if is_stderr(path) {
            Sink::Stream(Box::new(io::stderr()))
        } else {
            Sink::File(OutputFile::create(path)?)
        };
        Ok(Self { sink, outlives_reader: has_plot })
    }

    /// Flushes the output, and commits a file.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        match self.sink {
            Sink::File(file) => file.commit(),
            Sink::Stream(_) => Ok(()),
        }
    }

    /// Does an `action` on the sink. A closed pipe that the run outlives is
    /// replaced by one that discards everything.
    fn with_sink(
        &mut self,
        action: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let result = match &mut self.sink {
            Sink::File(file) => action(file),
            Sink::Stream(stream) => action(stream),
        };
        let is_closed =
            |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
        if self.outlives_reader && result.as_ref().is_err_and(is_closed) {
            self.sink = Sink::Stream(Box::new(io::sink()));
            return Ok(());
        }
        result
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_sink(|sink| sink.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with_sink(|sink| sink.flush())
    }
}

/// Whether a path leads to where the report would go.
pub(super) fn is_stdout(path: &Path) -> bool {
    let is_same_file =
        handle(path).is_some_and(|file| Handle::stdout().ok() == Some(file));
    is_dash(path) || is_same_file || path == Path::new("/dev/stdout")
}

fn is_stderr(path: &Path) -> bool {
    handle(path).is_some_and(|file| Handle::stderr().ok() == Some(file))
}

/// Refuses an output that would overwrite an input, by whatever path.
pub(super) fn protect_inputs(
    option: &str,
    output: &Path,
    inputs: &[&Path],
) -> Result<()> {
    let Some(written) = handle(output) else { return Ok(()) };
    let mut read = inputs.iter().filter_map(|path| {
        if is_dash(path) { Handle::stdin().ok() } else { handle(path) }
    });
    require(
        read.all(|file| file != written),
        format!(
            "{option} {} would overwrite the input. Choose another name.",
            shown(output)
        ),
    )
}

/// A handle on a file, unless opening it could block, as a pipe would.
fn handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
