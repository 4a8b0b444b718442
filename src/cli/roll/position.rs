//! The report of `roll --when`: the options in one position, best first.

use super::plan::{choice_figure, held};
use crate::cli::options::Format;
use crate::cli::output::{Columns, Figure, FigureUnit, Report};
use crate::dice::notation::plan::{Held, PositionAnswer};
use crate::sim::Estimate;
use crate::text::{chance, commas, listed, significant};

/// The text lists so many options.
const LISTED: usize = 10;
/// The decimals of a mean in a sentence.
const DECIMALS: usize = 3;

pub(super) fn report(answer: &PositionAnswer) -> Report {
    let mut report = Report::default();
    let options = &answer.options;
    let (label, unit) = if answer.is_condition {
        ("chance", FigureUnit::Percent)
    } else {
        ("mean", FigureUnit::Plain)
    };
    report.page.heading(&headline(answer));
    let mut columns = Columns::<(Held, f64)>::new();
    columns.add("choice", |(choice, _)| choice.to_string()).only(Format::Csv);
    columns.add_to_json("choice", |(choice, _)| choice.clone());
    columns.add_to_text(|(choice, _)| held(choice)).words(&answer.name);
    columns
        .add("mean", |&(_, mean)| mean)
        .label(label)
        .unit(unit)
        .decimals(DECIMALS);
    report.page.table(columns.text(options.iter().take(LISTED)));
    if options.len() > LISTED {
        let all =
            format!("--format csv has all {} options.", commas(options.len()));
        report.page.paragraph(&all);
    }
    report.page.paragraph(&basis(answer));
    report.csv = Some(columns.csv(options));
    report.json.set("name", &answer.name);
    report.json.set_rows("options", columns.json(options));
    let best = Estimate::new(None, Some(options[0].1));
    report.main_figures.push(Figure::new(label, unit, &best));
    report.main_figures.extend(choice_figure(&answer.name, &options[0].0));
    report
}

/// What to do, and what that is worth.
fn headline(answer: &PositionAnswer) -> String {
    let (best, mean) = &answer.options[0];
    let action = match (best, answer.is_rival) {
        (Held::Members(_), false) => "Keep".into(),
        (Held::Members(_), true) => "The rival keeps".into(),
        (_, false) => format!("Choose {} =", answer.name),
        (_, true) => format!("The rival chooses {} =", answer.name),
    };
    let worth = if answer.is_condition {
        format!("chance of {}", chance(*mean))
    } else {
        format!("mean of {}", significant(*mean, DECIMALS))
    };
    format!("{action} {}, for a {worth}.", held(best))
}

/// A sentence on what the figures assume.
fn basis(answer: &PositionAnswer) -> String {
    let tallies = listed(&answer.tallies_from_zero, "and");
    let from_zero = if tallies.is_empty() {
        String::new()
    } else {
        format!(" They count {tallies} from 0.")
    };
    format!(
        "The figures are exact, with the best play from there on.{from_zero}"
    )
}
