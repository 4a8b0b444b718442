//! Text from a file in any common encoding, with any line ending.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text::{Diagnostic, Result, printable};

/// The fence of a Markdown block, which comes along when text is pasted.
pub(crate) const FENCE: &str = "```";
/// What DOS programs end a file with.
pub(crate) const END_OF_FILE: char = '\x1a';
/// How many of a file's first bytes are used to guess its encoding.
const HEAD_BYTES: usize = 1 << 20;
const NOT_TEXT: &str = "it is not plain text. Save it as UTF-8 text. UTF-16 \
    needs its byte-order mark, and a spreadsheet its usual file extension.";

/// A path as messages show it.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The error for a file with this `name` that could not be read.
pub(crate) fn unreadable(name: &str, cause: impl ToString) -> Diagnostic {
    let cause = printable(&cause.to_string());
    Diagnostic::new(format!("cannot read {name}: {cause}"))
}

/// All the bytes of the file with this `name`, or `None` if they are more than
/// `limit`.
pub(crate) fn read_at_most(
    file: &mut dyn Read,
    limit: u64,
    name: &str,
) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let read = file.take(limit + 1).read_to_end(&mut bytes);
    let length = read.map_err(|error| unreadable(name, error))?;
    Ok((length as u64 <= limit).then_some(bytes))
}

/// As `read_at_most`, for the text of the file at a `path`.
pub(crate) fn text_at_most(path: &Path, limit: u64) -> Result<Option<String>> {
    let bytes = read_at_most(&mut Text::open(path)?, limit, &shown(path))?;
    Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

/// A file's text, as UTF-8 with a line feed for each line ending.
pub(crate) struct Text {
    pub name: String,
    decoded: Box<dyn Read>,
    after_return: bool,
}

impl Text {
    pub fn open(path: &Path) -> Result<Self> {
        let name = shown(path);
        let file = File::open(path).map_err(|e| unreadable(&name, e))?;
        Self::new(name, file)
    }

    /// Decodes `bytes` by their byte-order mark, or else their code page.
    pub fn new(name: String, bytes: impl Read + 'static) -> Result<Self> {
        let mut bytes = BufReader::with_capacity(HEAD_BYTES, bytes);
        let head = bytes.fill_buf().map_err(|e| unreadable(&name, e))?;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(head, false);
        // A lone `£` fits many code pages. Naming a Western country makes
        // Windows-1252 the answer unless the text speaks against it.
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(detector.guess(Some(b"uk"), Utf8Detection::Allow)))
            .bom_override(true)
            .build(bytes);
        Ok(Self { name, decoded: Box::new(decoded), after_return: false })
    }

    /// Turns each CR or CR LF in `bytes` into LF, and gives the new length.
    fn unify_endings(&mut self, bytes: &mut [u8]) -> usize {
        let mut length = 0;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            if !(self.after_return && byte == b'\n') {
                bytes[length] = if byte == b'\r' { b'\n' } else { byte };
                length += 1;
            }
            self.after_return = byte == b'\r';
        }
        length
    }
}

impl Read for Text {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.decoded.read(bytes)?;
            if bytes[..read].contains(&0) {
                return Err(io::Error::other(NOT_TEXT));
            }
            let length = self.unify_endings(&mut bytes[..read]);
            if length > 0 || read == 0 {
                return Ok(length);
            }
        }
    }
}
