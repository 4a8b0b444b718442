//! The text of a report: paragraphs and tables that fit 80 columns.

use std::io::{self, Write};

use anstyle::Style;

use super::table::{COLUMNS, Table};

/// Text on its way out.
pub(in crate::cli) struct Page<'a> {
    out: &'a mut dyn Write,
    text: String,
    /// Whether a blank line is due before any more text.
    gap: bool,
}

impl<'a> Page<'a> {
    /// An empty page.
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, text: String::new(), gap: false }
    }

    /// Leaves one blank line, if anything follows.
    pub fn gap(&mut self) {
        self.gap = true;
    }

    /// Adds a line that is known to fit.
    pub fn line(&mut self, line: &str) {
        if std::mem::take(&mut self.gap) {
            self.text.push('\n');
        }
        self.text.extend([line.trim_end(), "\n"]);
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: &str) {
        self.hanging("", text);
    }

    /// Adds a paragraph that hangs from a `label`.
    pub fn hanging(&mut self, label: &str, text: &str) {
        let indent = " ".repeat(label.len());
        let options = textwrap::Options::new(COLUMNS)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .initial_indent(label)
            .subsequent_indent(&indent);
        for line in textwrap::wrap(text, options) {
            self.line(&line);
        }
    }

    /// Adds items between commas, hanging from a `label`. A line breaks
    /// between items, unless one is too long for it.
    pub fn list(&mut self, label: &str, items: &[String]) {
        /// Stands for a space at which no line may break.
        const GLUE: &str = "\u{a0}";
        let glued = items.iter().map(|item| item.replace(' ', GLUE));
        let start = self.text.len();
        self.hanging(label, &Vec::from_iter(glued).join(", "));
        let lines = self.text.split_off(start);
        self.text += &lines.replace(GLUE, " ");
    }

    /// Adds a paragraph in bold: the answer, or a heading.
    pub fn heading(&mut self, text: &str) {
        let bold = Style::new().bold();
        self.paragraph(&format!("{bold}{text}{bold:#}"));
    }

    /// Adds a table, with a blank line on each side. Only a row with one
    /// figure too long for the page is folded.
    pub fn table(&mut self, table: Table) {
        self.gap();
        for line in table.lines() {
            if textwrap::core::display_width(line.trim_end()) <= COLUMNS {
                self.line(&line)
            } else {
                self.paragraph(&line)
            }
        }
        self.gap();
    }

    /// Sends out the text so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(std::mem::take(&mut self.text).as_bytes())
    }
}
