//! The text of `roll`. The usual form is here, for one expression rolled many
//! times; a few rounds and several expressions each have their own.

mod few_rounds;
mod side_by_side;
mod totals;

use super::results::{RollResults, best_chance, opening};
use super::{fairness, plan};
use crate::cli::output::figures::fraction;
use crate::cli::output::{Figure, FigureUnit, Page};
use crate::dice::simulation::{RollSummary, TotalSpread};
use crate::sim::MIN_OBSERVATIONS;
use crate::text::{capitalised, commas, counted, joined, significant};

/// The most decimals of an exact figure in a sentence.
const DECIMALS: usize = 4;

pub(super) fn write(results: &RollResults, page: &mut Page) {
    if !results.rounds.is_empty() && !results.recorded {
        few_rounds::write(results, page);
    } else if results.summaries.len() > 1 {
        side_by_side::write(results, page);
    } else {
        write_single(results, page);
    }
}

/// Adds the answer, the bars, and then the spread.
fn write_single(results: &RollResults, page: &mut Page) {
    let summary = results.first();
    lead(results, page);
    plan::write(results, page);
    describe(page, summary);
    page.gap();
    few_rounds::list(results, page);
    let mut figures = results.asked_figures();
    if summary.is_condition() {
        let chance = summary.at_least(1);
        figures.push(Figure::new("Chance", FigureUnit::Percent, &chance));
    }
    page.figures(results.observed_heading(), &figures);
    if !summary.is_condition() && !summary.values.is_empty() {
        totals::add_bars(page, summary, results.observed_heading());
        page.paragraph(&mean(summary));
        if let Some(spread) = spread(summary) {
            page.paragraph(&spread);
        }
    }
}

/// Adds the answer and, for real dice, the verdict with its evidence.
fn lead(results: &RollResults, page: &mut Page) {
    let summary = results.first();
    let asked = results.asked_answer();
    let Some(rounds) = summary.rounds().filter(|_| results.recorded) else {
        return page.heading(&asked.unwrap_or_else(|| answer(summary)));
    };
    let verdict = fairness::verdict(summary, rounds);
    page.heading(asked.as_ref().unwrap_or(&verdict));
    if asked.is_some() {
        page.paragraph(&verdict);
    }
    fairness::write_evidence(summary, page);
}

/// The chance of a comparison, or the mean of anything else.
fn answer(summary: &RollSummary) -> String {
    if !summary.is_condition() {
        return without_mean(summary).unwrap_or_else(|| averages(summary));
    }
    let chance = best_chance(&summary.at_least(1));
    let name = summary.name();
    if name == summary.expression.text {
        return format!("The chance is {chance} that {name}.");
    }
    format!("{} comes out true with a chance of {chance}.", opening(summary))
}

/// The mean in a sentence, as rolled and as expected.
fn averages(summary: &RollSummary) -> String {
    let mean = summary.mean();
    if let Some((rounds, rolled)) = summary.rounds().zip(mean.simulated) {
        let rolled = significant(rolled, FigureUnit::Plain.decimals(&mean));
        return over_rounds(summary, rounds, &format!("averaged {rolled}"));
    }
    let name = opening(summary);
    match mean.exact {
        Some(exact) => {
            format!("{name} averages {}.", significant(exact, DECIMALS))
        }
        None => format!("{name} has no exact mean."),
    }
}

/// A sentence on what an expression `did` in its rounds, with any exact mean.
fn over_rounds(summary: &RollSummary, rounds: u64, did: &str) -> String {
    let long_run = summary.mean().exact.map_or(String::new(), |exact| {
        let exact = significant(exact, DECIMALS);
        format!("; in the long run it averages {exact}")
    });
    let rounds = counted(rounds, "round");
    format!("In {rounds}, {} {did}{long_run}.", summary.name())
}

/// Adds how an expression was read, and why it has no exact odds if so.
fn describe(page: &mut Page, summary: &RollSummary) {
    let expression = &summary.expression;
    let text = &expression.text;
    let words = expression.in_words().map(|words| capitalised(&words));
    match (summary.name() == text, words) {
        (true, Some(words)) => page.paragraph(&format!("{text}: {words}.")),
        (false, Some(words)) => {
            page.paragraph(&format!("{} is {text}: {words}.", opening(summary)))
        }
        // Without this, nothing would say what a label or "expression 2" is.
        (false, None) if !expression.is_program() => {
            page.paragraph(&format!("{} is {text}.", opening(summary)))
        }
        (_, None) => {}
    }
    if let (Err(reason), None) = (&summary.odds, expression.solved_mean()) {
        page.paragraph(&format!(
            "It is only simulated: an exact answer is out of reach, as \
             {reason}."
        ));
    }
}

/// A headline with the median, if the simulated mean has no interval and so is
/// not to be trusted.
fn without_mean(summary: &RollSummary) -> Option<String> {
    way_to_interval(summary)?;
    let [rolled, _] = summary.spreads();
    let median = format!("had a median of {}", commas(rolled?.median));
    Some(over_rounds(summary, summary.rounds()?, &median))
}

/// Advice on how to get an interval for a simulated mean that lacks one.
fn way_to_interval(summary: &RollSummary) -> Option<String> {
    let rounds = summary.rounds()?;
    if summary.mean().interval().is_some()
        || summary.values.len() == 1 && summary.odds.is_ok()
    {
        None
    } else if rounds < MIN_OBSERVATIONS {
        Some(format!("an interval needs {MIN_OBSERVATIONS} rounds"))
    } else {
        let cure = if summary.expression.is_program() && summary.odds.is_err() {
            "ask for a chance with --at-least"
        } else {
            "cap it with min() or max()"
        };
        let cause = "a rare total could outweigh all of these";
        Some(format!("{cause}, so for an interval {cure}"))
    }
}

/// The mean with its interval, and the exact mean, in a line.
fn mean(summary: &RollSummary) -> String {
    let mean = summary.mean();
    let [mut seen, interval, mut exact] =
        FigureUnit::Plain.cells(&mean, FigureUnit::Plain.decimals(&mean));
    if !interval.is_empty() {
        seen += &format!(" (95% interval {interval})");
    } else if let Some(way) = way_to_interval(summary) {
        seen += &format!(" ({way})");
    }
    if !seen.is_empty() && !exact.is_empty() {
        exact.insert_str(0, "exact ");
    }
    let fraction = fraction(&mean);
    if !fraction.is_empty() {
        exact += &format!(" ({fraction})");
    }
    let parts = [seen, exact].into_iter().filter(|part| !part.is_empty());
    format!("Mean {}.", joined(parts, ", "))
}

/// The spread in a line: exact if that is known, else as rolled.
fn spread(summary: &RollSummary) -> Option<String> {
    let [rolled, exact] = summary.spreads();
    let kind = if exact.is_some() { "Exact" } else { "As rolled:" };
    let spread = exact.or(rolled)?;
    let rest =
        format!("median {}, range {}", commas(spread.median), range(&spread));
    Some(match spread.deviation {
        Some(deviation) => {
            let deviation = significant(deviation, DECIMALS);
            format!("{kind} standard deviation {deviation}, {rest}.")
        }
        None => format!(
            "{kind} {rest}. Rare totals carry the standard deviation, which \
             may be infinite."
        ),
    })
}

fn range(spread: &TotalSpread) -> String {
    let low = commas(spread.range.0);
    let high = commas(spread.range.1);
    match spread.endless {
        (true, true) => "without limit".to_owned(),
        (true, false) => format!("{high} and down"),
        (false, true) => format!("{low} and up"),
        (false, false) => format!("{low} to {high}"),
    }
}
