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
use crate::monopoly::limits::{OPPONENTS, TURNS};
use crate::monopoly::{LandingChance, NextAnswer, NextQuestion, RuleSet};
use crate::plot::Chart;
use crate::sim::{Estimate, sort_by_figure, tied_for_highest};
use crate::text::{counted, listed, listed_briefly, percent};

const TOO_LARGE: &str = "An exact answer for so many turns on this \
    board would take more than about a second of work.";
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
    #[arg(value_parser = numbers::within(1..=TURNS))]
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
    type Asked = NextQuestion;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output).simulate(self.simulation)
    }

    fn question(&self) -> Result<NextQuestion> {
        let rules = self.rules.load("official")?;
        require(
            self.from.len() as u64 <= OPPONENTS,
            format!("--from is past the limit of {OPPONENTS} opponents"),
        )?;
        let tokens = self.from.iter().map(|typed| rules.token_at(typed));
        let tokens = tokens
            .collect::<Result<_, _>>()
            .map_err(|error| Failure::from(error).about("--from"))?;
        Ok(NextQuestion {
            rules,
            tokens,
            turns: self.turns,
            trials: self.trials,
        })
    }

    fn inputs<'a>(&'a self, _: &'a NextQuestion) -> Vec<&'a Path> {
        self.rules.inputs()
    }

    fn report(
        &self,
        question: NextQuestion,
        context: &mut Context,
    ) -> Result<Report> {
        let rules = &question.rules;
        context.show_progress(Some(self.trials), "trials");
        let NextAnswer { squares, trials } =
            question.answer(context.simulation.as_ref())?;
        let is_exact = squares[0].probability.exact.is_some();
        require(
            is_exact || trials.is_some(),
            format!("{TOO_LARGE} Lower --turns, or drop --exact."),
        )?;
        let mut listed = Vec::from_iter(&squares);
        if self.sort == SquareOrder::Rank {
            sort_by_figure(&mut listed, |square| -chance(square));
        }

        let mut report = Report::counting("--trials", trials);
        let columns = columns(rules);
        add_lead(&mut report, &question, &squares);
        let reached = listed.iter().filter(|row| chance(row) > 0.0);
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
        report.chart = context.draw(|| self.chart(&question, &listed, trials));
        report.notes.clone_from(&rules.notes);
        report.note_if(!is_exact, TOO_LARGE);
        report.note_if(question.may_mean_in_jail(), VISITING);
        Ok(report)
    }
}

impl NextArgs {
    /// The picture of the chances of the `listed` squares. As the headline and
    /// the ranking do, it takes the exact ones wherever those are known.
    fn chart(
        &self,
        question: &NextQuestion,
        listed: &[&LandingChance],
        trials: Option<u64>,
    ) -> Chart {
        let exact = |square: &&LandingChance| {
            Some(Estimate::new(None, Some(square.probability.exact?)))
        };
        let exact: Option<Vec<_>> = listed.iter().map(exact).collect();
        let trials = trials.filter(|_| exact.is_none());
        let source = trials.map_or("exact".into(), |n| counted(n, "trial"));
        let chances = exact.unwrap_or_else(|| {
            listed.iter().map(|square| square.probability.clone()).collect()
        });
        let squares = listed.iter().map(|row| row.label.square).zip(&chances);
        self.chart.draw(Shares {
            rules: &question.rules,
            title: format!("From {} ({source})", starts(question)),
            measure: measure(question),
            squares: squares.collect(),
        })
    }
}

/// The exact chance where that is known. The command refuses a question that
/// would have neither that nor a simulated one.
fn chance(square: &LandingChance) -> f64 {
    square.probability.exact_or_simulated().expect("it is one or the other")
}

fn columns(rules: &RuleSet) -> Columns<'_, LandingChance> {
    let mut columns = Columns::<LandingChance>::new();
    columns.add("square", |square| square.label.square).label("#");
    columns.add("name", |square| square.label.name.clone()).words("Square");
    columns.add("group", |square| square.label.group.clone());
    columns
        .add("probability", |square| square.probability.clone())
        .label("simulated")
        .unit(Percent)
        .decimals(2);
    columns.bars(|square| {
        (Some(chance(square)), bar_colour(rules, square.label.square))
    });
    columns
}

/// Adds the headline, the rules, and what the table shows.
fn add_lead(
    report: &mut Report,
    question: &NextQuestion,
    squares: &[LandingChance],
) {
    let likeliest = likeliest(squares);
    if let Some(answer) = answer(question, &likeliest) {
        report.page.heading(&answer);
        let chance = &likeliest[0].probability;
        let figure =
            Figure::new("likeliest property's chance", Percent, chance);
        report.lead_with(figure, likeliest.iter().map(|row| &row.label.name));
    }
    let rules = question.rules.in_words();
    report.page.paragraph(&format!("Rules: {rules}. {}:", measure(question)));
}

fn starts(question: &NextQuestion) -> String {
    let NextQuestion { rules, tokens, .. } = question;
    listed(tokens.iter().map(|&token| rules.place_in_words(token)), "and")
}

fn measure(question: &NextQuestion) -> String {
    let turns = counted(question.turns, "turn");
    match question.tokens.len() {
        1 => format!("Chance of a landing within {turns}"),
        _ => format!("Chance that at least one lands there within {turns}"),
    }
}

/// The likeliest properties, or squares on a board that has none.
fn likeliest(squares: &[LandingChance]) -> Vec<&LandingChance> {
    let mut candidates = Vec::from_iter(squares);
    let has_properties = candidates.iter().any(|r| r.label.group.is_some());
    candidates.retain(|r| r.label.group.is_some() == has_properties);
    tied_for_highest(candidates, |square| chance(square))
}

fn answer(
    question: &NextQuestion,
    likeliest: &[&LandingChance],
) -> Option<String> {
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
        starts(question),
        counted(question.turns, "turn"),
        listed_briefly(likeliest.iter().map(|square| &square.label.name)),
        percent(chance.exact_or_simulated()?, 2)
    ))
}
