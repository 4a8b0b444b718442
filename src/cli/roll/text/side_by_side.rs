//! The text for several expressions: which beats which, and their totals.

use super::{asked, asked_answer, best_chance, describe, name, totals};
use crate::cli::output::Page;
use crate::cli::output::figures::{Unit, estimates, fraction};
use crate::cli::output::table::Column::{Extra, Figures, Words};
use crate::cli::output::table::Table;
use crate::cli::roll::report::RollReport;
use crate::dice::simulation::Summary;
use crate::dice::simulation::pairs::{self, HeadToHead};
use crate::text::words::{capitalised, listed, percent};

/// Adds the report.
pub(super) fn write(report: &RollReport, page: &mut Page) {
    let summaries = &report.summaries;
    let pairs = pairs::every(summaries);
    let mut findings = Vec::from_iter(asked_answer(report));
    findings.extend(likenesses(summaries, &pairs));
    findings.extend(ranking(summaries, &pairs));
    page.heading(&findings[0]);
    for finding in &findings[1..] {
        page.paragraph(finding);
    }
    for summary in summaries {
        describe(page, summary);
    }
    tabulate(report, &pairs, page);
    if summaries.iter().all(|summary| summary.expression.is_comparison()) {
        return;
    }
    page.paragraph(if summaries[0].rounds().is_some() {
        "The exact chance of each total (and its simulated share):"
    } else {
        "The exact chance of each total:"
    });
    for table in totals::side_by_side(summaries) {
        page.table(table);
    }
}

/// Adds the comparison alone, to follow a list of rounds.
pub(super) fn compare(report: &RollReport, page: &mut Page) {
    let pairs = pairs::every(&report.summaries);
    tabulate(report, &pairs, page);
    for likeness in likenesses(&report.summaries, &pairs) {
        page.paragraph(&likeness);
    }
}

/// A sentence for each group of expressions with one distribution.
fn likenesses(summaries: &[Summary], pairs: &[HeadToHead]) -> Vec<String> {
    let alike = || pairs.iter().filter(|pair| pair.identical == Some(true));
    let mut sentences = Vec::new();
    for place in 0..summaries.len() {
        let twins = alike().filter(|pair| pair.second == place);
        let mut group = vec![place];
        group.extend(twins.map(|pair| pair.first));
        if group.len() > 1 && alike().all(|pair| pair.first != place) {
            let names = group.iter().map(|&twin| name(&summaries[twin]));
            let names = listed(names, "and");
            sentences.push(format!("{names} have identical distributions."));
        }
    }
    sentences
}

/// Which beats which, in a sentence or two.
fn ranking(summaries: &[Summary], pairs: &[HeadToHead]) -> Vec<String> {
    let name = |place: usize| name(&summaries[place]);
    if let [pair] = pairs {
        return vec![format!(
            "{} beats {} with a chance of {}, and ties it with {}.",
            name(pair.first),
            name(pair.second),
            best_chance(&pair.beats),
            best_chance(&pair.ties)
        )];
    }
    let mut sentences = Vec::new();
    if let Some(best) = pairs::best(summaries.len(), pairs) {
        sentences.push(format!(
            "{} beats each of the others more often than it loses.",
            name(best)
        ));
    }
    if let Some(cycle) = pairs::cycle(summaries.len(), pairs) {
        let beaten = cycle[1..].iter().chain(&cycle[..1]);
        let beaten = Vec::from_iter(beaten.map(|&place| name(place)));
        sentences.push(format!(
            "These dice are non-transitive: {} tends to beat {}.",
            name(cycle[0]),
            beaten.join(", which tends to beat ")
        ));
    }
    if sentences.is_empty() {
        sentences.push("None has a clear lead over all the others.".into());
    }
    sentences
}

/// Adds the figures of each expression, and of each pair.
fn tabulate(report: &RollReport, pairs: &[HeadToHead], page: &mut Page) {
    let mut table = measures(report);
    let [pair] = pairs else {
        page.table(every_pair(report, pairs));
        return page.table(table);
    };
    let rival = name(&report.summaries[pair.first]);
    let first = name(&report.summaries[pair.second]);
    let rows = [
        (format!("{rival} beats {first}"), &pair.beats),
        (format!("{rival} ties {first}"), &pair.ties),
        (format!("{first} beats {rival}"), &pair.loses),
    ];
    for (label, estimate) in rows {
        table.estimate(&label, estimate, Unit::Percent);
    }
    page.table(table);
}

/// The means, and every chance that was asked for.
fn measures(report: &RollReport) -> Table<'static> {
    let mut table = estimates("", report.seen());
    for summary in &report.summaries {
        let name = name(summary);
        if summary.expression.is_comparison() {
            let label = format!("Chance of {name}");
            table.estimate(&label, &summary.at_least(1), Unit::Percent);
        } else {
            let label = format!("Mean of {name}");
            table.estimate(&label, &summary.mean(), Unit::Plain);
        }
        for (event, estimate) in asked(report, summary) {
            let label = format!("{} with {name}", capitalised(&event));
            table.estimate(&label, &estimate, Unit::Percent);
        }
    }
    table
}

/// A row for each pair, with the likelier winner first.
fn every_pair(report: &RollReport, pairs: &[HeadToHead]) -> Table<'static> {
    let mut table = Table::new([
        Words("This"),
        Words("beats this"),
        Figures(report.seen()),
        Figures("95% interval"),
        Figures("exact"),
        Extra(""),
        Figures("loses"),
    ]);
    for pair in pairs.iter().map(HeadToHead::favourite_first) {
        let decimals = Unit::Percent.decimals(&pair.beats);
        let [simulated, interval, exact] =
            Unit::Percent.cells(&pair.beats, decimals);
        table.row([
            name(&report.summaries[pair.first]).to_owned(),
            name(&report.summaries[pair.second]).to_owned(),
            simulated,
            interval,
            exact,
            fraction(&pair.beats),
            percent(pair.loses.best(), 1),
        ]);
    }
    table
}
