//! Aligned columns, with a bar on each row if asked, squeezed to fit a page. A
//! table that cannot be squeezed enough is split into parts, one under another.

use std::ops::Range;

use anstyle::{AnsiColor, Color, RgbColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::text::clipped;

/// The width of a page, in characters.
pub(super) const COLUMNS: usize = 80;
/// The spaces between columns, where there is room.
const GAP: usize = 3;
/// The least, the preferred and the greatest length of the longest bar.
const BAR_LEAST: usize = 4;
const BAR_WANTED: usize = 16;
const BAR_MOST: usize = 32;
/// Words are never cut shorter than this.
const SHORTEST: usize = 8;
/// A bar's last character, by eighths.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// A column's heading, and how its cells are laid out.
#[derive(Clone, Copy)]
pub(crate) enum Heading<'a> {
    /// Left-aligned, and cut if they must be.
    Words(&'a str),
    /// Right-aligned.
    Figures(&'a str),
    /// Right-aligned, and left out if there is no room.
    Extra(&'a str),
}

/// Rows of text. A column that is empty all the way down is left out.
pub(crate) struct TextTable<'a> {
    columns: Vec<Heading<'a>>,
    rows: Vec<Vec<String>>,
    bars: Vec<(Option<f64>, Color)>,
    /// Headings that stand above several columns.
    groups: Vec<(&'a str, Range<usize>)>,
}

impl<'a> TextTable<'a> {
    pub fn new(columns: impl IntoIterator<Item = Heading<'a>>) -> Self {
        let columns = columns.into_iter().collect();
        Self { columns, rows: Vec::new(), bars: Vec::new(), groups: Vec::new() }
    }

    /// Adds a row. Cells left off its end are empty.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let mut cells = Vec::from_iter(cells);
        cells.resize(self.columns.len(), String::new());
        self.rows.push(cells);
    }

    /// Gives a bar to the first row that lacks one. Call this for every row or
    /// for none.
    pub fn bar(&mut self, length: Option<f64>, colour: Option<[u8; 3]>) {
        let colour = colour.map(|[r, g, b]| RgbColor(r, g, b).into());
        self.bars.push((length, colour.unwrap_or(AnsiColor::Cyan.into())));
    }

    /// Sets a heading above some neighbouring columns, from left to right.
    pub fn group(&mut self, heading: &'a str, columns: Range<usize>) {
        self.groups.push((heading, columns));
    }

    /// The lines of every part, with a blank line between parts.
    pub fn lines(&self) -> Vec<String> {
        let parts = self.parts().into_iter().map(|part| self.part_lines(part));
        Vec::from_iter(parts).join(&String::new())
    }

    /// The widths that each part wants; 0 for a column that it leaves out.
    /// Every part begins with the columns that name the rows.
    fn parts(&self) -> Vec<Vec<usize>> {
        let wanted = self.widths();
        let (squeezed, gap) = self.layout(wanted.clone());
        if span(&squeezed, gap) <= COLUMNS {
            return vec![wanted];
        }
        let is_words = |column: &Heading| matches!(column, Heading::Words(_));
        let names =
            self.columns.iter().take_while(|c| is_words(c)).count().max(1);
        let mut bare = wanted.clone();
        bare[names..].fill(0);
        let mut parts = Vec::new();
        let mut part = bare.clone();
        for (index, &width) in wanted.iter().enumerate().skip(names) {
            let is_full = span(&part, GAP) + GAP + width > COLUMNS;
            if width > 0 && is_full && part != bare {
                parts.push(std::mem::replace(&mut part, bare.clone()));
            }
            part[index] = width;
        }
        parts.push(part);
        parts
    }

    /// The headings of the groups, each ending where its columns end.
    fn group_line(&self, widths: &[usize], gap: usize) -> String {
        let mut line = String::new();
        for (heading, columns) in &self.groups {
            let room = span(&widths[columns.clone()], gap);
            let heading = clipped(heading, room.max(1));
            if room > 0 {
                let end = span(&widths[..columns.end], gap);
                line += &" "
                    .repeat(end.saturating_sub(line.width() + heading.width()));
                line += &heading;
            }
        }
        line
    }

    /// The headings, if there are any, and the rows of one part.
    fn part_lines(&self, wanted: Vec<usize>) -> Vec<String> {
        let (widths, gap) = self.layout(wanted);
        let room =
            COLUMNS.saturating_sub(span(&widths, gap) + gap).min(BAR_MOST);
        let longest =
            self.bars.iter().filter_map(|bar| bar.0).fold(0.0, f64::max);
        let headings = self.columns.iter().map(|column| column.text());
        let heading = self.line(headings, &widths, gap);
        let dim = Style::new().dimmed();
        let mut lines = Vec::new();
        for heading in [self.group_line(&widths, gap), heading] {
            if !heading.trim().is_empty() {
                lines.push(format!("{dim}{}{dim:#}", heading.trim_end()));
            }
        }
        for (index, row) in self.rows.iter().enumerate() {
            let mut line =
                self.line(row.iter().map(String::as_str), &widths, gap);
            if let Some(&(Some(length), colour)) = self.bars.get(index) {
                line += &bar(length / longest * room as f64, colour);
            }
            lines.push(line);
        }
        lines
    }

    /// Whether the table fits a page with nothing cut or left out.
    pub fn fits(&self) -> bool {
        span(&self.widths(), 1) <= COLUMNS
    }

    /// Whether the table fits with two spaces between its columns.
    pub fn fits_with_room(&self) -> bool {
        span(&self.widths(), 2) <= COLUMNS
    }

    /// The width that each column wants; 0 if it is empty.
    fn widths(&self) -> Vec<usize> {
        let width = |(index, column): (usize, &Heading)| {
            let widest = self.rows.iter().map(|row| row[index].width()).max();
            let widest = widest.filter(|&widest| widest > 0);
            widest.map_or(0, |widest| widest.max(column.text().width()))
        };
        self.columns.iter().enumerate().map(width).collect()
    }

    /// The widths and the gap. To fit, the gap narrows first, then extra
    /// columns go, and then the widest words are cut.
    fn layout(&self, mut widths: Vec<usize>) -> (Vec<usize>, usize) {
        let bars = usize::from(!self.bars.is_empty());
        let roomy = |&gap: &usize| {
            span(&widths, gap) + bars * (gap + BAR_WANTED) <= COLUMNS
        };
        let gap = (1..=GAP).rfind(roomy).unwrap_or(1);
        while span(&widths, gap) + bars * (gap + BAR_LEAST) > COLUMNS {
            let indices = || 0..widths.len();
            let extra = |&n: &usize| {
                widths[n] > 0 && matches!(self.columns[n], Heading::Extra(_))
            };
            let words = |&n: &usize| {
                widths[n] > SHORTEST
                    && matches!(self.columns[n], Heading::Words(_))
            };
            let widest = indices().filter(words).max_by_key(|&n| widths[n]);
            match (indices().rfind(extra), widest) {
                (Some(extra), _) => widths[extra] = 0,
                (None, Some(widest)) => widths[widest] -= 1,
                (None, None) => break,
            }
        }
        (widths, gap)
    }

    /// One line of cells, with a gap after each.
    fn line<'c>(
        &self,
        cells: impl Iterator<Item = &'c str>,
        widths: &[usize],
        gap: usize,
    ) -> String {
        let mut line = String::new();
        let columns = cells.zip(widths).zip(&self.columns);
        for ((cell, &width), column) in columns {
            if width == 0 {
                continue;
            }
            let cell = clipped(cell, width);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            line.extend(match column {
                Heading::Words(_) => [cell, padding, " ".repeat(gap)],
                _ => [padding, cell, " ".repeat(gap)],
            });
        }
        line
    }
}

impl<'a> Heading<'a> {
    fn text(self) -> &'a str {
        let (Self::Words(text) | Self::Figures(text) | Self::Extra(text)) =
            self;
        text
    }
}

/// The width of columns with gaps between them.
fn span(widths: &[usize], gap: usize) -> usize {
    let shown = widths.iter().filter(|&&width| width > 0);
    shown.map(|width| width + gap).sum::<usize>().saturating_sub(gap)
}

/// A bar that is `columns` characters long, to the nearest eighth.
fn bar(columns: f64, colour: Color) -> String {
    let eighths = (columns * EIGHTHS.len() as f64).round() as usize;
    if eighths == 0 {
        return String::new();
    }
    let whole = eighths / EIGHTHS.len();
    let rest = eighths % EIGHTHS.len();
    let style = Style::new().fg_color(Some(colour));
    format!("{style}{}{}{style:#}", "█".repeat(whole), EIGHTHS[rest])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_table_is_set_in_parts_with_every_figure_whole() {
        let figures =
            Vec::from_iter((0..12).map(|n| format!("1,000,000,{n:03}")));
        let columns = [Heading::Figures("sum"); 12];
        let mut table =
            TextTable::new([Heading::Words("")].into_iter().chain(columns));
        table.row(["a long name".into()].into_iter().chain(figures.clone()));
        let mut found = Vec::new();
        for line in table.lines() {
            assert!(textwrap::core::display_width(line.trim_end()) <= COLUMNS);
            if let Some(row) = line.strip_prefix("a long name") {
                found.extend(row.split_whitespace().map(String::from));
            }
        }
        assert_eq!(found, figures);
    }
}
