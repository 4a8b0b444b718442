//! Many strategies, best first: a row and a bar for each.

use super::headline::{amount, is_loose, runs_short};
use crate::cli::output::Page;
use crate::cli::output::table::Heading::{Figures, Words};
use crate::cli::output::table::TextTable;
use dicesim::craps::session::summary::SessionSummary;
use dicesim::plot::bars::{self, NamedBar};
use dicesim::plot::style::SIMULATED;
use dicesim::plot::{Axis, Chart, Panels, Unit};
use dicesim::sim::{Estimate, sort_by_figure};
use dicesim::text::user_text::clipped;
use dicesim::text::words::{money, percent};

/// More strategies than this are ranked.
pub(super) const FEW: usize = 3;
/// The room for a name.
const NAME: usize = 19;

/// Strategies in order: by their chance to reach the target if there is
/// one, and otherwise by what an hour costs.
pub(super) struct BestFirst<'a>(Vec<&'a SessionSummary>);

impl<'a> BestFirst<'a> {
    /// Puts the best first, and those with no figure last.
    pub fn of(summaries: &'a [SessionSummary]) -> Self {
        let badness = |summary: &SessionSummary| match &summary.target {
            Some(target) if target.is_known() => -target.best(),
            Some(_) => f64::INFINITY,
            None if amount(&summary.hourly_loss()).is_none() => f64::INFINITY,
            None => summary.hourly_loss().best(),
        };
        let mut ranked = Vec::from_iter(summaries);
        sort_by_figure(&mut ranked, |summary| badness(summary));
        Self(ranked)
    }

    /// Adds the answer and the table. The `terms` are the bankroll and the
    /// limits, in words.
    pub fn text(&self, page: &mut Page, terms: &str) {
        page.heading(&format!("With {terms}, {}.", self.verdict()));
        let has_target = self.0[0].target.is_some();
        let mut table = TextTable::new([
            Words("strategy"),
            Figures("cost/hour"),
            Figures("of stakes"),
            Figures("spread"),
            Figures(if has_target { "target" } else { "ahead" }),
            Figures("ruin"),
            Figures("short"),
        ]);
        for summary in &self.0 {
            table.row(row(summary));
        }
        page.table(table);
        page.paragraph(
            "The cost is for 100 rolls, and as a share of all that is \
             wagered. The spread is the standard deviation of a session's \
             profit. Figures are exact, but for rows with a ± 95% margin, \
             whose places may change from run to run.",
        );
    }

    /// Which is best, in a clause.
    fn verdict(&self) -> String {
        let best = self.0[0];
        let exact = |summary: &&SessionSummary| summary.profit.exact.is_some();
        let doubt = if self.0.iter().all(exact) { "" } else { " in this run" };
        let loss = best
            .loss_per_hour
            .filter(|_| amount(&best.hourly_loss()).is_some());
        match (&best.target, loss) {
            (Some(target), _) if target.is_known() => format!(
                "{} is likeliest to reach it{doubt}: {}",
                best.name,
                chance(target, 2)
            ),
            (_, Some(loss)) if loss < 0.0 && doubt.is_empty() => {
                format!(
                    "{} does best: it wins {} an hour",
                    best.name,
                    money(-loss, 2)
                )
            }
            (_, Some(_)) => {
                format!(
                    "{} costs least{doubt}: {} an hour",
                    best.name,
                    cost(best)
                )
            }
            _ => "no strategy has figures".into(),
        }
    }

    /// Draws what each strategy costs beside its chances.
    pub fn chart(&self, title: String) -> Chart {
        const COLUMNS: usize = 3;
        let first = self.0[0];
        let good = if first.target.is_some() {
            "Reaches target"
        } else {
            "Leaves ahead"
        };
        let costs = Vec::from_iter(self.0.iter().map(|s| s.hourly_loss()));
        let chances =
            self.0.iter().map(|s| s.target.as_ref().unwrap_or(&s.ahead));
        let ruins = self.0.iter().map(|summary| &summary.ruined);
        let panel = |label: &str, unit: Unit, lengths: Vec<&Estimate>| {
            let bars = self.0.iter().zip(lengths).map(|(summary, length)| {
                let name = clipped(&summary.name, NAME);
                NamedBar { name, colour: SIMULATED, length }
            });
            let show = |length: &Estimate| match unit {
                Unit::Dollars => money(length.seen(), 2),
                _ => percent(length.seen(), 1),
            };
            let x = Axis::new(label, unit.clone());
            bars::panel(x, &Vec::from_iter(bars), COLUMNS, show)
        };
        let panels = vec![
            panel("Cost an hour", Unit::Dollars, costs.iter().collect()),
            panel(good, Unit::Percent, chances.collect()),
            panel("Ruined", Unit::Percent, ruins.collect()),
        ];
        let row_height = Some(Panels::height_for_rows(self.0.len()));
        let columns = panels.len();
        Chart::of_panels(Panels { title, panels, columns, row_height })
    }
}

/// One strategy's cells.
fn row(summary: &SessionSummary) -> [String; 7] {
    let or_dash = |cell: Option<String>| cell.unwrap_or("-".into());
    [
        clipped(&summary.name, NAME),
        cost(summary),
        or_dash(summary.loss_per_dollar.map(|loss| percent(loss, 2))),
        or_dash(summary.standard_deviation.map(|spread| money(spread, 0))),
        chance(summary.target.as_ref().unwrap_or(&summary.ahead), 1),
        chance(&summary.ruined, 1),
        runs_short(summary).unwrap_or_default(),
    ]
}

/// What an hour costs, with its margin unless it is exact.
fn cost(summary: &SessionSummary) -> String {
    let loss = summary.hourly_loss();
    match amount(&loss) {
        Some(range) if is_loose(&loss) => range,
        Some(_) => with_margin(&loss, |dollars| money(dollars, 2)),
        None => "-".into(),
    }
}

/// A chance to so many decimals, with its margin unless it is exact.
fn chance(estimate: &Estimate, decimals: usize) -> String {
    with_margin(estimate, |share| percent(share, decimals))
}

/// The best value of an estimate, and the wider side of its interval.
fn with_margin(estimate: &Estimate, show: impl Fn(f64) -> String) -> String {
    let best = estimate.best();
    match estimate.interval() {
        _ if !estimate.is_known() => "-".into(),
        Some((low, high)) if estimate.exact.is_none() => {
            let margin = show((best - low).max(high - best));
            format!("{} ±{}", show(best), margin.trim_matches(['$', '%']))
        }
        _ => show(best),
    }
}
