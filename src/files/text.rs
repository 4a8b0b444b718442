//! Lines of text from a file in any common encoding, with any line ending.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text::user_text::printable;
use crate::text::words::commas;
use crate::text::{Diagnostic, Result};

/// Bytes that are enough to tell an encoding by.
const SNIFFED: u64 = 4;
/// How a zip archive, such as a spreadsheet or a Word file, begins.
const ZIP: &[u8] = b"PK\x03\x04";
/// A line that starts so came along from Markdown, and reads as blank.
const FENCE: &str = "```";
/// What DOS programs end a file with.
const END_OF_FILE: char = '\x1a';

/// How a source says that it has stopped waiting. The text then ends with
/// its last whole line.
pub(crate) const GAVE_UP: io::ErrorKind = io::ErrorKind::ConnectionAborted;

/// A path as messages show it.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The lines of a text, read as they are asked for.
pub(crate) struct Lines {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    longest: usize,
    number: u64,
    bytes: Vec<u8>,
    after_return: bool,
}

impl Lines {
    /// Opens a file whose lines may have up to `longest` bytes.
    pub fn open(path: &Path, longest: usize) -> Result<Self> {
        let name = shown(path);
        let file = File::open(path).map_err(|e| unreadable(&name, &e))?;
        Self::new(name, file, longest)
    }

    /// Reads UTF-8 or UTF-16, with or without a byte-order mark. Lines that
    /// are neither are taken as Windows-1252.
    pub fn new(
        name: String,
        mut source: impl Read + 'static,
        longest: usize,
    ) -> Result<Self> {
        let mut start = Vec::new();
        let sniffed = source.by_ref().take(SNIFFED).read_to_end(&mut start);
        sniffed.map_err(|error| unreadable(&name, &error))?;
        if start == ZIP {
            return Err(Diagnostic::new(format!(
                "{name} is a spreadsheet or an archive. Save it as CSV or \
                 plain text."
            )));
        }
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(&start))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(source));
        let reader = BufReader::new(Box::new(decoded) as Box<dyn Read>);
        Ok(Self {
            name,
            reader,
            longest,
            number: 0,
            bytes: Vec::new(),
            after_return: false,
        })
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Puts the next line in `line`, without its ending. False at the end.
    pub fn read(&mut self, line: &mut String) -> Result<bool> {
        line.clear();
        if !self.read_bytes()? {
            return Ok(false);
        }
        self.number += 1;
        match std::str::from_utf8(&self.bytes) {
            Ok(text) if text.starts_with(FENCE) => {}
            Ok(text) => line.push_str(text.trim_end_matches(END_OF_FILE)),
            Err(_) => {
                let (text, ..) = WINDOWS_1252.decode(&self.bytes);
                line.push_str(&text);
            }
        }
        Ok(true)
    }

    /// Gathers the bytes up to LF, CR or CR LF. False at the end.
    fn read_bytes(&mut self) -> Result<bool> {
        self.bytes.clear();
        loop {
            let chunk = match self.reader.fill_buf() {
                Err(error) if error.kind() == GAVE_UP => return Ok(false),
                chunk => chunk.map_err(|e| unreadable(&self.name, &e))?,
            };
            let Some(&first) = chunk.first() else {
                return Ok(!self.bytes.is_empty());
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = chunk.iter().position(|b| matches!(b, b'\n' | b'\r' | 0));
            let ending = end.map(|end| chunk[end]);
            let length = end.unwrap_or(chunk.len());
            self.bytes.extend_from_slice(&chunk[..length]);
            self.reader.consume(length + usize::from(end.is_some()));
            self.check(ending)?;
            if let Some(ending) = ending {
                self.after_return = ending == b'\r';
                return Ok(true);
            }
        }
    }

    /// Refuses a line that is too long, or that ends in a NUL.
    fn check(&self, ending: Option<u8>) -> Result<()> {
        let cause = if ending == Some(0) {
            "this is not text. Save it as CSV or plain text.".to_owned()
        } else if self.bytes.len() > self.longest {
            let limit = commas(self.longest);
            format!("the line is past the limit of {limit} bytes. Split it.")
        } else {
            return Ok(());
        };
        Err(Diagnostic::at(&self.name, self.number + 1, cause))
    }
}

/// Recognises UTF-16 that has no byte-order mark by its zero bytes.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The error for a file that cannot be read.
fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot read {name}: {error}"))
}
