//! The text for someone who just rolls: the dice and the total of each round.

use super::{averages, side_by_side};
use crate::cli::output::Page;
use crate::cli::roll::results::{RollResults, opening};
use crate::cli::roll::{dice, plan};
use crate::dice::simulation::KeptRound;
use crate::dice::{RollSummary, Rolls};
use crate::text::{capitalised, commas, counted, listed};

pub(super) fn write(results: &RollResults, page: &mut Page) {
    let first = results.first();
    lead(results, page);
    list(results, page);
    if let Some(rolls) = matrix(results) {
        page.gap();
        page.paragraph(&format!("The 2×{} matrix:", rolls.rounds()));
        // One line, however long, so that it can be pasted as it stands.
        page.line(&rolls.to_string());
    }
    plan::write(results, page);
    if first.odds.is_ok()
        && let Some(bands) = results.bands_answer()
    {
        page.paragraph(&bands);
    }
    if results.rounds.len() == 1 {
        return;
    }
    if results.summaries.len() > 1 {
        side_by_side::tabulate(results, page);
    } else if first.odds.is_err() {
        page.figures(results.observed_heading(), &results.asked_figures());
    }
}

/// The rounds with a row for each die, if they are of plain `2d6`.
fn matrix(results: &RollResults) -> Option<Rolls> {
    let dice = results.first().expression.plain();
    dice.filter(|&dice| dice == (2, 6))?;
    let faces =
        |die: usize| results.rounds.iter().map(move |r| r.dice[die].face as u8);
    Rolls::from_rows([0, 1].map(faces).map(Vec::from_iter)).ok()
}

/// Adds the headline, and what each alias stands for. So few rounds tell
/// nothing about chances, so only an exact chance may be the headline.
fn lead(results: &RollResults, page: &mut Page) {
    let summaries = &results.summaries;
    let exact_answer =
        results.threshold_answer().filter(|_| results.is_exact());
    if results.is_exact() && summaries.len() > 1 && results.rounds.len() > 1 {
        side_by_side::lead(exact_answer, results, page);
    } else {
        page.heading(&exact_answer.unwrap_or_else(|| answer(results)));
    }
    let is_explained = |summary: &&RollSummary| {
        summary.alias.is_some() && !summary.expression.is_program()
    };
    for summary in summaries.iter().filter(is_explained) {
        let text = &summary.expression.text;
        page.paragraph(&format!("{} is {text}.", opening(summary)));
    }
}

fn answer(results: &RollResults) -> String {
    if let [round] = &results.rounds[..] {
        let totals = results.summaries.iter().zip(&round.totals);
        let clauses =
            totals.map(|(summary, &total)| rolled(results, summary, total));
        let sentence = format!("{}.", listed(clauses, "and"));
        let has_alias = results.first().alias.is_some();
        return if has_alias { capitalised(&sentence) } else { sentence };
    }
    let first = results.first();
    let Some(successes) = first.count(1, 1).filter(|_| first.is_condition())
    else {
        return averages(first);
    };
    format!(
        "In {}, {} succeeded {}.",
        counted(results.rounds.len() as u64, "round"),
        first.name(),
        counted(successes, "time")
    )
}

fn rolled(results: &RollResults, summary: &RollSummary, total: i64) -> String {
    let verb = if summary.is_condition() { "" } else { "rolled " };
    format!("{} {verb}{}", summary.name(), result(results, summary, total))
}

/// A total with any band that holds it, or how a comparison turned out.
fn result(results: &RollResults, summary: &RollSummary, total: i64) -> String {
    if !summary.is_condition() {
        let band = results.bands.holding(total);
        let band = band.map(|band| format!(" ({})", band.name));
        commas(total) + &band.unwrap_or_default()
    } else if total == 0 {
        "failed".to_owned()
    } else {
        "succeeded".to_owned()
    }
}

pub(super) fn list(results: &RollResults, page: &mut Page) {
    let digits = results.rounds.len().to_string().len();
    for (round, number) in results.rounds.iter().zip(1..) {
        let label = if results.rounds.len() == 1 {
            "Dice: ".to_owned()
        } else {
            format!("Round {number:>digits$}: ")
        };
        page.hanging(&label, &line(results, round));
        if !round.steps.is_empty() {
            page.hanging(&" ".repeat(label.len()), &dice::steps(&round.steps));
        }
    }
}

/// The first expression's dice and total, and then the totals of its rivals.
fn line(results: &RollResults, round: &KeptRound) -> String {
    let summaries = &results.summaries;
    let mut line = result(results, &summaries[0], round.totals[0]);
    if !round.dice.is_empty() {
        line = format!("{} → {line}", dice::listing(&round.dice));
    }
    for (rival, &total) in summaries.iter().zip(&round.totals).skip(1) {
        line += &format!("; {}", rolled(results, rival, total));
    }
    line
}
