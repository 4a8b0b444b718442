//! The text for several expressions: which beats which, and their totals.

use super::{describe, totals};
use crate::cli::output::FigureUnit::{Percent, Plain};
use crate::cli::output::figures::fraction;
use crate::cli::output::{Columns, Figure, Page};
use crate::cli::roll::plan;
use crate::cli::roll::results::{Event, RollResults, best_chance, opening};
use crate::dice::RollSummary;
use crate::dice::simulation::pairs::{self, HeadToHead};
use crate::text::{capitalised, listed};

pub(super) fn write(results: &RollResults, page: &mut Page) {
    let summaries = &results.summaries;
    lead(results.asked_answer(), results, page);
    plan::write(results, page);
    for summary in summaries {
        describe(page, summary);
    }
    tabulate(results, page);
    if pairs::are_conditions(summaries) {
        return;
    }
    let any_exact = summaries.iter().any(|summary| summary.odds.is_ok());
    page.paragraph(match (any_exact, summaries[0].rounds()) {
        (true, Some(_)) => {
            "The exact chance of each total (and its simulated share):"
        }
        (true, None) => "The exact chance of each total:",
        (false, _) => "The simulated share of each total:",
    });
    for table in totals::side_by_side(summaries) {
        page.table(table);
    }
}

/// Adds the answer to what was `asked`, if anything, and which does best.
pub(super) fn lead(
    asked: Option<String>,
    results: &RollResults,
    page: &mut Page,
) {
    let mut sentences = Vec::from_iter(asked);
    sentences.extend(findings(results));
    page.heading(&sentences[0]);
    for sentence in &sentences[1..] {
        page.paragraph(sentence);
    }
}

/// Adds the figures of each expression, and of each pair of totals.
pub(super) fn tabulate(results: &RollResults, page: &mut Page) {
    let mut figures = measures(results);
    if !pairs::are_conditions(&results.summaries) {
        let pairs = pairs::every(&results.summaries);
        let pairs =
            Vec::from_iter(pairs.iter().map(HeadToHead::favourite_first));
        match &pairs[..] {
            [pair] => figures.extend(duel_figures(&results.summaries, pair)),
            _ => page.table(pair_columns(results).text(&pairs)),
        }
    }
    page.figures(results.observed_heading(), &figures);
}

/// The means, and every chance that was asked for.
fn measures(results: &RollResults) -> Vec<Figure> {
    let mut figures = Vec::new();
    for summary in &results.summaries {
        let name = summary.name();
        figures.push(if summary.is_condition() {
            let label = format!("Chance of {name}");
            Figure::new(&label, Percent, &summary.at_least(1))
        } else {
            Figure::new(&format!("Mean of {name}"), Plain, &summary.mean())
        });
        for Event { words, chance, .. } in results.asked(summary) {
            let label = format!("{} with {name}", capitalised(&words));
            figures.push(Figure::new(&label, Percent, &chance));
        }
    }
    figures
}

fn duel_figures(summaries: &[RollSummary], pair: &HeadToHead) -> [Figure; 3] {
    let winner = summaries[pair.first].name();
    let loser = summaries[pair.second].name();
    [
        Figure::new(&format!("{winner} beats {loser}"), Percent, &pair.beats),
        Figure::new(&format!("{winner} ties {loser}"), Percent, &pair.ties),
        Figure::new(&format!("{loser} beats {winner}"), Percent, &pair.loses),
    ]
}

/// The columns of the table of pairs, for three or more expressions.
fn pair_columns(results: &RollResults) -> Columns<'_, HeadToHead> {
    let name = |index: usize| results.summaries[index].name();
    let mut columns = Columns::<HeadToHead>::new();
    columns.add_to_text(move |pair| name(pair.first)).words("This");
    columns.add_to_text(move |pair| name(pair.second)).words("beats this");
    columns
        .add_to_text(|pair| pair.beats.clone())
        .label(results.observed_heading())
        .unit(Percent);
    columns.add_to_text(|pair| fraction(&pair.beats)).extra("");
    columns
        .add_to_text(|pair| pair.loses.exact_or_simulated())
        .label("loses")
        .unit(Percent)
        .decimals(1);
    columns
}

/// At least one sentence on which expression does best, the chief one first.
fn findings(results: &RollResults) -> Vec<String> {
    let summaries = &results.summaries;
    let pairs = &pairs::every(summaries)[..];
    if pairs::are_conditions(summaries) {
        return vec![likeliest(results, pairs)];
    }
    let ranking = match pairs {
        [pair] => vec![duel(summaries, pair)],
        _ => ranking(summaries, pairs),
    };
    let mut parts = [ranking, identical_groups(summaries, pairs)];
    if pairs.iter().all(|pair| pair.identical == Some(true)) {
        parts.reverse();
    }
    let mut findings = parts.concat();
    if summaries.iter().any(|summary| summary.is_condition()) {
        findings.push("A condition counts as 1 if it holds, else 0.".into());
    }
    findings
}

/// Which condition is the likeliest to hold, with the chance of each.
fn likeliest(results: &RollResults, pairs: &[HeadToHead]) -> String {
    let ranked = results.ranked(|summary| summary.at_least(1));
    let each = |ranked: &[(&RollSummary, String)]| {
        let clauses =
            ranked.iter().map(|(s, p)| format!("{p} for {}", s.name()));
        listed(clauses, "and")
    };
    let is_duel = ranked.len() == 2;
    // Of two conditions, the likelier is the one that more often holds alone.
    if pairs::best(ranked.len(), pairs).is_some() {
        let rank = if is_duel { "likelier" } else { "the likeliest" };
        let (best, chance) = &ranked[0];
        let (name, others) = (opening(best), each(&ranked[1..]));
        return format!("{name} is {rank}: {chance}, against {others}.");
    }
    let verdict = match (results.is_exact(), is_duel) {
        (true, true) => "They are equally likely",
        (true, false) => "No one of them is the likeliest",
        (false, _) => "This run cannot tell which is likelier",
    };
    format!("{verdict}: {}.", each(&ranked))
}

/// How two totals do against each other, from the likelier winner's side.
fn duel(summaries: &[RollSummary], pair: &HeadToHead) -> String {
    let pair = pair.favourite_first();
    let winner = &summaries[pair.first];
    let [beats, ties, loses] =
        [&pair.beats, &pair.ties, &pair.loses].map(best_chance);
    let name = opening(winner);
    let rival = summaries[pair.second].name();
    if pair.lead().is_some() {
        format!(
            "{name} beats {rival} with a chance of {beats}, loses with \
             {loses} and ties with {ties}."
        )
    } else if pair.beats.exact.is_some() {
        format!(
            "{name} and {rival} are evenly matched: each wins with a chance \
             of {beats}, and they tie with {ties}."
        )
    } else {
        format!(
            "This run cannot tell which wins more often: {} won {beats} of \
             rounds, and {rival} {loses}.",
            winner.name()
        )
    }
}

/// Which of three or more beats which, in a sentence or two.
fn ranking(summaries: &[RollSummary], pairs: &[HeadToHead]) -> Vec<String> {
    let name = |index: usize| summaries[index].name();
    let mut sentences = Vec::new();
    if let Some(best) = pairs::best(summaries.len(), pairs) {
        sentences.push(format!(
            "{} beats each of the others more often than it loses.",
            opening(&summaries[best])
        ));
    }
    if let Some(cycle) = pairs::cycle(summaries.len(), pairs) {
        let beaten = cycle[1..].iter().chain(&cycle[..1]);
        let beaten = Vec::from_iter(beaten.map(|&index| name(index)));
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

fn identical_groups(
    summaries: &[RollSummary],
    pairs: &[HeadToHead],
) -> Vec<String> {
    let alike = || pairs.iter().filter(|pair| pair.identical == Some(true));
    let mut sentences = Vec::new();
    for (index, summary) in summaries.iter().enumerate() {
        let twins = alike().filter(|pair| pair.second == index);
        let mut group = vec![opening(summary)];
        group.extend(twins.map(|pair| summaries[pair.first].name().into()));
        if group.len() > 1 && alike().all(|pair| pair.first != index) {
            let names = listed(group, "and");
            sentences.push(format!("{names} have identical distributions."));
        }
    }
    sentences
}
