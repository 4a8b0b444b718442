//! What `roll` tells of a program besides its result: the best play, and the
//! share of rounds that it keeps.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::results::{RollResults, asked, opening};
use crate::cli::guess::for_shell;
use crate::cli::output::table::Heading::Figures;
use crate::cli::output::table::TextTable;
use crate::cli::output::{Figure, FigureUnit, Page};
use crate::dice::notation::plan::{BestPlay, ChoicePoint, Held};
use crate::dice::notation::rules::{
    AdviceForm, PlayAction, PlayAdvice, Rule, ValueSpan,
};
use crate::dice::simulation::RollSummary;
use crate::sim::Estimate;
use crate::text::user_text::printable;
use crate::text::words::{capitalised, commas, joined, listed};

/// What each line of a plan begins with.
const INDENT: &str = "  ";

/// A number, or a list of members.
pub(super) fn held_json(held: &Held) -> Value {
    match held {
        Held::Number(number) => json!(number),
        Held::Members(members) => json!(members),
    }
}

/// A figure for `--for` to follow for each choice of a `subject` that is the
/// same number in every state.
pub(super) fn fixed_choices(play: BestPlay, subject: &str) -> Vec<Figure> {
    let choices = play.choices().unwrap_or_default();
    let mut figures: Vec<Figure> = Vec::new();
    for choice in &choices {
        let is_alone =
            choices.iter().filter(|it| it.name == choice.name).count() == 1;
        let held = choice.only_choice().filter(|_| is_alone);
        figures.extend(
            held.and_then(|it| choice_figure(&choice.name, it))
                .map(|it| it.of(subject)),
        );
    }
    figures
}

/// What is best to give a `name`, as a figure if it is a number.
pub(super) fn choice_figure(name: &str, choice: &Held) -> Option<Figure> {
    let Held::Number(number) = *choice else { return None };
    let figure = Estimate::new(None, Some(number as f64));
    Some(Figure::new(&format!("best {name}"), FigureUnit::Plain, &figure))
}

/// Every state of every choice, with what to choose there, unless they are too
/// many.
pub(super) fn json(play: BestPlay) -> Option<Vec<Value>> {
    let mut rows = Vec::new();
    for ChoicePoint { name, names, picks, .. } in &play.choices()? {
        for (values, pick) in picks {
            let state = names.iter().cloned().zip(values.iter().map(held_json));
            let state = Map::from_iter(state);
            let choice = held_json(&pick.choice);
            rows.push(json!({"name": name, "state": state, "choice": choice}));
        }
    }
    Some(rows)
}

/// Adds the best play and the share kept, for each program that has them.
pub(super) fn write(results: &RollResults, page: &mut Page) {
    for (summary, command) in results.summaries.iter().zip(&results.commands) {
        if let Some(play) = summary.expression.best_play() {
            write_aim(results, summary, play, page);
            write_play(play, summary.expression.is_comparison(), command, page);
            write_hint(results, summary, page);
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

/// Adds what the play of one program is best for.
fn write_aim(
    results: &RollResults,
    summary: &RollSummary,
    play: BestPlay,
    page: &mut Page,
) {
    let aim =
        if summary.expression.is_comparison() { "chance" } else { "mean" };
    let end = if play.minimizes() { "lowest" } else { "highest" };
    let whose = match results.summaries.len() {
        1 => "This is".to_owned(),
        _ => format!("{} is rolled", opening(summary)),
    };
    let seeing = if play.has_rival() {
        "against a perfect rival. Both see every name."
    } else {
        "by a player who sees every name."
    };
    page.paragraph(&format!(
        "{whose} with the play for the {end} {aim}, {seeing}"
    ));
}

/// Adds what to do at each choice, or else how to ask by a `command`.
fn write_play(
    play: BestPlay,
    is_condition: bool,
    command: &str,
    page: &mut Page,
) {
    let advice = play.advice(is_condition);
    let Some(all) = advice.filter(|all| all.iter().all(|it| it.form.is_some()))
    else {
        let Some(position) = play.example() else { return };
        page.paragraph(&format!(
            "The plan has {} cases, and no short rule. To ask about one:",
            commas(play.cases())
        ));
        let position = for_shell(&position.to_string());
        return page
            .line(&printable(&format!("{INDENT}{command} --when {position}")));
    };
    for advice in &all {
        if all.len() > 1 || advice.choice.is_rival {
            let whose =
                if advice.choice.is_rival { ", for the rival" } else { "" };
            page.paragraph(&format!("At `let {}`{whose}:", advice.choice.name));
        }
        write_advice(advice, page);
    }
    if all.is_empty() {
        page.hanging(INDENT, "There is never more than one option.");
    }
}

/// Adds what to do at one choice.
fn write_advice(advice: &PlayAdvice, page: &mut Page) {
    let choice = &advice.choice;
    match &advice.form {
        Some(AdviceForm::Rules(rules)) => {
            rules.iter().for_each(|it| page.hanging(INDENT, &rule(choice, it)));
        }
        Some(AdviceForm::Grid { names, choices }) => {
            let [row, column] = names.map(|name| &choice.names[name]);
            let name = &choice.name;
            page.hanging(
                INDENT,
                &format!(
                    "Choose {name} by {row} (down) and {column} (across):"
                ),
            );
            write_grid(choices, page);
        }
        None => {}
    }
    if choice.picks.values().any(|pick| pick.is_forced) {
        page.hanging(INDENT, "Where there is just one option, take that.");
    }
    if advice.only_if_followed {
        page.hanging(INDENT, "That holds if you play so from the start.");
    }
}

/// Adds the `choices` by two values. A case that cannot come about is blank.
fn write_grid(choices: &BTreeMap<[Held; 2], Held>, page: &mut Page) {
    let [rows, columns] =
        [0, 1].map(|at| BTreeSet::from_iter(choices.keys().map(|it| &it[at])));
    let headings = Vec::from_iter(columns.iter().map(|it| it.to_string()));
    let headings = [""].into_iter().chain(headings.iter().map(String::as_str));
    let mut table = TextTable::new(headings.map(Figures));
    for row in rows {
        let cells = columns.iter().map(|&column| {
            let choice = choices.get(&[row.clone(), column.clone()]);
            choice.map(Held::to_string).unwrap_or_default()
        });
        table.row([format!("{row}:")].into_iter().chain(cells));
    }
    page.table(table);
}

/// Adds how to play for a chance that the options ask about, if they do.
fn write_hint(results: &RollResults, summary: &RollSummary, page: &mut Page) {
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

/// A rule as a sentence.
fn rule(decision: &ChoicePoint, rule: &Rule) -> String {
    let tests = rule.when.iter().map(|each| span(decision, each));
    sentence(listed(tests, "and"), &action(decision, &rule.action))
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
pub(super) fn held(held: &Held) -> String {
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
