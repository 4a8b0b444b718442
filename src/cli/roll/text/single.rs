//! The text for one expression: the answer, the bars, and then the spread.

use super::{few_rounds, totals};
use crate::cli::output::figures::fraction;
use crate::cli::output::{Figure, FigureUnit, Page};
use crate::cli::roll::results::{
    DECIMALS, RollResults, asked_answer, averages, best_chance, describe,
    opening,
};
use crate::cli::roll::{fairness, plan};
use crate::dice::simulation::{RollSummary, TotalSpread};
use crate::sim::MIN_OBSERVATIONS;
use crate::text::words::{commas, counted, joined, significant};

/// Adds the report.
pub(super) fn write(results: &RollResults, page: &mut Page) {
    let summary = &results.summaries[0];
    lead(results, page);
    plan::write(results, page);
    describe(page, summary);
    page.gap();
    few_rounds::list(results, page);
    chances(results, page);
    if !summary.expression.is_comparison() && !summary.values.is_empty() {
        totals::add_bars(page, summary, results.seen());
        page.paragraph(&mean(summary));
        if let Some(spread) = spread(summary) {
            page.paragraph(&spread);
        }
    }
}

/// Adds the answer and, for real dice, the verdict with its evidence.
fn lead(results: &RollResults, page: &mut Page) {
    let summary = &results.summaries[0];
    let asked = asked_answer(results);
    let Some(rounds) = summary.rounds().filter(|_| results.recorded) else {
        return page.heading(&asked.unwrap_or_else(|| answer(summary)));
    };
    let verdict = fairness::verdict(summary, rounds);
    let mut answers = asked.into_iter().chain([verdict]);
    page.heading(&answers.next().unwrap_or_default());
    answers.for_each(|answer| page.paragraph(&answer));
    fairness::write_evidence(summary, page);
}

/// The chance of a comparison, or the mean of anything else.
fn answer(summary: &RollSummary) -> String {
    if !summary.expression.is_comparison() {
        return without_mean(summary).unwrap_or_else(|| averages(summary));
    }
    let chance = best_chance(&summary.at_least(1));
    let name = summary.name();
    if name == summary.expression.text {
        format!("The chance is {chance} that {name}.")
    } else {
        format!(
            "{} comes out true with a chance of {chance}.",
            opening(summary)
        )
    }
}

/// The answer in place of a simulated mean that has no interval, if that is so.
fn without_mean(summary: &RollSummary) -> Option<String> {
    way_to_interval(summary)?;
    let [rolled, _] = summary.spreads();
    let long_run = summary.mean().exact.map(|exact| {
        format!(
            "; in the long run it averages {}",
            significant(exact, DECIMALS)
        )
    });
    Some(format!(
        "In {}, {} had a median of {}{}.",
        counted(summary.rounds()?, "round"),
        summary.name(),
        commas(rolled?.median),
        long_run.unwrap_or_default()
    ))
}

/// What would give an interval to a simulated mean that has none.
fn way_to_interval(summary: &RollSummary) -> Option<String> {
    let rounds = summary.rounds()?;
    if summary.mean().interval().is_some()
        || summary.values.len() == 1 && summary.odds.is_ok()
    {
        None
    } else if rounds < MIN_OBSERVATIONS {
        Some(format!("an interval needs {MIN_OBSERVATIONS} rounds"))
    } else if summary.expression.is_program() && summary.odds.is_err() {
        Some(
            "a rare total could outweigh all of these, so for an interval \
             ask for a chance with --at-least"
                .into(),
        )
    } else {
        Some(
            "a rare total could outweigh all of these, so for an interval \
              cap it with min() or max()"
                .into(),
        )
    }
}

/// Adds the chance of a comparison, and any chances that were asked for.
fn chances(results: &RollResults, page: &mut Page) {
    let summary = &results.summaries[0];
    let mut figures = results.asked_figures();
    if summary.expression.is_comparison() {
        let chance = summary.at_least(1);
        figures.push(Figure::new("Chance", FigureUnit::Percent, &chance));
    }
    page.figures(results.seen(), &figures);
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

/// The least and the greatest total, in words.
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
