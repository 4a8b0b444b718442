//! What `roll` found, and the names and sentences that its forms share.

use unicode_width::UnicodeWidthStr;

use super::bands::BandList;
use crate::cli::output::{Figure, FigureUnit, Page};
use crate::dice::RollSummary;
use crate::dice::simulation::question::KeptRound;
use crate::sim::{Estimate, sort_by_figure};
use crate::text::words::{
    capitalised, chance, commas, counted, listed, significant,
};

/// The most decimals of an exact figure in a sentence.
pub(super) const DECIMALS: usize = 4;
/// An expression wider than this many columns gets an alias.
const LONGEST: usize = 32;

pub(super) struct RollResults {
    /// The expression, and then its rivals.
    pub summaries: Vec<RollSummary>,
    /// For each expression, the command line that asks about it alone.
    pub commands: Vec<String>,
    pub at_least: Option<i64>,
    pub at_most: Option<i64>,
    pub bands: BandList,
    /// Every round, if they are few.
    pub rounds: Vec<KeptRound>,
    pub recorded: bool,
}

impl RollResults {
    /// The heading of the figures that came from dice, and not from
    /// calculation.
    pub fn observed_heading(&self) -> &'static str {
        if self.recorded { "rolled" } else { "simulated" }
    }

    /// The chances that the options ask of the first expression, as rows.
    pub fn asked_figures(&self) -> Vec<Figure> {
        let figure = |(event, chance): (String, Estimate)| {
            Figure::new(&capitalised(&event), FigureUnit::Percent, &chance)
        };
        asked(self, &self.summaries[0]).into_iter().map(figure).collect()
    }
}

pub(super) fn give_aliases(summaries: &mut [RollSummary]) {
    let is_alone = summaries.len() == 1;
    for (summary, number) in summaries.iter_mut().zip(1..) {
        let expression = &summary.expression;
        if expression.label.is_some() || expression.text.width() <= LONGEST {
            continue;
        }
        let kind =
            if expression.is_program() { "program" } else { "expression" };
        summary.alias = Some(if is_alone {
            format!("the {kind}")
        } else {
            format!("{kind} {number}")
        });
    }
}

/// The name as it opens a sentence. What the user typed keeps its case.
pub(super) fn opening(summary: &RollSummary) -> String {
    let alias = summary.alias.as_deref().map(capitalised);
    alias.unwrap_or_else(|| summary.name().to_owned())
}

/// The name in a picture's legend, which has no text to explain an alias.
pub(super) fn in_legend(summary: &RollSummary) -> String {
    match summary.alias {
        Some(_) if summary.expression.is_program() => opening(summary),
        Some(_) => format!("{}: {}", opening(summary), summary.expression.text),
        None => summary.name().to_owned(),
    }
}

pub(super) fn no_exact_answer(summary: &RollSummary) -> Option<String> {
    let reason = summary.odds.as_ref().err()?;
    let text = summary.name();
    let lack = match summary.expression.solved_mean() {
        Some(_) => "has an exact mean, but no exact chance of each total",
        None => "has no exact answer here",
    };
    Some(format!("{text} {lack}: {reason}."))
}

/// A chance for a sentence, marked if it is only simulated.
pub(super) fn best_chance(estimate: &Estimate) -> String {
    match (estimate.exact, estimate.simulated) {
        (Some(exact), _) => chance(exact),
        (None, Some(simulated)) => format!("about {}", chance(simulated)),
        (None, None) => "too slim to work out".into(),
    }
}

/// A key that sorts chances from the highest down, with unknown ones last.
pub(super) fn likeliest_first(chance: Option<f64>) -> f64 {
    chance.map_or(f64::INFINITY, |chance| -chance)
}

/// An estimate for ranking the `summaries`. Unless all of them have exact odds,
/// its exact value is removed, so that like is compared with like.
pub(super) fn from_one_source(
    summaries: &[RollSummary],
    mut estimate: Estimate,
) -> Estimate {
    if summaries.iter().any(|summary| summary.odds.is_err()) {
        estimate.exact = None;
    }
    estimate
}

/// The chances that the options ask for, each with its event in words.
pub(super) fn asked(
    results: &RollResults,
    summary: &RollSummary,
) -> Vec<(String, Estimate)> {
    let bands = results.bands.0.iter();
    let mut asked = thresholds(results, summary);
    asked.extend(bands.map(|band| (band.in_words(), band.chance(summary))));
    asked
}

/// The chances of `--at-least` and `--at-most`.
pub(super) fn thresholds(
    results: &RollResults,
    summary: &RollSummary,
) -> Vec<(String, Estimate)> {
    let at_least = results.at_least.map(|value| {
        (format!("at least {}", commas(value)), summary.at_least(value))
    });
    let at_most = results.at_most.map(|value| {
        (format!("at most {}", commas(value)), summary.at_most(value))
    });
    at_least.into_iter().chain(at_most).collect()
}

pub(super) fn threshold_answer(results: &RollResults) -> Option<String> {
    let [only] = &results.summaries[..] else {
        return compared_thresholds(results);
    };
    let clauses =
        thresholds(results, only).into_iter().map(|(event, figure)| {
            format!("of {event} is {}", best_chance(&figure))
        });
    let clauses = listed(clauses, "and");
    (!clauses.is_empty())
        .then(|| format!("The chance {clauses} with {}.", only.name()))
}

/// A sentence for each threshold, if any, with the likeliest expression first.
fn compared_thresholds(results: &RollResults) -> Option<String> {
    let summaries = &results.summaries;
    let all = Vec::from_iter(summaries.iter().map(|s| thresholds(results, s)));
    let mut sentences = Vec::new();
    for (index, (event, _)) in all[0].iter().enumerate() {
        let chances = all
            .iter()
            .map(|own| from_one_source(summaries, own[index].1.clone()));
        let mut ranked = Vec::from_iter(chances.zip(summaries));
        sort_by_figure(&mut ranked, |(chance, _)| {
            likeliest_first(chance.exact_or_simulated())
        });
        let clauses = ranked.into_iter().map(|(chance, summary)| {
            format!("{} with {}", best_chance(&chance), summary.name())
        });
        let clauses = listed(clauses, "and");
        sentences.push(format!("The chance of {event} is {clauses}."));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

pub(super) fn bands_answer(results: &RollResults) -> Option<String> {
    let first = &results.summaries[0];
    let shares = results.bands.0.iter().map(|band| {
        format!("{} {}", band.name, best_chance(&band.chance(first)))
    });
    let shares = listed(shares, "and");
    (!shares.is_empty())
        .then(|| format!("The chances with {} are: {shares}.", first.name()))
}

pub(super) fn asked_answer(results: &RollResults) -> Option<String> {
    threshold_answer(results).or_else(|| bands_answer(results))
}

/// The mean in a sentence, as rolled and as expected.
pub(super) fn averages(summary: &RollSummary) -> String {
    let mean = summary.mean();
    if let Some((rounds, rolled)) = summary.rounds().zip(mean.simulated) {
        let rolled = significant(rolled, FigureUnit::Plain.decimals(&mean));
        return over_rounds(summary, rounds, &format!("averaged {rolled}"));
    }
    let name = opening(summary);
    match mean.exact {
        Some(exact) => {
            format!("{name} averages {}.", significant(exact, DECIMALS))
        }
        None => format!("{name} has no exact mean."),
    }
}

/// A sentence on what an expression `did` in its rounds, with any exact mean.
pub(super) fn over_rounds(
    summary: &RollSummary,
    rounds: u64,
    did: &str,
) -> String {
    let long_run = summary.mean().exact.map_or(String::new(), |exact| {
        let exact = significant(exact, DECIMALS);
        format!("; in the long run it averages {exact}")
    });
    let rounds = counted(rounds, "round");
    format!("In {rounds}, {} {did}{long_run}.", summary.name())
}

/// Adds how an expression was read, and why it has no exact odds if so.
pub(super) fn describe(page: &mut Page, summary: &RollSummary) {
    let expression = &summary.expression;
    let text = &expression.text;
    let words = expression.in_words().map(|words| capitalised(&words));
    match (summary.name() == text, words) {
        (true, Some(words)) => page.paragraph(&format!("{text}: {words}.")),
        (false, Some(words)) => {
            page.paragraph(&format!("{} is {text}: {words}.", opening(summary)))
        }
        // Without this, nothing would say what a label or "expression 2" is.
        (false, None) if !expression.is_program() => {
            page.paragraph(&format!("{} is {text}.", opening(summary)))
        }
        (_, None) => {}
    }
    if let (Err(reason), None) = (&summary.odds, expression.solved_mean()) {
        page.paragraph(&format!(
            "It is only simulated: an exact answer is out of reach, as \
             {reason}."
        ));
    }
}
