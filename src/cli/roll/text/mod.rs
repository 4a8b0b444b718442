//! The text of `roll`: which form it takes, and the parts that forms share.

mod few_rounds;
mod side_by_side;
mod single;
mod totals;

use super::report::RollReport;
use crate::cli::output::Page;
use crate::cli::output::figures::Unit;
use crate::dice::simulation::Summary;
use crate::sim::Estimate;
use crate::text::words::{capitalised, chance, commas, counted, significant};

/// The most decimals of an exact figure in a sentence.
const DECIMALS: usize = 4;

/// Adds the whole report.
pub(super) fn write(report: &RollReport, page: &mut Page) {
    if !report.rounds.is_empty() && !report.recorded {
        few_rounds::write(report, page);
    } else if report.summaries.len() > 1 {
        side_by_side::write(report, page);
    } else {
        single::write(report, page);
    }
}

/// What the text calls an expression.
fn name(summary: &Summary) -> &str {
    &summary.expression.text
}

/// A chance for a sentence, marked if it is only simulated.
fn best_chance(estimate: &Estimate) -> String {
    let about = if estimate.exact.is_some() { "" } else { "about " };
    format!("{about}{}", chance(estimate.best()))
}

/// The chances that the options ask for, each with its event in words.
fn asked(report: &RollReport, summary: &Summary) -> Vec<(String, Estimate)> {
    let at_least = report.at_least.map(|value| {
        (format!("at least {}", commas(value)), summary.at_least(value))
    });
    Vec::from_iter(at_least)
}

/// The first chance that was asked for, if any, in a sentence.
fn asked_answer(report: &RollReport) -> Option<String> {
    let first = &report.summaries[0];
    let (event, estimate) = asked(report, first).into_iter().next()?;
    let chance = best_chance(&estimate);
    Some(format!("The chance of {event} is {chance} with {}.", name(first)))
}

/// The mean in a sentence, as rolled and as expected.
fn averages(summary: &Summary) -> String {
    let name = name(summary);
    let mean = summary.mean();
    let exact = mean.exact.map(|exact| significant(exact, DECIMALS));
    let Some(rounds) = summary.rounds() else {
        return format!("{name} averages {}.", exact.unwrap_or_default());
    };
    let long_run =
        exact.map(|exact| format!("; in the long run it averages {exact}"));
    format!(
        "In {}, {name} averaged {}{}.",
        counted(rounds, "round"),
        significant(mean.seen(), Unit::Plain.decimals(&mean)),
        long_run.unwrap_or_default()
    )
}

/// Adds an expression in words, and why it has no exact odds if so.
fn describe(page: &mut Page, summary: &Summary) {
    let words = capitalised(&summary.expression.in_words());
    page.paragraph(&format!("{}: {words}.", name(summary)));
    if let Err(reason) = summary.odds {
        page.paragraph(&format!(
            "It is only simulated: an exact answer is out of reach, as \
             {reason}."
        ));
    }
}
