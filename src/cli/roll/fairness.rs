//! Whether recorded dice look fair, in plain words.

use std::cmp::Reverse;

use crate::cli::output::{Columns, Page};
use crate::dice::RollSummary;
use crate::dice::simulation::fairness::{
    FairnessGroup, FairnessTest, FairnessVerdict, Fit, TestResult,
};
use crate::sim::{ALPHA, FEWEST_EXPECTED};
use crate::text::{
    capitalised, commas, counted, decimal, decimals_for, listed_briefly,
    percent, quoted,
};
use FairnessVerdict::{Fair, NotFair, Suspicious};

const GROUPS_SHOWN: usize = 40;

pub(super) fn groups(summary: &RollSummary) -> Option<&[FairnessGroup]> {
    let groups = &summary.fairness.as_ref()?.groups[..];
    (!groups.is_empty()).then_some(groups)
}

/// The verb phrase for a `verdict`. Dice that are meant to be loaded are said
/// to fit their expression, rather than to look fair.
fn looks(summary: &RollSummary, verdict: FairnessVerdict) -> String {
    let name = summary.expression.name();
    match (summary.expression.is_loaded(), verdict) {
        (false, Fair) => "look fair".into(),
        (false, Suspicious) => "look suspicious".into(),
        (false, NotFair) => "do not look fair".into(),
        (true, Fair) => format!("fit {name}"),
        (true, Suspicious) => format!("may not fit {name}"),
        (true, NotFair) => format!("do not fit {name}"),
    }
}

/// The verdict in a sentence: on the groups if any can be judged, or else on
/// all the `rounds`.
pub(super) fn verdict(summary: &RollSummary, rounds: u64) -> String {
    let rolls = counted(rounds, "roll");
    let by_group = groups(summary).and_then(|g| verdict_by_group(summary, g));
    by_group.unwrap_or_else(|| match summary.fit() {
        Some(fit) => {
            format!("Over {rolls}, these dice {}.", looks(summary, fit.verdict))
        }
        None if summary.odds.is_err() => {
            format!("These {rolls} cannot be tested without exact odds.")
        }
        None => format!(
            "With only {rolls} there is no telling whether the dice {}.",
            looks(summary, Fair)
        ),
    })
}

fn verdict_by_group(
    summary: &RollSummary,
    groups: &[FairnessGroup],
) -> Option<String> {
    let worst = groups.iter().filter_map(verdict_of).max()?;
    let those = groups.iter().filter(|group| verdict_of(group) == Some(worst));
    let all = counted(groups.len() as u64, "group");
    let looks = looks(summary, worst);
    if worst != Fair {
        let names = listed_briefly(those.map(|group| quoted(&group.value)));
        return Some(format!("Among {all}, the rolls of {names} {looks}."));
    }
    let passed = those.count();
    let rest =
        if passed < groups.len() { "; the rest are too few" } else { "" };
    Some(format!("In {passed} of {all} the rolls {looks}{rest}."))
}

fn verdict_of(group: &FairnessGroup) -> Option<FairnessVerdict> {
    Some(group.fit.as_ref()?.verdict)
}

/// Adds the evidence: each group's, or else that of the tests, with the bias
/// that they could have missed.
pub(super) fn write_evidence(summary: &RollSummary, page: &mut Page) {
    let Ok(odds) = &summary.odds else { return };
    let chance = odds.chances().iter().map(|c| c.1).fold(0.0, f64::max);
    let fit = summary.fit();
    if let Some(groups) = groups(summary) {
        write_groups(groups, page);
        if let Some(fit) = fit {
            let looks = looks(summary, fit.verdict);
            page.paragraph(&format!("Taken all together, the rolls {looks}."));
        }
    } else if let Some(fit) = fit {
        let dice = if summary.expression.is_loaded() { "such" } else { "fair" };
        page.paragraph(&(findings(&fit, dice) + &missed(&fit, chance)));
    } else if chance < 1.0 {
        let enough = FEWEST_EXPECTED * summary.values.len().max(2) as f64;
        page.paragraph(&format!(
            "So few could miss any bias. Try {} rolls or more.",
            decimal(enough, 0)
        ));
    }
}

/// A sentence on the most telling test. `dice` is "fair", or "such" for dice
/// that are meant to be loaded.
fn findings(fit: &Fit, dice: &str) -> String {
    let worst = fit.worst();
    let sentence = |test| capitalised(&finding(test, dice)) + ".";
    if fit.verdict != Fair {
        sentence(worst)
    } else if worst.p_value >= ALPHA {
        sentence(fit.tests[0])
    } else {
        let (worst, tests) = (sentence(worst), fit.tests.len());
        format!("{worst} That is no surprise as the worst of {tests} tests.")
    }
}

fn finding(TestResult { test, p_value }: TestResult, dice: &str) -> String {
    let mut figures = String::new();
    let event = match test {
        FairnessTest::Totals { chi_square, degrees_of_freedom } => {
            figures = format!(
                " (chi-square {}, degrees of freedom {})",
                decimal(chi_square, 2),
                commas(degrees_of_freedom)
            );
            "stray this far from the expected counts".into()
        }
        FairnessTest::RareTotal { value, count } => format!(
            "show a total as rare as {} this often ({})",
            commas(value),
            counted(count, "time")
        ),
        FairnessTest::AllFaces => "show their faces this unevenly".into(),
        FairnessTest::EachDie { worst } => {
            format!("have a die as uneven as die {worst}")
        }
        FairnessTest::Order => "come in an order this regular".into(),
        FairnessTest::TooGood => {
            "come this close to the expected counts".into()
        }
    };
    let share = percent(p_value.max(f64::MIN_POSITIVE), 1);
    format!("{dice} dice {event} {share} of the time{figures}")
}

/// A sentence on the bias that could be missed in a value that should have
/// this `chance`; empty if there is none.
fn missed(fit: &Fit, chance: f64) -> String {
    let Some(bias) = fit.could_miss else { return String::new() };
    let decimals = decimals_for(100.0 * (bias.probability - chance), 2);
    format!(
        " This many rolls could miss a bias: {} would have to come up {} of \
         the time, not {}, to be caught in four tests out of five.",
        commas(bias.value),
        percent(bias.probability, decimals),
        percent(chance, decimals)
    )
}

/// Adds a table of the `groups`, the doubted ones first.
fn write_groups(groups: &[FairnessGroup], page: &mut Page) {
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|group| Reverse(verdict_of(group)));
    page.table(columns().text(groups.iter().copied().take(GROUPS_SHOWN)));
    if groups.len() > GROUPS_SHOWN {
        page.paragraph("--format csv lists every group.");
    }
}

pub(super) fn columns() -> Columns<'static, FairnessGroup> {
    let name = |group: &FairnessGroup| match group.value.as_str() {
        "" => "(blank)".to_owned(),
        value => value.to_owned(),
    };
    let failed = |group: &FairnessGroup| {
        let fit = group.fit.as_ref().filter(|fit| fit.verdict != Fair)?;
        Some(fit.worst().test.name())
    };
    let verdict =
        |group: &FairnessGroup| verdict_of(group).map(FairnessVerdict::name);
    let mut columns = Columns::<FairnessGroup>::new();
    columns.add("value", |group| group.value.clone());
    columns.add_to_text(name).words("");
    columns.add("rounds", |group| group.rounds).label("rolls");
    columns.add("verdict", verdict);
    columns
        .add_to_text(move |g| verdict(g).unwrap_or("too few"))
        .words("verdict");
    columns.add_to_text(failed).words("failed test");
    columns.add("chi_square", |g| Some(g.fit.as_ref()?.chi_square));
    columns.add("degrees_of_freedom", |g| {
        Some(g.fit.as_ref()?.degrees_of_freedom)
    });
    columns.add("p_value", |g| Some(g.fit.as_ref()?.p_value));
    columns
}
