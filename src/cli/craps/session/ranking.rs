//! Many strategies, best first: a row and a bar for each.

use super::headline::{chances, runs_short, wins_or_loses};
use super::source::FigureSource;
use crate::cli::output::FigureUnit::Dollars;
use crate::cli::output::{Columns, Page};
use crate::craps::SessionSummary;
use crate::plot::bars::{self, NamedBar};
use crate::plot::style::SIMULATED;
use crate::plot::{Axis, Chart, Panels, Unit};
use crate::sim::{Estimate, sort_by_figure};
use crate::text::{clipped, decimal, money, percent, rounded_outward};

/// More strategies than this are ranked.
pub(super) const FEW: usize = 3;
const NAME_WIDTH: usize = 19;

pub(super) type PickEstimate = fn(&SessionSummary) -> Option<&Estimate>;

const CHANCES: [(&str, PickEstimate); 5] = [
    ("target", |row| row.target.as_ref()),
    ("win goal", |row| row.goal_kept.as_ref()),
    ("ahead", |row| row.goal().is_none().then_some(&row.ahead)),
    ("stop loss", |row| row.stopped.as_ref()),
    ("left", |row| row.left.as_ref()),
];

/// What an hour costs, if that is exact or has an interval.
fn hourly_cost(summary: &SessionSummary, source: FigureSource) -> Option<f64> {
    let cost = source.only(&summary.hourly_loss());
    cost.exact.or(cost.interval().and(cost.simulated))
}

/// Strategies in order: by their chance to reach the goal if there is one, and
/// otherwise by what an hour costs.
pub(super) struct StrategyRanking<'a> {
    ranked: Vec<&'a SessionSummary>,
    source: FigureSource,
}

impl<'a> StrategyRanking<'a> {
    pub fn of(summaries: &'a [SessionSummary]) -> Self {
        let source = FigureSource::of(summaries);
        let badness = |summary: &SessionSummary| match summary.goal() {
            Some(goal) => Some(-source.figure(goal)?),
            None => hourly_cost(summary, source),
        };
        let mut ranked = Vec::from_iter(summaries);
        sort_by_figure(&mut ranked, |row| {
            badness(row).unwrap_or(f64::INFINITY)
        });
        Self { ranked, source }
    }

    pub fn add_text(&self, page: &mut Page, opening: &str) {
        page.heading(&format!("{opening}, {}", self.verdict()));
        page.table(self.columns().text(self.ranked.iter().copied()));
        page.paragraph(&match self.widest_margin() {
            _ if self.source == FigureSource::Exact => {
                "These figures are exact.".into()
            }
            Some(margin) => format!(
                "All figures are from this run, so the order may change. Each \
                 chance's 95% interval lies within {} points of it.",
                decimal(rounded_outward((0.0, 100.0 * margin), 1).1, 1)
            ),
            None => "All figures are from this run.".into(),
        });
    }

    fn verdict(&self) -> String {
        let best = self.ranked[0];
        let (name, chances) = (&best.name, chances(best, self.source));
        let hourly = wins_or_loses(&self.source.only(&best.hourly_loss()));
        match (best.goal(), hourly) {
            _ if !best.profit.is_known() => "no strategy has figures.".into(),
            (Some(_), _) => {
                format!("{name} is likeliest to get there. It {chances}.")
            }
            (None, Some(hourly)) => {
                format!("{name} does best: it {hourly} an hour. It {chances}.")
            }
            (None, None) => "no strategy has a cost with an interval.".into(),
        }
    }

    /// What is given for each strategy. A column that is empty is left out.
    fn columns(&self) -> Columns<'_, SessionSummary> {
        type Row = SessionSummary;
        let source = self.source;
        let share = |share: Option<f64>| Some(percent(share?, 1));
        let whole = |dollars: Option<f64>| Some(money(dollars?, 0));
        let cost = move |row: &_| {
            hourly_cost(row, source).map_or("-".into(), |cost| money(cost, 2))
        };
        let interval = move |row: &Row| {
            Some(Dollars.range(source.only(&row.hourly_loss()).interval()?, 2))
        };
        let ruined = move |row: &Row| source.figure(&row.ruined);
        let mut columns = Columns::<Row>::new();
        let name = |row: &Row| clipped(&row.name, NAME_WIDTH);
        columns.add_to_text(name).words("strategy");
        columns.add_to_text(cost).label("cost/hour");
        columns.add_to_text(interval).label("95% interval");
        for (label, pick) in CHANCES {
            let chance = move |row: &_| share(source.figure(pick(row)?));
            columns.add_to_text(chance).label(label);
        }
        if self.ranked.iter().any(|row| ruined(row) > Some(0.0)) {
            columns.add_to_text(move |row| share(ruined(row))).label("ruin");
        }
        let cash = move |row: &_| whole(source.cash_at_ruin(row));
        columns.add_to_text(cash).label("cash then");
        let short = move |row: &_| share(runs_short(row, source));
        columns.add_to_text(short).label("short");
        if source == FigureSource::Exact {
            let loss = |row: &Row| Some(percent(row.loss_per_dollar?, 2));
            columns.add_to_text(loss).extra("of stakes");
            let spread = move |row: &Row| whole(row.standard_deviation);
            columns.add_to_text(spread).extra("spread");
        }
        columns
    }

    /// How far from its figure any chance's interval reaches.
    fn widest_margin(&self) -> Option<f64> {
        let chances = self.ranked.iter().flat_map(|row| {
            let picked = CHANCES.iter().filter_map(|(_, pick)| pick(row));
            picked.chain([&row.ruined, &row.short])
        });
        let reach = |chance: &Estimate| {
            let (low, high) = chance.interval()?;
            Some((chance.simulated? - low).max(high - chance.simulated?))
        };
        chances.filter_map(reach).reduce(f64::max)
    }

    pub fn chart(&self, title: String) -> Chart {
        const COLUMNS: usize = 3;
        let has_goal = self.ranked[0].goal().is_some();
        let good = if has_goal { "Reaches the goal" } else { "Leaves ahead" };
        let costs = Vec::from_iter(self.ranked.iter().map(|s| s.hourly_loss()));
        let chances = self.ranked.iter().map(|s| s.goal().unwrap_or(&s.ahead));
        let ruins = self.ranked.iter().map(|summary| &summary.ruined);
        let panel = |label: &str, unit: Unit, lengths: Vec<&Estimate>| {
            let bars =
                self.ranked.iter().zip(lengths).map(|(summary, length)| {
                    let name = clipped(&summary.name, NAME_WIDTH);
                    NamedBar { name, colour: SIMULATED, length }
                });
            let show = |length: &Estimate| match length.simulated_or_exact() {
                Some(cost) if unit == Unit::Dollars => money(cost, 2),
                Some(chance) => percent(chance, 1),
                None => "-".into(),
            };
            let x = Axis::new(label, unit.clone());
            bars::panel(x, &Vec::from_iter(bars), COLUMNS, show)
        };
        let panels = vec![
            panel("Cost an hour", Unit::Dollars, costs.iter().collect()),
            panel(good, Unit::Percent, chances.collect()),
            panel("Ruined", Unit::Percent, ruins.collect()),
        ];
        let row_height = Some(Panels::height_for_rows(self.ranked.len()));
        let columns = panels.len();
        Chart::of_panels(Panels { title, panels, columns, row_height })
    }
}
