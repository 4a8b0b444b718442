//! Aligned columns, with a bar on each row if asked, squeezed to fit a page.

use anstyle::{AnsiColor, Color, RgbColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::text::user_text::clipped;

/// The columns that a report may fill.
pub(super) const COLUMNS: usize = 80;
/// The spaces between columns, where there is room.
const GAP: usize = 3;
/// The least, the wanted and the most columns of the longest bar.
const BAR_LEAST: usize = 4;
const BAR_WANTED: usize = 16;
const BAR_MOST: usize = 32;
/// Words are never cut shorter than this.
const SHORTEST: usize = 8;
/// A bar's last character, by eighths.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// A column's heading, and what it holds.
#[derive(Clone, Copy)]
pub(in crate::cli) enum Column<'a> {
    /// Set left, and cut if they must be.
    Words(&'a str),
    /// Set right.
    Figures(&'a str),
    /// Figures that are left out if there is no room.
    Extra(&'a str),
}

/// Rows of text. A column that is empty all the way down is left out.
pub(in crate::cli) struct Table<'a> {
    columns: Vec<Column<'a>>,
    rows: Vec<Vec<String>>,
    bars: Vec<(f64, Color)>,
}

impl<'a> Table<'a> {
    /// No rows yet.
    pub fn new(columns: impl IntoIterator<Item = Column<'a>>) -> Self {
        let columns = columns.into_iter().collect();
        Self { columns, rows: Vec::new(), bars: Vec::new() }
    }

    /// Adds a row. Cells left off its end are empty.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let mut cells = Vec::from_iter(cells);
        cells.resize(self.columns.len(), String::new());
        self.rows.push(cells);
    }

    /// Gives the last row a bar. All rows have one, or none has.
    pub fn bar(&mut self, length: f64, colour: Option<[u8; 3]>) {
        let colour = colour.map(|[r, g, b]| RgbColor(r, g, b).into());
        self.bars.push((length, colour.unwrap_or(AnsiColor::Cyan.into())));
    }

    /// The heading, if there is one, and the rows.
    pub fn lines(&self) -> Vec<String> {
        let (widths, gap) = self.layout();
        let room =
            COLUMNS.saturating_sub(span(&widths, gap) + gap).min(BAR_MOST);
        let longest = self.bars.iter().map(|bar| bar.0).fold(0.0, f64::max);
        let headings = self.columns.iter().map(|column| column.heading());
        let heading = self.line(headings, &widths, gap);
        let dim = Style::new().dimmed();
        let mut lines = Vec::new();
        if !heading.trim().is_empty() {
            lines.push(format!("{dim}{}{dim:#}", heading.trim_end()));
        }
        for (place, row) in self.rows.iter().enumerate() {
            let mut line =
                self.line(row.iter().map(String::as_str), &widths, gap);
            if let Some(&(length, colour)) = self.bars.get(place) {
                line += &bar(length / longest * room as f64, colour);
            }
            lines.push(line);
        }
        lines
    }

    /// Whether it fits a page with nothing cut or left out.
    pub fn fits(&self) -> bool {
        span(&self.widths(), 1) <= COLUMNS
    }

    /// The width that each column wants; 0 if it is empty.
    fn widths(&self) -> Vec<usize> {
        let width = |(place, column): (usize, &Column)| match self
            .rows
            .iter()
            .map(|row| row[place].width())
            .max()
        {
            None | Some(0) => 0,
            Some(widest) => widest.max(column.heading().width()),
        };
        self.columns.iter().enumerate().map(width).collect()
    }

    /// The widths and the gap. To fit, the gap narrows first, then extra
    /// columns go, and then the widest words are cut.
    fn layout(&self) -> (Vec<usize>, usize) {
        let mut widths = self.widths();
        let bars = usize::from(!self.bars.is_empty());
        let roomy = |&gap: &usize| {
            span(&widths, gap) + bars * (gap + BAR_WANTED) <= COLUMNS
        };
        let gap = (1..=GAP).rfind(roomy).unwrap_or(1);
        while span(&widths, gap) + bars * (gap + BAR_LEAST) > COLUMNS {
            let places = || 0..widths.len();
            let extra = |&n: &usize| {
                widths[n] > 0 && matches!(self.columns[n], Column::Extra(_))
            };
            let words = |&n: &usize| {
                widths[n] > SHORTEST
                    && matches!(self.columns[n], Column::Words(_))
            };
            let widest = places().filter(words).max_by_key(|&n| widths[n]);
            match (places().rfind(extra), widest) {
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
                Column::Words(_) => [cell, padding, " ".repeat(gap)],
                _ => [padding, cell, " ".repeat(gap)],
            });
        }
        line
    }
}

impl<'a> Column<'a> {
    /// What stands above it.
    fn heading(self) -> &'a str {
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

/// A bar so many `columns` long.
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
