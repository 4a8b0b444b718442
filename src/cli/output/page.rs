//! The text of a report: paragraphs and tables that fit 80 columns.

use anstyle::Style;

use super::figures::{Figure, fraction};
use super::table::Heading::{Extra, Figures, Words};
use super::table::{COLUMNS, TextTable};

/// Lines of text, with colour codes.
#[derive(Default)]
pub(crate) struct Page {
    text: String,
    /// Whether a blank line is due before any more text.
    gap: bool,
    /// The byte offset at which the first heading ends.
    headline_end: Option<usize>,
}

impl Page {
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

    pub fn paragraph(&mut self, text: &str) {
        self.hanging("", text);
    }

    /// Adds a paragraph that begins with a `label`, and is indented past it.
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
        const NO_BREAK: &str = "\u{a0}";
        let unbroken = items.iter().map(|item| item.replace(' ', NO_BREAK));
        let start = self.text.len();
        self.hanging(label, &Vec::from_iter(unbroken).join(", "));
        let lines = self.text.split_off(start);
        self.text += &lines.replace(NO_BREAK, " ");
    }

    /// Adds a paragraph in bold: the answer, or a heading.
    pub fn heading(&mut self, text: &str) {
        let bold = Style::new().bold();
        self.paragraph(&format!("{bold}{text}{bold:#}"));
        self.headline_end.get_or_insert(self.text.len());
    }

    /// Inserts a paragraph after the first heading.
    pub fn under_headline(&mut self, text: &str) {
        let mut inserted = Self::default();
        inserted.paragraph(text);
        self.text.insert_str(self.headline_end.unwrap_or(0), &inserted.text);
    }

    /// Adds a table, with a blank line on each side. Only a row with one
    /// figure too long for the page is folded.
    pub fn table(&mut self, table: TextTable) {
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

    /// Adds a row for each of the `figures`. `seen` heads what the dice gave.
    pub fn figures(&mut self, seen: &str, figures: &[Figure]) {
        let mut table = TextTable::new([
            Words(""),
            Figures(seen),
            Figures("95% interval"),
            Figures("exact"),
            Extra(""),
        ]);
        for Figure { label, estimate, unit, .. } in figures {
            let [seen, interval, exact] =
                unit.cells(estimate, unit.decimals(estimate));
            table.row([
                label.clone(),
                seen,
                interval,
                exact,
                fraction(estimate),
            ]);
        }
        self.table(table);
    }

    /// Takes away the text so far. Any gap is still due.
    pub fn take(&mut self) -> String {
        self.headline_end = None;
        std::mem::take(&mut self.text)
    }
}
