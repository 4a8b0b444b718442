//! `dicesim craps --by`: the plain game by first roll or by length.

use clap::ValueEnum;

use crate::cli::output::FigureUnit::Percent;
use crate::cli::output::figures::fraction;
use crate::cli::output::{Columns, Page, Report};
use crate::craps::PassLineAnswer;
use crate::craps::pass_line::breakdown::{Breakdown, BreakdownRow, By};
use crate::craps::pass_line::rules::PassLineRules;
use crate::plot::histogram::{self, Bar};
use crate::plot::{Axis, Chart, Panels, Unit};
use crate::sim::Estimate;
use crate::text::{commas, counted, decimal, listed, percent};

/// In the text and the plot, games this long or longer share a row.
const LONG: usize = 20;
/// The value of the text's last row, which holds every first roll.
const ALL: usize = 0;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ByOption {
    Point,
    Length,
}

impl ByOption {
    pub fn breakdown(self) -> Breakdown {
        match self {
            Self::Point => Breakdown::new(By::Point),
            Self::Length => Breakdown::new(By::Length),
        }
    }
}

pub(super) struct SortedGames<'a> {
    pub rules: &'a PassLineRules,
    pub answer: &'a PassLineAnswer,
    pub breakdown: &'a Breakdown,
}

impl SortedGames<'_> {
    pub fn replace_table(&self, report: &mut Report) {
        let mut columns = Columns::<BreakdownRow>::new();
        columns.add("value", |row| row.value);
        columns.add("games", |row| row.games);
        columns.add("wins", |row| row.wins);
        columns.add("share", |row| row.share.clone());
        columns.add("win", |row| row.win.clone());
        columns.add("or_more", |row| row.or_more);
        let every_row = self.rows(self.breakdown.past_longest().max(LONG));
        report.table("by", &columns, &every_row);
        report.page = self.page();
    }

    fn page(&self) -> Page {
        let mut page = Page::default();
        let mut rows = self.rows(LONG);
        page.heading(&match self.breakdown.by {
            By::Point => self.points_headline(&rows),
            By::Length => self.lengths_headline(&rows),
        });
        if let Some(record) = &self.answer.record {
            page.paragraph(&format!(
                "You played {} in {}, and won {}.",
                counted(record.totals.games(), "game"),
                counted(record.totals.rolls, "roll"),
                commas(record.totals.wins)
            ));
        }
        if self.breakdown.by == By::Point {
            rows.push(BreakdownRow {
                value: ALL,
                or_more: false,
                games: self.games(),
                wins: None,
                share: Estimate::default(),
                win: self.answer.win.clone(),
            });
        }
        page.table(self.text_columns().text(&rows));
        page
    }

    fn text_columns(&self) -> Columns<'_, BreakdownRow> {
        let mut columns = Columns::<BreakdownRow>::new();
        let is_by_point = self.breakdown.by == By::Point;
        let [name, seen] = if is_by_point {
            ["first roll", "won"]
        } else {
            ["rolls", "share"]
        };
        let value = |row: &BreakdownRow| match row.value {
            ALL => "All".to_owned(),
            rolls if row.or_more => format!("{rolls}+"),
            value => value.to_string(),
        };
        columns.add_to_text(value).words(name);
        if is_by_point {
            columns.add_to_text(|row| fraction(&row.share)).extra("comes up");
        }
        columns.add_to_text(|row| row.games).label("games");
        columns.add_to_text(|row| self.drawn(row)).label(seen).unit(Percent);
        columns.add_to_text(|row| fraction(&self.drawn(row))).extra("");
        columns
    }

    fn games(&self) -> Option<u64> {
        Some(self.answer.record.as_ref()?.totals.games())
    }

    fn rows(&self, last: usize) -> Vec<BreakdownRow> {
        self.breakdown.rows(self.rules, last, self.games().is_some())
    }

    fn is_point(&self, row: &BreakdownRow) -> bool {
        self.rules.is_point(row.value as u8)
    }

    fn points_headline(&self, rows: &[BreakdownRow]) -> String {
        let points = || rows.iter().filter(|row| self.is_point(row));
        let chances = || points().filter_map(|row| row.win.exact);
        let Some(best) = chances().reduce(f64::max) else {
            return "No first roll sets a point.".into();
        };
        let worst = chances().fold(best, f64::min);
        let clause = |chance: f64| {
            let alike = points().filter(|row| row.win.exact == Some(chance));
            let totals = listed(alike.map(|row| row.value), "or");
            format!("point of {totals} wins {}", percent(chance, 2))
        };
        if best == worst {
            return format!("In the long run a {} of the time.", clause(best));
        }
        format!(
            "In the long run a {} of the time, and a {}.",
            clause(best),
            clause(worst)
        )
    }

    fn lengths_headline(&self, rows: &[BreakdownRow]) -> String {
        let at_once = rows[0].share.exact.filter(|_| rows.len() > 1);
        let Some(at_once) = at_once else {
            return "Every game ends on its first roll.".into();
        };
        format!(
            "In the long run games average {} rolls, and {} end on the first.",
            decimal(self.answer.odds.rolls.to_f64().value(), 2),
            percent(at_once, 2)
        )
    }

    /// The figure that a row shows. A first roll that ends the game leaves
    /// nothing to chance, so it has no interval.
    fn drawn(&self, row: &BreakdownRow) -> Estimate {
        match self.breakdown.by {
            By::Length => row.share.clone(),
            By::Point if row.value == ALL || self.is_point(row) => {
                row.win.clone()
            }
            By::Point => Estimate { low: None, high: None, ..row.win.clone() },
        }
    }

    pub fn chart(&self) -> Chart {
        let rows = self.rows(LONG);
        let [subject, across, upright] = match self.breakdown.by {
            By::Point => [
                "Winning craps from each first roll",
                "First roll",
                "Games won",
            ],
            By::Length => {
                ["How long a game of craps lasts", "Rolls", "Share of games"]
            }
        };
        let across = match rows.last().filter(|row| row.or_more) {
            Some(row) => {
                format!("{across} (the last bar is {} or more)", row.value)
            }
            None => across.to_owned(),
        };
        let games = self.games().filter(|&games| games > 0);
        let source = games.map_or("exact".into(), |n| counted(n, "game"));
        let ticks: Vec<_> = rows.iter().map(|row| row.value as f64).collect();
        let bars =
            rows.iter().map(|row| Bar::at(row.value as f64, self.drawn(row)));
        let x = Axis::new(&across, Unit::Whole).ticked_at(&ticks);
        let y = Axis::new(upright, Unit::Percent);
        let panel = histogram::panel(x, y, &Vec::from_iter(bars));
        Chart::of_panels(Panels::single(format!("{subject} ({source})"), panel))
    }
}
