//! The text of a report: paragraphs and tables that fit 80 columns.

use std::io::{self, Write};

use anstyle::Style;

use super::table::Table;

/// The columns that a report may fill.
pub(super) const COLUMNS: usize = 80;

/// Text on its way out.
pub(crate) struct Page<'a> {
    out: &'a mut dyn Write,
    text: String,
    /// Whether a blank line is due before any more text.
    gap: bool,
}

impl<'a> Page<'a> {
    /// An empty page.
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        Self { out, text: String::new(), gap: false }
    }

    /// Leaves one blank line, if anything follows.
    pub(super) fn gap(&mut self) {
        self.gap = true;
    }

    /// Adds a line that is known to fit.
    pub(super) fn line(&mut self, line: &str) {
        if std::mem::take(&mut self.gap) {
            self.text.push('\n');
        }
        self.text.extend([line.trim_end(), "\n"]);
    }

    /// Adds a paragraph.
    pub(super) fn say(&mut self, text: &str) {
        self.item("", text);
    }

    /// Adds a paragraph that hangs from a `label`.
    pub(super) fn item(&mut self, label: &str, text: &str) {
        let indent = " ".repeat(label.len());
        let options = textwrap::Options::new(COLUMNS)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .initial_indent(label)
            .subsequent_indent(&indent);
        textwrap::wrap(text, options).iter().for_each(|line| self.line(line));
    }

    /// Adds a paragraph in bold: the answer, or a heading.
    pub(super) fn stress(&mut self, text: &str) {
        let bold = Style::new().bold();
        self.say(&format!("{bold}{text}{bold:#}"));
    }

    /// Adds a table, with a blank line on each side. Rows of figures too
    /// long for any squeezing are folded.
    pub(super) fn table(&mut self, table: Table) {
        self.gap();
        for line in table.lines() {
            if textwrap::core::display_width(line.trim_end()) <= COLUMNS {
                self.line(&line)
            } else {
                self.say(&line)
            }
        }
        self.gap();
    }

    /// Sends out the text so far.
    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(std::mem::take(&mut self.text).as_bytes())
    }
}
