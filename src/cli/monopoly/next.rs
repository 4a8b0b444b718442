//! `dicesim monopoly next`: where opponents may land in their next turns.

use std::path::Path;

use clap::Args;

use super::rules::RulesArgs;
use super::squares::{ChartArgs, Shares, SquareOrder, bar_colour};
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::{Failure, Result, require};
use crate::cli::numbers;
use crate::cli::options::{OutputArgs, SimulationArgs};
use crate::cli::output::FigureUnit::Percent;
use crate::cli::output::{Columns, Figure, Report};
use crate::monopoly::next::{Outlook, Risk, token_at};
use crate::monopoly::walk::exact::LongRun;
use crate::monopoly::{RuleSet, limits};
use crate::plot::Chart;
use crate::sim::{Estimate, sort_by_figure, tied_for_highest};
use crate::text::words::{counted, listed, listed_briefly, percent};

/// Why there may be no exact answer.
const TOO_LARGE: &str = "An exact answer for so many turns on this \
    board would take more than about a second of work.";
/// The note for a token that is Just Visiting, where Jail would differ.
const VISITING: &str = "The Jail square means Just Visiting. For a token in \
    Jail, write --from in-jail.";

/// Find where opponents may land in their next turns
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim monopoly next --from 10 --plot next.png
  dicesim monopoly next --from Boardwalk --from in-jail --turns 2

A turn includes its rolls after doubles. The text leaves out the squares that
cannot be reached.")]
pub(super) struct NextArgs {
    /// Where a token stands: a number, a name or part of one, or in-jail;
    /// repeat it for each opponent
    #[arg(long, value_name = "SQUARE", required = true)]
    from: Vec<String>,
    /// How many turns to look ahead
    #[arg(long, value_name = "K", default_value = "1")]
    #[arg(value_parser = numbers::within(1..=limits::TURNS))]
    turns: u64,
    /// How many times to simulate those turns
    #[arg(long, value_name = "N", default_value = "100,000")]
    #[arg(value_parser = numbers::count)]
    trials: u64,
    /// The order of the squares
    #[arg(long, value_name = "ORDER", default_value = "board")]
    sort: SquareOrder,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    chart: ChartArgs,
}

impl Command for NextArgs {
    type Asked = RuleSet;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output).simulate(self.simulation)
    }

    fn question(&self) -> Result<RuleSet> {
        self.rules.load("official")
    }

    fn inputs<'a>(&'a self, _: &'a RuleSet) -> Vec<&'a Path> {
        self.rules.inputs()
    }

    fn report(&self, rules: RuleSet, context: &mut Context) -> Result<Report> {
        let outlook = self.outlook(&rules)?;
        let run = context.start(self.trials, "trials");
        let exact = outlook.exact()?;
        require(
            exact.is_some() || run.is_some(),
            format!("{TOO_LARGE} Lower --turns, or drop --exact."),
        )?;
        let (squares, trials) = outlook.risks(run.as_ref(), exact.as_deref());
        let mut listed = Vec::from_iter(&squares);
        if self.sort == SquareOrder::Rank {
            sort_by_figure(&mut listed, |risk| -risk.probability.best());
        }

        let mut report = Report::counting("--trials", trials);
        let columns = columns(&rules);
        add_lead(&mut report, &outlook, &squares);
        let reached = listed.iter().filter(|it| it.probability.best() > 0.0);
        report.page.table(columns.text(reached.copied()));
        if let Some(trials) = trials {
            let trials = counted(trials, "trial");
            report.page.paragraph(&format!("Simulated {trials}."));
        }
        report.json.set("rules", &rules.name);
        report.json.set("turns", self.turns);
        report.json.set("trials", trials);
        report.json.set_rows("squares", columns.json(&squares));
        report.csv = Some(columns.csv(listed.iter().copied()));
        report.chart = context.draw(|| self.chart(&outlook, &listed, trials));
        report.notes.clone_from(&rules.notes);
        report.note_if(exact.is_none(), TOO_LARGE);
        report.note_if(outlook.may_mean_in_jail(), VISITING);
        Ok(report)
    }
}

impl NextArgs {
    /// The tokens, and how far to look ahead.
    fn outlook<'a>(&self, rules: &'a RuleSet) -> Result<Outlook<'a>> {
        require(
            self.from.len() as u64 <= limits::OPPONENTS,
            format!(
                "--from is past the limit of {} opponents",
                limits::OPPONENTS
            ),
        )?;
        // This refuses a board that traps a token.
        LongRun::of(rules)?;
        let tokens = self.from.iter().map(|place| token_at(rules, place));
        let tokens = tokens
            .collect::<Result<_, _>>()
            .map_err(|error| Failure::from(error).about("--from"))?;
        Ok(Outlook { rules, tokens, turns: self.turns })
    }

    /// The picture of the chances of the `listed` squares. As the headline and
    /// the ranking do, it takes the exact ones wherever those are known.
    fn chart(
        &self,
        outlook: &Outlook,
        listed: &[&Risk],
        trials: Option<u64>,
    ) -> Chart {
        let exact = |risk: &&Risk| {
            Some(Estimate::new(None, Some(risk.probability.exact?)))
        };
        let exact: Option<Vec<_>> = listed.iter().map(exact).collect();
        let trials = trials.filter(|_| exact.is_none());
        let source = trials.map_or("exact".into(), |n| counted(n, "trial"));
        let chances = exact.unwrap_or_else(|| {
            listed.iter().map(|risk| risk.probability.clone()).collect()
        });
        let squares = listed.iter().map(|it| it.label.square).zip(&chances);
        self.chart.draw(Shares {
            rules: outlook.rules,
            title: format!("From {} ({source})", starts(outlook)),
            measure: measure(outlook),
            squares: squares.collect(),
        })
    }
}

/// What is given for each square.
fn columns(rules: &RuleSet) -> Columns<'_, Risk> {
    let mut columns = Columns::<Risk>::new();
    columns.add("square", |risk| risk.label.square).label("#");
    columns.add("name", |risk| risk.label.name.clone()).words("Square");
    columns.add("group", |risk| risk.label.group.clone());
    columns
        .add("probability", |risk| risk.probability.clone())
        .label("simulated")
        .unit(Percent)
        .decimals(2);
    columns.bars(|risk| {
        (risk.probability.best(), bar_colour(rules, risk.label.square))
    });
    columns
}

/// Adds the answer, the rules, and what the table is of.
fn add_lead(report: &mut Report, outlook: &Outlook, squares: &[Risk]) {
    let likeliest = likeliest(squares);
    if let Some(answer) = answer(outlook, &likeliest) {
        report.page.heading(&answer);
        let chance = &likeliest[0].probability;
        let figure =
            Figure::new("likeliest property's chance", Percent, chance);
        report.lead_with(figure, likeliest.iter().map(|it| &it.label.name));
    }
    let rules = outlook.rules.in_words();
    report.page.paragraph(&format!("Rules: {rules}. {}:", measure(outlook)));
}

/// Where the tokens stand, in words.
fn starts(outlook: &Outlook) -> String {
    let Outlook { rules, tokens, .. } = outlook;
    listed(tokens.iter().map(|&token| rules.place_in_words(token)), "and")
}

/// What the chances are of.
fn measure(outlook: &Outlook) -> String {
    let turns = counted(outlook.turns, "turn");
    match outlook.tokens.len() {
        1 => format!("Chance of a landing within {turns}"),
        _ => format!("Chance that at least one lands there within {turns}"),
    }
}

/// The likeliest properties, or squares on a board that has none.
fn likeliest(squares: &[Risk]) -> Vec<&Risk> {
    let mut candidates = Vec::from_iter(squares);
    let has_properties = candidates.iter().any(|r| r.label.group.is_some());
    candidates.retain(|r| r.label.group.is_some() == has_properties);
    tied_for_highest(candidates, |r| r.probability.best())
}

/// The answer in a sentence.
fn answer(outlook: &Outlook, likeliest: &[&Risk]) -> Option<String> {
    let has_properties = likeliest.first()?.label.group.is_some();
    let (noun, verb, each) = match (has_properties, likeliest.len()) {
        (true, 1) => ("property", "is", ""),
        (true, _) => ("properties", "are", " each"),
        (false, 1) => ("square", "is", ""),
        (false, _) => ("squares", "are", " each"),
    };
    let chance = &likeliest.first()?.probability;
    let about = if chance.exact.is_some() { "" } else { "about " };
    Some(format!(
        "From {}, the likeliest {noun} within {} {verb} {}, at \
         {about}{}{each}.",
        starts(outlook),
        counted(outlook.turns, "turn"),
        listed_briefly(likeliest.iter().map(|risk| &risk.label.name)),
        percent(chance.best(), 2)
    ))
}
