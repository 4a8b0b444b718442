//! The report of `roll`: its JSON, CSV and main figures.

use std::ops::Range;
use std::rc::Rc;

use serde_json::json;

use super::bands::NamedBand;
use super::results::{Event, RollResults, no_exact_answer};
use super::{fairness, plan, text};
use crate::cli::driver::Context;
use crate::cli::options::Format;
use crate::cli::output::FigureUnit::{Percent, Plain};
use crate::cli::output::columns::Dataset;
use crate::cli::output::{Columns, Figure, JsonObject, Report};
use crate::dice::simulation::{RollOutcome, RollSummary, TotalSpread, pairs};
use crate::sim::{Estimate, Observed};

/// The report, without its chart. With a million totals each format is costly,
/// so it has only the one that is wanted.
pub(super) fn of(results: &Rc<RollResults>, context: &Context) -> Report {
    let summaries = &results.summaries;
    let mut report = Report::counting("--rounds", summaries[0].rounds());
    if context.writes(Format::Text) {
        text::write(results, &mut report.page);
    } else if context.writes(Format::Json) {
        report.json = json(results);
    } else if context.writes(Format::Csv) {
        report.csv = Some(match fairness::groups(&summaries[0]) {
            Some(groups) => fairness::columns().csv(groups),
            None => outcomes(results, 0..summaries.len(), Format::Csv),
        });
    }
    for (summary, number) in summaries.iter().zip(1..) {
        let mut subject = summary.title().to_owned();
        if report.main_figures.iter().any(|known| known.subject == subject) {
            subject += &format!(" ({number})");
        }
        report.main_figures.extend(main_figures(results, summary, &subject));
        if context.is_sweeping
            && let Some(play) = summary.expression.best_play()
        {
            report.main_figures.extend(plan::fixed_choices(play, &subject));
        }
        report.notes.extend_from_slice(&summary.expression.notes);
        report.notes.extend(no_exact_answer(summary));
    }
    report
}

/// A row for each total of the expressions at these `indexes`.
fn outcomes(
    results: &Rc<RollResults>,
    indexes: Range<usize>,
    format: Format,
) -> Dataset {
    let mut columns = Columns::<(usize, RollOutcome)>::new();
    columns.add("value", |(_, row)| row.value);
    columns.add("count", |(_, row)| row.count);
    columns.add("probability", |(_, row)| row.probability.clone());
    columns.add("at_least", |(_, row)| row.at_least.clone());
    let expressions = results.summaries.iter().map(|s| &s.expression);
    let (texts, labels): (Vec<_>, Vec<_>) =
        expressions.map(|e| (e.text.clone(), e.label.clone())).unzip();
    if texts.len() > 1 {
        columns
            .add("expression", move |&(index, _)| texts[index].clone())
            .only(Format::Csv);
    }
    if labels.iter().any(Option::is_some) {
        columns
            .add("label", move |&(index, _)| labels[index].clone())
            .only(Format::Csv);
    }
    let results = Rc::clone(results);
    let rows = indexes.flat_map(move |index| {
        let results = Rc::clone(&results);
        (0..results.summaries[index].values.len()).map(move |row| {
            let summary = &results.summaries[index];
            let value = summary.values[row];
            Ok((index, summary.outcome(value, value)))
        })
    });
    columns.stream(format, rows)
}

/// The JSON of the first expression, with that of its rivals inside.
fn json(results: &Rc<RollResults>) -> JsonObject {
    let pairs = pairs::every(&results.summaries);
    let with_first = pairs.iter().filter(|pair| pair.second == 0);
    let rivals = with_first.map(|pair| {
        let mut rival = expression_json(results, pair.first);
        rival.set("beats_first", &pair.beats);
        rival.set("ties_first", &pair.ties);
        rival
    });
    let mut json = expression_json(results, 0);
    json.set_objects("versus", rivals);
    json.set("pairs", &pairs);
    json.set("repeats", ());
    json
}

fn expression_json(results: &Rc<RollResults>, index: usize) -> JsonObject {
    let summary = &results.summaries[index];
    let spreads = summary.spreads();
    let estimate = |figure: fn(&TotalSpread) -> Option<f64>| {
        let [rolled, exact] =
            spreads.each_ref().map(|s| s.as_ref().and_then(figure));
        Estimate::new(rolled.map(|n| Observed::within(n, None)), exact)
    };
    let band = |band @ NamedBand { name, from, to }: &NamedBand| {
        let chance = band.event(summary).chance;
        json!({"name": name, "from": from, "to": to, "probability": chance})
    };
    let bands = Vec::from_iter(results.bands.0.iter().map(band));
    let mut json = JsonObject::default();
    json.set("expression", &summary.expression.text);
    json.set("label", &summary.expression.label);
    json.set("rounds", summary.rounds());
    json.set("mean", summary.mean());
    json.set("standard_deviation", estimate(|spread| spread.deviation));
    json.set("median", estimate(|spread| Some(spread.median as f64)));
    json.set("at_least", results.at_least.map(|total| summary.at_least(total)));
    json.set("at_most", results.at_most.map(|total| summary.at_most(total)));
    json.set("bands", (!bands.is_empty()).then_some(bands));
    let outcomes = outcomes(results, index..index + 1, Format::Json);
    json.set_rows("outcomes", outcomes);
    json.set("given", summary.kept());
    json.set("plan", summary.expression.best_play().and_then(plan::cases));
    json.set("tail", summary.tail);
    json.set("fit", summary.fit());
    json.set("by", fairness::groups(summary));
    json
}

/// The figures of one expression that `--for` follows: the chances that were
/// asked for, or else its mean, or a condition's chance.
fn main_figures(
    results: &RollResults,
    summary: &RollSummary,
    subject: &str,
) -> Vec<Figure> {
    let asked = results.asked(summary);
    if asked.is_empty() && summary.is_condition() {
        let chance = Figure::new("chance", Percent, &summary.at_least(1));
        return vec![chance.of(subject)];
    } else if asked.is_empty() {
        return vec![Figure::new("mean", Plain, &summary.mean()).of(subject)];
    }
    // The chances of a lone expression share a panel.
    let share_panel = results.summaries.len() == 1 && asked.len() > 1;
    let figure = |Event { words, chance, .. }| {
        let (label, subject) = if share_panel {
            (format!("chances with {subject}"), words.as_str())
        } else {
            (format!("chance of {words}"), subject)
        };
        Figure::new(&label, Percent, &chance).of(subject)
    };
    asked.into_iter().map(figure).collect()
}
