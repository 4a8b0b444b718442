//! What `roll` tells of a program besides its result: the best play, and the
//! share of rounds that it keeps.

use serde_json::{Map, Value, json};

use super::results::{RollResults, asked, opening};
use crate::cli::output::{FigureUnit, Page};
use dicesim::dice::notation::plan::{BestPlay, ChoicePoint, Held};
use dicesim::dice::notation::rules::{
    PlayAction, PlayAdvice, PlayState, Rule, ValueSpan,
};
use dicesim::dice::simulation::RollSummary;
use dicesim::text::words::{capitalised, commas, joined, listed};

/// What each line of a plan begins with.
const INDENT: &str = "  ";

/// Every state of every choice, with what to choose there.
pub(super) fn json(play: BestPlay) -> Option<Vec<Value>> {
    let held = |held: &Held| match held {
        Held::Number(number) => json!(number),
        Held::Members(members) => json!(members),
    };
    let mut rows = Vec::new();
    for ChoicePoint { name, names, picks, .. } in &play.choices()? {
        for (values, pick) in picks {
            let state = names.iter().cloned().zip(values.iter().map(held));
            let state = Map::from_iter(state);
            let choice = held(&pick.choice);
            rows.push(json!({"name": name, "state": state, "choice": choice}));
        }
    }
    Some(rows)
}

/// Adds the best play and the share kept, for each program that has them.
pub(super) fn write(results: &RollResults, page: &mut Page) {
    for summary in &results.summaries {
        if let Some(play) = summary.expression.best_play() {
            write_play(results, summary, play, page);
        }
        if let Some(kept) = kept(summary) {
            page.paragraph(&kept);
        }
    }
}

/// The sentence on the rounds that a `given` keeps, if there is one.
fn kept(summary: &RollSummary) -> Option<String> {
    let share = summary.kept()?;
    let name = summary.name();
    let figure = FigureUnit::Percent.in_words(&share);
    Some(format!("The share of rounds that {name} keeps is {figure}."))
}

/// Adds what to do at each choice of one program.
fn write_play(
    results: &RollResults,
    summary: &RollSummary,
    play: BestPlay,
    page: &mut Page,
) {
    let is_condition = summary.expression.is_comparison();
    let aim = if is_condition { "chance" } else { "mean" };
    let end = if play.minimizes() { "lowest" } else { "highest" };
    let whose = match results.summaries.len() {
        1 => "This is".to_owned(),
        _ => format!("{} is rolled", opening(summary)),
    };
    page.paragraph(&format!("{whose} with the play for the {end} {aim}:"));
    let decisions = play.choices().unwrap_or_default();
    for decision in &decisions {
        if decisions.len() > 1 {
            page.paragraph(&format!("At `let {}`:", decision.name));
        }
        for line in lines(decision, is_condition) {
            page.hanging(INDENT, &line);
        }
    }
    if !asked(results, summary).is_empty() {
        let test = match (results.at_least, results.at_most) {
            (Some(total), _) => format!(">= {total}"),
            (_, Some(total)) => format!("<= {total}"),
            _ => "a condition".to_owned(),
        };
        page.paragraph(&format!(
            "For the play that is best for one chance, end the program with \
             {test}."
        ));
    }
    page.gap();
}

/// The advice on one choice.
fn lines(decision: &ChoicePoint, is_condition: bool) -> Vec<String> {
    let all = |rules: Vec<Rule>| {
        Vec::from_iter(rules.iter().map(|each| rule(decision, each)))
    };
    let (mut lines, remark) = match decision.advice(is_condition) {
        PlayAdvice::Always(rules) => return all(rules),
        PlayAdvice::WhileFollowed(rules) => {
            (all(rules), "That holds if you play so from the start.")
        }
        PlayAdvice::Likeliest(states) if states.is_empty() => {
            return Vec::new();
        }
        PlayAdvice::Likeliest(states) => (
            states.into_iter().map(|each| state(decision, each)).collect(),
            "Those are the likeliest cases.",
        ),
    };
    let count = commas(decision.picks.len());
    lines.push(format!("{remark} --format json has all {count} cases."));
    lines
}

/// A rule as a sentence.
fn rule(decision: &ChoicePoint, rule: &Rule) -> String {
    let tests = rule.when.iter().map(|each| span(decision, each));
    sentence(listed(tests, "and"), &action(decision, &rule.action))
}

/// The choice in one state as a sentence.
fn state(decision: &ChoicePoint, (values, pick): PlayState) -> String {
    let tests = decision.names.iter().zip(values);
    let tests = tests.map(|(name, value)| format!("{name} is {}", held(value)));
    let choice = action(decision, &PlayAction::Just(pick.choice.clone()));
    sentence(listed(tests, "and"), &choice)
}

/// What to do, after any `tests` of when to do it.
fn sentence(tests: String, action: &str) -> String {
    if tests.is_empty() {
        format!("{}.", capitalised(action))
    } else {
        format!("When {tests}, {action}.")
    }
}

/// A test of a name.
fn span(decision: &ChoicePoint, span: &ValueSpan) -> String {
    let values = match (span.low, span.high) {
        (Some(low), Some(high)) if low == high => commas(low),
        (Some(low), Some(high)) => {
            format!("{} to {}", commas(low), commas(high))
        }
        (Some(low), None) => format!("{} or more", commas(low)),
        (None, Some(high)) => format!("below {}", commas(high + 1)),
        (None, None) => "anything".to_owned(),
    };
    format!("{} is {values}", decision.names[span.name])
}

/// What to do, as an order.
fn action(decision: &ChoicePoint, action: &PlayAction) -> String {
    let ChoicePoint { name, names, picks, .. } = decision;
    let keeps = picks.values().any(|p| matches!(p.choice, Held::Members(_)));
    let choice = match *action {
        PlayAction::Just(ref choice) => held(choice),
        PlayAction::AllOf(of) => format!("all of {}", names[of]),
        PlayAction::UpTo(of, target) => format!("{target} - {}", names[of]),
        PlayAction::LargestSet(of) => format!(
            "the largest set of equal dice in {} (the highest, if several)",
            names[of]
        ),
        PlayAction::AtLeast(of, n) => {
            format!("each {n} or more in {}", names[of])
        }
        PlayAction::AtMost(of, n) => {
            format!("each {n} or less in {}", names[of])
        }
        PlayAction::FirstHeld(of, ref sets) => format!(
            "the first of these that {} has: {}",
            names[of],
            joined(sets.iter().map(|set| pool(set)), ", ")
        ),
    };
    if !keeps {
        format!("choose {name} = {choice}")
    } else {
        format!("keep {choice}")
    }
}

/// A number or a pool.
fn held(held: &Held) -> String {
    match held {
        Held::Number(number) => commas(number),
        Held::Members(members) => pool(members),
    }
}

/// The members of a pool, with no space at which a line could break.
fn pool(members: &[i64]) -> String {
    match members {
        [] => "nothing".to_owned(),
        _ => format!("{{{}}}", joined(members, ",")),
    }
}
