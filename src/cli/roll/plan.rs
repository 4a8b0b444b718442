//! What `roll` tells of a program besides its result: the best play, and the
//! share of rounds that it keeps.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::results::{RollResults, opening};
use crate::cli::guess::for_shell;
use crate::cli::output::table::{Heading, TextTable};
use crate::cli::output::{Figure, FigureUnit, Page};
use crate::dice::RollSummary;
use crate::dice::notation::plan::{BestPlay, ChoicePoint, Held};
use crate::dice::notation::rules::{
    AdviceForm, PlayAction, PlayAdvice, Rule, ValueSpan,
};
use crate::sim::Estimate;
use crate::text::{capitalised, commas, joined, listed, printable};

const INDENT: &str = "  ";

/// A choice or a name's value in JSON: a number, or a list of members.
impl Serialize for Held {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(out),
            Self::Members(members) => members.serialize(out),
        }
    }
}

/// Figures for `--for` to follow: each choice in the play of a `subject` that
/// is the same number in every state, and has a name to itself.
pub(super) fn fixed_choices(play: BestPlay, subject: &str) -> Vec<Figure> {
    let choices = play.choices().unwrap_or_default();
    let figure = |choice: &ChoicePoint| {
        let namesakes = choices.iter().filter(|c| c.name == choice.name);
        let held = choice.only_choice().filter(|_| namesakes.count() == 1)?;
        Some(choice_figure(&choice.name, held)?.of(subject))
    };
    choices.iter().filter_map(figure).collect()
}

/// What is best to give a `name`, as a figure if it is a number.
pub(super) fn choice_figure(name: &str, choice: &Held) -> Option<Figure> {
    let Held::Number(number) = *choice else { return None };
    let figure = Estimate::new(None, Some(number as f64));
    Some(Figure::new(&format!("best {name}"), FigureUnit::Plain, &figure))
}

/// What to choose in every state of every choice, unless they are too many to
/// list.
pub(super) fn cases(play: BestPlay) -> Option<Vec<Value>> {
    let mut cases = Vec::new();
    for ChoicePoint { name, names, picks, .. } in &play.choices()? {
        for (values, pick) in picks {
            let state = names.iter().zip(values.iter().map(|held| json!(held)));
            let (state, choice) = (Value::from_iter(state), &pick.choice);
            cases.push(json!({"name": name, "state": state, "choice": choice}));
        }
    }
    Some(cases)
}

/// Adds the best play and the share kept, for each program that has them.
pub(super) fn write(results: &RollResults, page: &mut Page) {
    for (summary, command) in results.summaries.iter().zip(&results.commands) {
        if let Some(play) = summary.expression.best_play() {
            page.paragraph(&aim(results, summary, play));
            write_play(play, summary.is_condition(), command, page);
            write_hint(results, summary, page);
        }
        if let Some(share) = summary.kept() {
            page.paragraph(&format!(
                "The share of rounds that {} keeps is {}.",
                summary.name(),
                FigureUnit::Percent.in_words(&share)
            ));
        }
    }
}

/// A sentence on what the play is best for, and against whom.
fn aim(results: &RollResults, summary: &RollSummary, play: BestPlay) -> String {
    let aim = if summary.is_condition() { "chance" } else { "mean" };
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
    format!("{whose} with the play for the {end} {aim}, {seeing}")
}

/// Adds what to do at each choice. If that has no short form, it adds a
/// `command` that asks about one position.
fn write_play(
    play: BestPlay,
    is_condition: bool,
    command: &str,
    page: &mut Page,
) {
    let advice = play.advice(is_condition);
    let is_short = |all: &Vec<PlayAdvice>| all.iter().all(|a| a.form.is_some());
    let Some(all) = advice.filter(is_short) else {
        let Some(position) = play.example() else { return };
        page.paragraph(&format!(
            "The plan has {} cases, and no short rule. To ask about one:",
            commas(play.cases())
        ));
        let position = for_shell(&position.to_string());
        let line = format!("{INDENT}{command} --when {position}");
        return page.line(&printable(&line));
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

fn write_advice(advice: &PlayAdvice, page: &mut Page) {
    let choice = &advice.choice;
    match &advice.form {
        Some(AdviceForm::Rules(rules)) => {
            for rule in rules {
                page.hanging(INDENT, &sentence(choice, rule));
            }
        }
        Some(AdviceForm::Grid { names, choices }) => {
            let [row, column] = names.map(|name| &choice.names[name]);
            let name = &choice.name;
            let heading =
                format!("Choose {name} by {row} (down) and {column} (across):");
            page.hanging(INDENT, &heading);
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
    let [rows, columns] = [0, 1]
        .map(|axis| BTreeSet::from_iter(choices.keys().map(|key| &key[axis])));
    let headings = Vec::from_iter(columns.iter().map(|held| held.to_string()));
    let headings = [""].into_iter().chain(headings.iter().map(String::as_str));
    let mut table = TextTable::new(headings.map(Heading::Figures));
    for row in rows {
        let cells = columns.iter().map(|&column| {
            let choice = choices.get(&[row.clone(), column.clone()]);
            choice.map(Held::to_string).unwrap_or_default()
        });
        table.row([format!("{row}:")].into_iter().chain(cells));
    }
    page.table(table);
}

/// Adds how to get the best play for a chance, if the options ask for one.
fn write_hint(results: &RollResults, summary: &RollSummary, page: &mut Page) {
    if !results.asked(summary).is_empty() {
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

fn sentence(point: &ChoicePoint, rule: &Rule) -> String {
    let tests = rule.when.iter().map(|each| span(point, each));
    let tests = listed(tests, "and");
    let action = action(point, &rule.action);
    if tests.is_empty() {
        format!("{}.", capitalised(&action))
    } else {
        format!("When {tests}, {action}.")
    }
}

/// A rule's condition on one name, as in `pot is 20 or more`.
fn span(point: &ChoicePoint, span: &ValueSpan) -> String {
    let values = match (span.low, span.high) {
        (Some(low), Some(high)) if low == high => commas(low),
        (Some(low), Some(high)) => {
            format!("{} to {}", commas(low), commas(high))
        }
        (Some(low), None) => format!("{} or more", commas(low)),
        (None, Some(high)) => format!("below {}", commas(high + 1)),
        (None, None) => "anything".to_owned(),
    };
    format!("{} is {values}", point.names[span.name])
}

/// What to do, in the imperative.
fn action(point: &ChoicePoint, action: &PlayAction) -> String {
    let ChoicePoint { name, names, picks, .. } = point;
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
    if keeps {
        format!("keep {choice}")
    } else {
        format!("choose {name} = {choice}")
    }
}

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
