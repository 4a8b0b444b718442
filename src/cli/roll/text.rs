//! The text of the report of an expression, alone or beside its rivals.

use super::report::RollReport;
use super::{dice, fairness};
use crate::cli::output::Page;
use crate::cli::output::figures::{Unit, estimates, fraction, shared_decimals};
use crate::cli::output::table::Column::{Extra, Figures, Words};
use crate::cli::output::table::Table;
use crate::dice::simulation::{Bin, Spread, Summary};
use crate::sim::Estimate;
use crate::text::words::{
    capitalised, chance, commas, counted, listed, percent, significant,
};

/// More totals than this share rows.
const ROWS: usize = 32;
/// The most decimals that the table of totals has room for.
const DECIMALS: usize = 4;

/// Adds the whole report.
pub(super) fn write(report: &RollReport, page: &mut Page) {
    let (first, rivals) = (&report.summaries[0], &report.summaries[1..]);
    let recorded = first.rounds().filter(|_| report.recorded);
    page.heading(&answer(report));
    if let Some(rounds) = recorded {
        if report.at_least.is_some() {
            page.paragraph(&fairness::verdict(first, rounds));
        }
        fairness::evidence(first).iter().for_each(|text| page.paragraph(text));
    }
    report.summaries.iter().for_each(|summary| describe(page, summary));
    dice::show(page, &first.expression, &report.rounds);
    // One roll estimates nothing.
    let lone = first.rounds() == Some(1) && first.odds.is_ok();
    page.table(measures(report, lone));
    if !rivals.is_empty() || !first.expression.is_comparison() {
        page.table(spreads(&report.summaries, lone));
    }
    if rivals.is_empty() && !first.expression.is_comparison() {
        page.table(totals(report, lone));
        let kind = if first.odds.is_ok() { "exact" } else { "simulated" };
        page.paragraph(&format!(
            "At least is the {kind} chance of that total or more."
        ));
    }
}

/// The answer in a sentence.
fn answer(report: &RollReport) -> String {
    let first = &report.summaries[0];
    let text = &first.expression.text;
    let about = if first.odds.is_ok() { "" } else { "about " };
    if let Some(value) = report.at_least {
        let chance = chance(first.at_least(value).best());
        return format!(
            "The chance of at least {} is {about}{chance} with {text}.",
            commas(value)
        );
    }
    match (first.rounds(), &report.rounds[..], &report.summaries[1..]) {
        (Some(rounds), ..) if report.recorded => {
            fairness::verdict(first, rounds)
        }
        (_, [round], _) => {
            let rolls = report.summaries.iter().zip(&round.totals);
            format!(
                "{}.",
                listed(rolls.map(|(s, &total)| one_roll(s, total)), "and")
            )
        }
        (_, _, [rival, ..]) => {
            let rivalry = rival.against(first);
            let (beats, ties) =
                (chance(rivalry.beats.best()), chance(rivalry.ties.best()));
            let name = &rival.expression.text;
            format!(
                "{name} beats {text} with a chance of {beats}, and ties it \
                 with {ties}."
            )
        }
        _ if first.expression.is_comparison() => {
            format!(
                "The chance is {about}{} that {text}.",
                chance(first.at_least(1).best())
            )
        }
        (rounds, ..) => averages(first, rounds),
    }
}

/// What one expression made in its only round.
fn one_roll(summary: &Summary, total: i64) -> String {
    let text = &summary.expression.text;
    match (summary.expression.is_comparison(), total) {
        (true, 0) => format!("{text} failed"),
        (true, _) => format!("{text} succeeded"),
        (false, _) => format!("{text} rolled {}", commas(total)),
    }
}

/// The mean, as rolled in so many `rounds` and as expected.
fn averages(summary: &Summary, rounds: Option<u64>) -> String {
    let (text, mean) = (&summary.expression.text, summary.mean());
    let exact = mean.exact.map(|exact| significant(exact, DECIMALS));
    let Some(rounds) = rounds else {
        return format!("{text} averages {}.", exact.unwrap_or_default());
    };
    format!(
        "In {}, {text} averaged {}{}.",
        counted(rounds, "round"),
        significant(mean.seen(), Unit::Plain.decimals(&mean)),
        exact
            .map(|exact| format!("; in the long run it averages {exact}"))
            .unwrap_or_default()
    )
}

/// Adds an expression in words, and why it has no exact odds if so.
fn describe(page: &mut Page, summary: &Summary) {
    let (text, words) =
        (&summary.expression.text, summary.expression.in_words());
    page.paragraph(&format!("{text}: {}.", capitalised(&words)));
    if let Err(reason) = summary.odds {
        page.paragraph(&format!(
            "It is only simulated: an exact answer is out of reach, as \
             {reason}."
        ));
    }
}

/// The exact part alone, if `lone`.
fn shown(estimate: Estimate, lone: bool) -> Estimate {
    if lone {
        Estimate { simulated: None, low: None, high: None, ..estimate }
    } else {
        estimate
    }
}

/// The means, and every chance that was asked for.
fn measures(report: &RollReport, lone: bool) -> Table<'static> {
    let (mut table, first) =
        (estimates("", report.seen()), &report.summaries[0]);
    let mut row = |label: String, estimate, unit| {
        table.estimate(&label, &shown(estimate, lone), unit)
    };
    for summary in &report.summaries {
        let text = &summary.expression.text;
        let of = if report.summaries.len() > 1 {
            format!(" of {text}")
        } else {
            String::new()
        };
        if summary.expression.is_comparison() {
            row(format!("Chance{of}"), summary.at_least(1), Unit::Percent)
        } else {
            row(format!("Mean{of}"), summary.mean(), Unit::Plain)
        }
        if let Some(value) = report.at_least {
            let label = format!(
                "At least {}{}",
                commas(value),
                of.replacen("of", "with", 1)
            );
            row(label, summary.at_least(value), Unit::Percent);
        }
    }
    for rival in &report.summaries[1..] {
        let (rivalry, own, first) = (
            rival.against(first),
            &rival.expression.text,
            &first.expression.text,
        );
        row(format!("{own} beats {first}"), rivalry.beats, Unit::Percent);
        row(format!("{own} ties {first}"), rivalry.ties, Unit::Percent);
    }
    table
}

/// The standard deviation, the median and the range.
fn spread_cells(spread: &Spread) -> [String; 3] {
    let (low, high) = (commas(spread.range.0), commas(spread.range.1));
    let range = match spread.endless {
        (true, true) => "without limit".to_owned(),
        (true, false) => format!("{high} and down"),
        (false, true) => format!("{low} and up"),
        (false, false) => format!("{low} to {high}"),
    };
    [significant(spread.deviation, DECIMALS), commas(spread.median), range]
}

/// The spread of each expression: as rolled, unless `lone`, and exact.
fn spreads(summaries: &[Summary], lone: bool) -> Table<'static> {
    let figures = ["standard deviation", "median", "range"].map(Figures);
    let mut table = Table::new([Words(""); 2].into_iter().chain(figures));
    for summary in summaries {
        let name =
            if summaries.len() > 1 { &summary.expression.text } else { "" };
        let spreads = ["As rolled", "Exact"].into_iter().zip(summary.spreads());
        for (kind, spread) in spreads.skip(lone.into()) {
            let labels = [name, kind].map(String::from);
            spread.iter().for_each(|s| {
                table.row(labels.iter().cloned().chain(spread_cells(s)))
            });
        }
    }
    table
}

/// A row and a bar for each total, or for each bin of totals.
fn totals(report: &RollReport, lone: bool) -> Table<'static> {
    let bins = report.summaries[0].bins(ROWS);
    let decimals = shared_decimals(
        bins.iter().map(|bin| &bin.outcome.probability),
        DECIMALS,
    );
    let mut table = Table::new([
        Figures("Total"),
        Extra("count"),
        Figures(report.seen()),
        Figures("95% interval"),
        Figures("exact"),
        Extra(""),
        Figures("at least"),
    ]);
    for bin in bins {
        let share = shown(bin.outcome.probability.clone(), lone);
        let count = bin.outcome.count.filter(|_| !lone).map(commas);
        let [simulated, interval, exact] =
            Unit::Percent.cells(&share, decimals);
        let fraction = if share.simulated.is_none() {
            fraction(&share)
        } else {
            String::new()
        };
        let at_least = percent(bin.outcome.at_least.best(), 2);
        table.row([
            label(&bin),
            count.unwrap_or_default(),
            simulated,
            interval,
            exact,
            fraction,
            at_least,
        ]);
        table.bar(share.seen(), None);
    }
    table
}

/// The totals in a bin.
fn label(Bin { ends: (low, high), core, .. }: &Bin) -> String {
    if high > &core.1 {
        format!("{}+", commas(low))
    } else if low < &core.0 {
        format!("up to {}", commas(high))
    } else if low < high {
        format!("{} to {}", commas(low), commas(high))
    } else {
        commas(low)
    }
}
