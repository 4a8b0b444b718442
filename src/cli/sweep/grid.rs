//! The report of two sweeps. Its text is the main figure, with one setting down
//! the page and the other across it.

use super::chart::Trend;
use super::report::{HEADING, decimals, joined_report, trends};
use super::setting::Sweep;
use crate::cli::output::table::Heading::Figures;
use crate::cli::output::table::TextTable;
use crate::cli::output::{Page, Report};
use crate::sim::Estimate;
use crate::text::{capitalised, clipped, commas};

/// One report of the `runs` of two sweeps, which come row by row.
pub(super) fn report(
    outer: &Sweep,
    inner: &Sweep,
    runs: Vec<Report>,
) -> Report {
    let mut page = page(outer, inner, &runs);
    let mut runs = runs.into_iter().peekable();
    let mut rows = Vec::new();
    while runs.peek().is_some() {
        let row = Vec::from_iter(runs.by_ref().take(inner.values.len()));
        let is_interrupted =
            row.len() < inner.values.len() || row[0].is_interrupted;
        rows.push(Report { is_interrupted, ..joined_report(inner, row) });
    }
    let joined = joined_report(outer, rows);
    for remark in &joined.remarks {
        page.paragraph(remark);
    }
    Report { page, ..joined }
}

/// A grid for each subject of the first measure. The `runs` come row by row.
fn page(outer: &Sweep, inner: &Sweep, runs: &[Report]) -> Page {
    let mut page = Page::default();
    let all = trends(runs);
    let Some(main) = all.chunk_by(|a, b| a.measure == b.measure).next() else {
        return page;
    };
    let estimates = || main.iter().flat_map(|trend| &trend.estimates);
    let is_exact = estimates().all(|e| e.exact.is_some() || !e.is_known());
    page.heading(&format!(
        "{}, {}, by {} and {}",
        capitalised(&main[0].measure),
        if is_exact { "exact" } else { "in this run" },
        outer.name,
        inner.name
    ));
    for trend in main {
        if !trend.subject.is_empty() {
            page.gap();
            page.paragraph(&format!("{}:", trend.subject));
        }
        add_grid(&mut page, outer, inner, &cells(trend, is_exact));
    }
    if !is_exact && estimates().any(|e| e.interval().is_some()) {
        page.paragraph("--format csv adds the 95% intervals.");
    }
    if all.len() > main.len() {
        page.paragraph("The other figures are in --format csv and --plot.");
    }
    page
}

/// A trend's figures, all exact or all simulated, to the same decimals.
fn cells(Trend { unit, estimates, .. }: &Trend, is_exact: bool) -> Vec<String> {
    let mut estimates = estimates.clone();
    if is_exact {
        estimates.iter_mut().for_each(|e| *e = Estimate::new(None, e.exact));
    }
    let decimals = decimals(*unit, &estimates);
    let cells = estimates.iter().map(|estimate| unit.cells(estimate, decimals));
    cells.map(|[seen, _, exact]| if is_exact { exact } else { seen }).collect()
}

fn add_grid(page: &mut Page, outer: &Sweep, inner: &Sweep, cells: &[String]) {
    let across = clipped(&inner.name, HEADING);
    let mut headings = vec![clipped(&outer.name, HEADING)];
    headings.extend(inner.values.iter().map(|x| format!("{across}={x}")));
    let mut table = TextTable::new(headings.iter().map(|text| Figures(text)));
    for (value, row) in
        outer.values.iter().zip(cells.chunks(inner.values.len()))
    {
        table.row([commas(value)].into_iter().chain(row.iter().cloned()));
    }
    page.table(table);
}
