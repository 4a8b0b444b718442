//! The report and the trace of a walk round the board.

use crate::cli::failure::Result;
use crate::cli::monopoly::rules::under_rules;
use crate::cli::monopoly::squares::{ChartArgs, Order, Shares, bar_colour};
use crate::plot::Chart;
use crate::sim::tied_for_highest;
use serde::Serialize;

use crate::cli::output::Csv;
use crate::cli::output::figures::{Unit, estimates, shared_decimals};
use crate::cli::output::table::Column::{Figures, Words};
use crate::cli::output::table::Table;
use crate::cli::output::{Page, Report};
use crate::monopoly::RuleSet;
use crate::monopoly::walk::survey::{Label, Survey, Visits};
use crate::monopoly::walk::walker::Walker;
use crate::sim::Estimate;
use crate::text::words::{counted, decimal, joined, listed_briefly, percent};

/// The properties that are shown on top.
const LEADERS: usize = 5;
/// The most decimals that the table has room for, per roll and per lap.
const DECIMALS: [usize; 2] = [3, 2];

/// The result of `dicesim monopoly`.
pub(super) struct WalkReport<'a> {
    pub rules: &'a RuleSet,
    pub survey: Survey,
    pub order: Order,
    pub chart: ChartArgs,
}

/// The header of a trace.
pub(super) fn trace_header(rules: &RuleSet) -> String {
    let dice = (1..=rules.dice).map(|die| format!("die_{die}"));
    format!("roll,{},cards,square,laps", joined(dice, ","))
}

/// Writes one roll of a trace.
pub(super) fn trace(
    csv: &mut Csv,
    roll: u64,
    walker: &Walker,
    laps: u64,
) -> Result<()> {
    let cards =
        walker.cards.iter().map(|&(d, c)| walker.rules.card_in_words(d, c));
    let faces = &walker.faces[..];
    let square = walker.token.square;
    Ok(csv.row(&[&roll, &faces, &joined(cards, " then "), &square, &laps])?)
}

/// The cells that name a square.
fn label_cells(label: &Label) -> [String; 3] {
    let group = label.group.clone().unwrap_or_default();
    [label.square.to_string(), label.name.clone(), group]
}

impl WalkReport<'_> {
    /// The squares in the order asked for.
    pub fn squares(&self) -> Vec<&Visits> {
        if self.order == Order::Rank {
            self.survey.ranked()
        } else {
            self.survey.squares.iter().collect()
        }
    }

    /// The properties, or on a board with none the squares, best first.
    fn leaders(&self) -> (&'static str, Vec<&Visits>) {
        let mut owned = self.survey.ranked();
        owned.retain(|visits| visits.label.group.is_some());
        if owned.is_empty() {
            ("square", self.survey.ranked())
        } else {
            ("property", owned)
        }
    }

    /// The rules, and how far the token went.
    fn walk_in_words(&self) -> String {
        let mut words = format!("Rules: {}.", self.rules.in_words());
        if let (Some(laps), Some(rolls)) = (self.survey.laps, self.survey.rolls)
        {
            words += &format!(
                " The token made {} in {}.",
                counted(laps, "lap"),
                counted(rolls, "roll")
            );
        }
        words
    }

    /// Adds the answer, and the figures of the leading properties.
    fn answer(&self, page: &mut Page) {
        let (noun, leaders) = self.leaders();
        let best = tied_for_highest(&leaders, |visits| visits.per_roll.best());
        let names =
            listed_briefly(best.iter().map(|visits| &visits.label.name));
        let share = percent(leaders[0].per_roll.best(), 2);
        page.heading(&if best.len() == 1 {
    format!("{names} is the most visited {noun}, with {share} of all landings.")
} else {
    format!("{names} tie as the most visited, with {share} of landings each.")
});
        page.paragraph(&self.walk_in_words());
        let mut table = estimates("Share of landings", "simulated");
        for (visits, rank) in leaders.iter().take(LEADERS).zip(1..) {
            let label = format!("{rank}. {}", visits.label.name);
            table.estimate(&label, &visits.per_roll, Unit::Percent);
        }
        table.estimate(
            "In Jail, not visiting",
            &self.survey.in_jail,
            Unit::Percent,
        );
        table.estimate(
            "Rolls per lap",
            &self.survey.rolls_per_lap,
            Unit::Plain,
        );
        page.table(table);
        if let Some(caution) = caution(&leaders).filter(|_| best.len() == 1) {
            page.paragraph(&caution);
        }
    }

    /// The table of every square.
    fn table(&self) -> Table<'static> {
        let squares = self.squares();
        let per_roll =
            shared_decimals(squares.iter().map(|v| &v.per_roll), DECIMALS[0]);
        let per_lap =
            shared_decimals(squares.iter().map(|v| &v.per_lap), DECIMALS[1]);
        let headings = match self.survey.laps {
            Some(_) => ["% per roll", "exact", "% per lap", "exact"],
            None => ["", "% per roll", "", "% per lap"],
        };
        let names = [Figures("#"), Words("Square"), Words("group")];
        let mut table =
            Table::new(names.into_iter().chain(headings.map(Figures)));
        for visits in squares {
            let figures = [
                compact(&visits.per_roll, per_roll, DECIMALS[0]),
                compact(&visits.per_lap, per_lap, DECIMALS[1]),
            ];
            table.row(
                label_cells(&visits.label).into_iter().chain(figures.concat()),
            );
            table.bar(
                visits.per_roll.seen(),
                bar_colour(self.rules, visits.label.square),
            );
        }
        table
    }
}

/// A warning, if the simulation does not single out the true leader.
fn caution(leaders: &[&Visits]) -> Option<String> {
    let (best, others) = leaders.split_first()?;
    let rival = others.iter().rev().max_by_key(|visits| visits.count)?;
    let clear =
        best.per_roll.low.zip(rival.per_roll.high).is_some_and(|(a, b)| a > b);
    let first =
        if rival.count? > best.count? { ", which it put first" } else { "" };
    (!clear).then(|| {
        format!(
            "This run is too short to tell {} apart from {}{first}. The \
             ranking follows the exact answer.",
            best.label.name, rival.label.name
        )
    })
}

/// A share in percent with its margin, rounded up, and its exact value.
fn compact(share: &Estimate, decimals: usize, exact: usize) -> [String; 2] {
    let grain = libm::pow(10.0, -(decimals as f64));
    let margin = (100.0 * share.margin() / grain).ceil() * grain;
    let margin = share.low.map(|_| format!("±{}", decimal(margin, decimals)));
    let simulated =
        |share| decimal(100.0 * share, decimals) + &margin.unwrap_or_default();
    [
        share.simulated.map(simulated),
        share.exact.map(|e| decimal(100.0 * e, exact)),
    ]
    .map(Option::unwrap_or_default)
}

impl Report for WalkReport<'_> {
    fn text(&self, page: &mut Page) -> Result<()> {
        self.answer(page);
        page.table(self.table());
        let margin = match self.survey.rolls_per_lap.low {
            Some(_) => " ± is half the width of the 95% interval.",
            None if self.survey.laps.is_some() => {
                " The run is too short for intervals."
            }
            None => "",
        };
        page.paragraph(&format!(
            "Per roll is the share of all landings, and is what the bars show. \
             Per lap is the share of laps with a landing there.{margin}"
        ));
        Ok(())
    }

    fn chart(&self) -> Option<Chart> {
        let laps = self
            .survey
            .laps
            .map_or("the long run".into(), |laps| counted(laps, "lap"));
        let squares = self
            .squares()
            .into_iter()
            .map(|visits| (visits.label.square, &visits.per_roll));
        Some(self.chart.draw(Shares {
            rules: self.rules,
            title: format!("Landings in {laps} ({} rules)", self.rules.name),
            measure: "Share of all landings".into(),
            squares: squares.collect(),
        }))
    }

    fn notes(&self) -> Vec<String> {
        self.rules.notes.clone()
    }

    fn count(&self) -> Option<(&'static str, u64)> {
        Some(("--laps", self.survey.laps?))
    }

    fn json(&self) -> impl Serialize {
        under_rules(self.rules, &self.survey)
    }

    fn csv(&self, csv: &mut Csv) -> Result<()> {
        csv.header("square,name,group,count,per_roll*,per_lap*")?;
        for Visits { label, count, per_roll, per_lap } in self.squares() {
            let Label { square, name, group } = label;
            csv.row(&[square, name, group, count, per_roll, per_lap])?;
        }
        Ok(())
    }
}
