//! Many strategies, best first: a row and a bar for each.

use super::headline::{amount, chances, runs_short, wins_or_loses};
use super::source::Source;
use crate::cli::output::FigureUnit::Dollars;
use crate::cli::output::{Columns, Page};
use crate::craps::session::summary::SessionSummary;
use crate::plot::bars::{self, NamedBar};
use crate::plot::style::SIMULATED;
use crate::plot::{Axis, Chart, Panels, Unit};
use crate::sim::{Estimate, sort_by_figure};
use crate::text::user_text::clipped;
use crate::text::words::{decimal, money, percent, rounded_outward};

/// More strategies than this are ranked.
pub(super) const FEW: usize = 3;
/// The room for a name.
const NAME: usize = 19;

/// Picks one of a strategy's chances, if it has that one.
type PickChance = fn(&SessionSummary) -> Option<&Estimate>;

/// The chances that a ranking gives, where they apply.
const CHANCES: [(&str, PickChance); 5] = [
    ("target", |it| it.target.as_ref()),
    ("win goal", |it| it.goal_kept.as_ref()),
    ("ahead", |it| it.goal().is_none().then_some(&it.ahead)),
    ("stop loss", |it| it.stopped.as_ref()),
    ("left", |it| it.left.as_ref()),
];

/// Strategies in order: by their chance to reach the goal if there is one, and
/// otherwise by what an hour costs.
pub(super) struct BestFirst<'a> {
    ranked: Vec<&'a SessionSummary>,
    source: Source,
}

impl<'a> BestFirst<'a> {
    /// Puts the best first, and those with no figure last.
    pub fn of(summaries: &'a [SessionSummary]) -> Self {
        let source = Source::of(summaries);
        let badness = |summary: &SessionSummary| match summary.goal() {
            Some(goal) => Some(-source.figure(goal)?),
            None => {
                let cost = source.only(&summary.hourly_loss());
                amount(&cost).and(source.figure(&cost))
            }
        };
        let mut ranked = Vec::from_iter(summaries);
        sort_by_figure(&mut ranked, |it| badness(it).unwrap_or(f64::INFINITY));
        Self { ranked, source }
    }

    /// Adds the answer, which follows an `opening`, and the table.
    pub fn text(&self, page: &mut Page, opening: &str) {
        page.heading(&format!("{opening}, {}", self.verdict()));
        page.table(self.columns().text(self.ranked.iter().copied()));
        page.paragraph(&match self.widest_margin() {
            _ if self.source == Source::Exact => {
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

    /// Which is best and how its sessions end, in two sentences.
    fn verdict(&self) -> String {
        let best = self.ranked[0];
        let (name, chances) = (&best.name, chances(best, self.source));
        let hourly = wins_or_loses(&self.source.only(&best.hourly_loss()));
        match (best.goal(), hourly) {
            _ if !best.profit.is_known() => "no strategy has figures.".into(),
            (Some(_), _) => {
                format!("{name} is likeliest to get there. It {chances}.")
            }
            (None, Some(it)) => {
                format!("{name} does best: it {it} an hour. It {chances}.")
            }
            (None, None) => "no strategy has a cost with an interval.".into(),
        }
    }

    /// What is given for each strategy. A column that is empty is left out.
    fn columns(&self) -> Columns<'_, SessionSummary> {
        let source = self.source;
        let mut columns = Columns::<SessionSummary>::new();
        columns.add_to_text(|it| clipped(&it.name, NAME)).words("strategy");
        let cost = move |it: &SessionSummary| source.only(&it.hourly_loss());
        columns
            .add_to_text(move |it| {
                let cost = cost(it);
                let figure = amount(&cost).and(source.figure(&cost));
                figure.map_or("-".into(), |dollars| money(dollars, 2))
            })
            .label("cost/hour");
        columns
            .add_to_text(move |it| Some(Dollars.range(cost(it).interval()?, 2)))
            .label("95% interval");
        self.add_chances(&mut columns);
        if source == Source::Exact {
            columns
                .add_to_text(|it| Some(percent(it.loss_per_dollar?, 2)))
                .extra("of stakes");
            columns
                .add_to_text(|it| Some(money(it.standard_deviation?, 0)))
                .extra("spread");
        }
        columns
    }

    /// Adds the `columns` on how sessions end.
    fn add_chances(&self, columns: &mut Columns<'_, SessionSummary>) {
        let source = self.source;
        let share = |share: Option<f64>| Some(percent(share?, 1));
        let any_ruin =
            self.ranked.iter().any(|it| source.figure(&it.ruined) > Some(0.0));
        for (label, pick) in CHANCES {
            columns
                .add_to_text(move |it| share(source.figure(pick(it)?)))
                .label(label);
        }
        columns
            .add_to_text(move |it| {
                share(source.figure(&it.ruined).filter(|_| any_ruin))
            })
            .label("ruin");
        columns
            .add_to_text(move |it| Some(money(source.cash_at_ruin(it)?, 0)))
            .label("cash then");
        columns
            .add_to_text(move |it| share(runs_short(it, source)))
            .label("short");
    }

    /// How far from its figure any chance's interval reaches.
    fn widest_margin(&self) -> Option<f64> {
        let chances = self.ranked.iter().flat_map(|it| {
            let picked = CHANCES.iter().filter_map(|(_, pick)| pick(it));
            picked.chain([&it.ruined, &it.short])
        });
        let reach = |chance: &Estimate| {
            let (low, high) = chance.interval()?;
            Some((chance.seen() - low).max(high - chance.seen()))
        };
        chances.filter_map(reach).reduce(f64::max)
    }

    /// Draws what each strategy costs beside its chances.
    pub fn chart(&self, title: String) -> Chart {
        const COLUMNS: usize = 3;
        let first = self.ranked[0];
        let good = if first.goal().is_some() {
            "Reaches the goal"
        } else {
            "Leaves ahead"
        };
        let costs = Vec::from_iter(self.ranked.iter().map(|s| s.hourly_loss()));
        let chances = self.ranked.iter().map(|s| s.goal().unwrap_or(&s.ahead));
        let ruins = self.ranked.iter().map(|summary| &summary.ruined);
        let panel = |label: &str, unit: Unit, lengths: Vec<&Estimate>| {
            let bars =
                self.ranked.iter().zip(lengths).map(|(summary, length)| {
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
        let row_height = Some(Panels::height_for_rows(self.ranked.len()));
        let columns = panels.len();
        Chart::of_panels(Panels { title, panels, columns, row_height })
    }
}
