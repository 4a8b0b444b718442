//! Tables with a row for each total, or for each bin of totals.

use crate::cli::output::FigureUnit::Percent;
use crate::cli::output::figures::fraction;
use crate::cli::output::table::{Heading, TextTable};
use crate::cli::output::{Columns, Page};
use crate::dice::simulation::{Bin, RollOutcome, RollSummary, shared_bins};
use crate::sim::Estimate;
use crate::text::{commas, percent};

/// More totals than this share rows.
const ROWS: usize = 32;
/// The decimals of a chance that stands without an interval.
const BRIEF_DECIMALS: usize = 2;

/// Adds one expression's totals, with bars. `seen` heads what the dice gave.
pub(super) fn add_bars(page: &mut Page, summary: &RollSummary, seen: &str) {
    let bins = summary.bins(ROWS);
    let rows =
        Vec::from_iter(bins.iter().map(|bin| (bin, bin.outcome(summary))));
    let mut columns = Columns::<(&Bin, RollOutcome)>::new();
    columns.add_to_text(|(bin, _)| label(bin)).label("Total");
    columns.add_to_text(|(_, row)| row.count).extra("count");
    columns
        .add_to_text(|(_, row)| row.probability.clone())
        .label(seen)
        .unit(Percent);
    if summary.rounds().is_none() {
        columns.add_to_text(|(_, row)| fraction(&row.probability)).extra("");
    }
    let at_least =
        columns.add_to_text(|(_, row)| row.at_least.exact_or_simulated());
    let has_both = summary.rounds().is_some() && summary.odds.is_ok();
    let label = if has_both { "exact at least" } else { "at least" };
    at_least.label(label).unit(Percent).decimals(BRIEF_DECIMALS);
    columns.bars(|(_, row)| (row.probability.simulated_or_exact(), None));
    page.table(columns.text(&rows));
}

/// The totals of several expressions, in as many tables as the page needs.
pub(super) fn side_by_side(summaries: &[RollSummary]) -> Vec<TextTable<'_>> {
    let mut bins = shared_bins(summaries, ROWS);
    bins.retain(|bin| {
        summaries.iter().any(|s| has_chance(&bin.outcome(s).probability))
    });
    let mut tables = Vec::new();
    let mut rest = summaries;
    while !rest.is_empty() {
        let fits = |&count: &usize| columns(&rest[..count], &bins).fits();
        let count = (1..=rest.len()).take_while(fits).last().unwrap_or(1);
        tables.push(columns(&rest[..count], &bins));
        rest = &rest[count..];
    }
    tables
}

/// A row for each bin, and a column for each expression: the exact chance, and
/// then in brackets the simulated share.
fn columns<'a>(summaries: &'a [RollSummary], bins: &[Bin]) -> TextTable<'a> {
    let headings =
        ["Total"].into_iter().chain(summaries.iter().map(|s| s.name()));
    let mut table = TextTable::new(headings.map(Heading::Figures));
    for bin in bins {
        let cells = summaries.iter().map(|summary| cell(summary, bin));
        table.row([label(bin)].into_iter().chain(cells));
    }
    table
}

/// The chance of the totals in a bin; a dash if there are none.
fn cell(summary: &RollSummary, bin: &Bin) -> String {
    let (low, high) = bin.ends;
    let share = bin.outcome(summary).probability;
    if !has_chance(&share) && summary.listed(low, high).is_empty() {
        return "-".to_owned();
    }
    let exact = share.exact.map(|exact| percent(exact, BRIEF_DECIMALS));
    let Some(simulated) = share.simulated else {
        return exact.unwrap_or_default();
    };
    let simulated = format!("({})", percent(simulated, BRIEF_DECIMALS));
    let width = "(10.00%)".len();
    format!("{} {simulated:>width$}", exact.unwrap_or_default())
}

fn has_chance(chance: &Estimate) -> bool {
    chance.exact_or_simulated().is_some_and(|chance| chance > 0.0)
}

fn label(bin: &Bin) -> String {
    let (low, high) = bin.ends;
    if high > bin.core.1 {
        format!("{}+", commas(low))
    } else if low < bin.core.0 {
        format!("up to {}", commas(high))
    } else if low < high {
        format!("{} to {}", commas(low), commas(high))
    } else {
        commas(low)
    }
}
