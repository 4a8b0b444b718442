//! What a report of sessions gives below its estimates: percentiles and the
//! other details.

use super::headline::amount;
use super::source::FigureSource;
use crate::cli::output::Page;
use crate::cli::output::table::Heading::{Figures, Words};
use crate::cli::output::table::TextTable;
use crate::craps::SessionSummary;
use crate::craps::session::summary::PERCENTILES;
use crate::text::{clipped, commas, decimal, money, signed_dollars};

const NAME_WIDTH: usize = 17;
pub(super) const MEDIAN: u64 = 50;

fn details(summary: &SessionSummary) -> LabelledCells {
    let whole = |amount: Option<f64>| amount.map(|amount| money(amount, 0));
    let percentile = |percent| {
        let profit = summary.percentiles.as_ref().map(|all| all[&percent]);
        (format!("Profit, {percent}th percentile"), profit.map(signed_dollars))
    };
    let is_exact = summary.profit.exact.is_some();
    let hourly =
        |source: FigureSource| amount(&source.only(&summary.hourly_loss()));
    let deviation =
        |wanted: bool| whole(summary.standard_deviation.filter(|_| wanted));
    let figures = [
        ("Mean rolls", summary.mean_rolls.map(|rolls| decimal(rolls, 1))),
        ("Median rolls", rolls(summary, MEDIAN)),
        ("Mean amount wagered", whole(summary.mean_wagered)),
        ("Mean worst drawdown", whole(summary.mean_drawdown)),
        ("Loss per hour", hourly(FigureSource::ThisRun).filter(|_| !is_exact)),
        ("Standard deviation", deviation(!is_exact)),
        ("Exact loss per hour", hourly(FigureSource::Exact)),
        ("Exact standard deviation", deviation(is_exact)),
        (
            "Exact long-run profit a roll",
            summary.long_run_profit_per_roll.map(|p| money(p, 4)),
        ),
    ];
    let rest = figures.map(|(label, cell)| (label.to_owned(), cell));
    PERCENTILES.map(percentile).into_iter().chain(rest).collect()
}

/// A percentile of the rolls played, with a `+` if the limit cut it short.
fn rolls(summary: &SessionSummary, percent: u64) -> Option<String> {
    let rolls = commas(summary.lengths.percentile(percent)?);
    let is_cut = summary.lengths.uncut_percentile(percent).is_none();
    Some(if is_cut { rolls + "+" } else { rolls })
}

pub(super) fn add_percentiles(page: &mut Page, summary: &SessionSummary) {
    let Some(profits) = &summary.percentiles else { return };
    let profits = PERCENTILES.map(|percent| signed_dollars(profits[&percent]));
    let lengths = PERCENTILES.iter().filter_map(|&at| rolls(summary, at));
    let is_cut = (PERCENTILES.iter())
        .any(|&percent| summary.lengths.uncut_percentile(percent).is_none());
    let label = if is_cut { "Rolls (+: cut by the limit)" } else { "Rolls" };
    let names = PERCENTILES.map(|percent| format!("{percent}th"));
    let mut table = labelled_table("Percentile, in this run", &names);
    table.row(["Profit".to_owned()].into_iter().chain(profits));
    table.row([label.to_owned()].into_iter().chain(lengths));
    page.table(table);
}

/// A table whose rows each have a label, and a figure for each of the `names`.
pub(super) fn labelled_table<'a>(
    heading: &'a str,
    names: &'a [String],
) -> TextTable<'a> {
    let names = names.iter().map(|name| Figures(name));
    TextTable::new([Words(heading)].into_iter().chain(names))
}

pub(super) fn add_details(page: &mut Page, summaries: &[SessionSummary]) {
    let heading = if summaries[0].rolls.is_some() { "In this run" } else { "" };
    add_side_by_side(page, heading, summaries, &details);
}

pub(super) type LabelledCells = Vec<(String, Option<String>)>;

/// Adds a table with a `column` for each strategy. A row is left out if no
/// strategy has a cell in it.
pub(super) fn add_side_by_side(
    page: &mut Page,
    heading: &str,
    summaries: &[SessionSummary],
    column: &dyn Fn(&SessionSummary) -> LabelledCells,
) {
    let names = summaries.iter().map(|each| clipped(&each.name, NAME_WIDTH));
    let names = Vec::from_iter(names);
    let mut table = labelled_table(heading, &names);
    let columns = Vec::from_iter(summaries.iter().map(column));
    for (row, (label, _)) in columns[0].iter().enumerate() {
        let cells = || columns.iter().map(|column| column[row].1.clone());
        if cells().any(|cell| cell.is_some()) {
            let cells = cells().map(|cell| cell.unwrap_or("-".into()));
            table.row([label.clone()].into_iter().chain(cells));
        }
    }
    page.table(table);
}
