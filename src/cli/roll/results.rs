//! What `roll` found, and the names and sentences that its forms share.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use super::bands::BandList;
use crate::cli::output::{Figure, FigureUnit};
use crate::dice::simulation::{KeptRound, RollSummary};
use crate::sim::{Estimate, sort_by_figure};
use crate::text::{capitalised, chance, commas, joined, listed};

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

/// Some totals whose chance an option asks for.
pub(super) struct Event {
    /// As in `at least 15`.
    pub words: String,
    pub totals: RangeInclusive<i64>,
    pub chance: Estimate,
}

impl RollResults {
    pub fn first(&self) -> &RollSummary {
        &self.summaries[0]
    }

    /// The heading of the figures that came from dice, and not from
    /// calculation.
    pub fn observed_heading(&self) -> &'static str {
        if self.recorded { "rolled" } else { "simulated" }
    }

    /// The events of `--at-least` and `--at-most`.
    pub fn thresholds(&self, summary: &RollSummary) -> Vec<Event> {
        let at_least = self.at_least.map(|low| Event {
            words: format!("at least {}", commas(low)),
            totals: low..=i64::MAX,
            chance: summary.at_least(low),
        });
        let at_most = self.at_most.map(|high| Event {
            words: format!("at most {}", commas(high)),
            totals: i64::MIN..=high,
            chance: summary.at_most(high),
        });
        at_least.into_iter().chain(at_most).collect()
    }

    /// The events of the thresholds, and then of the bands.
    pub fn asked(&self, summary: &RollSummary) -> Vec<Event> {
        let mut asked = self.thresholds(summary);
        asked.extend(self.bands.0.iter().map(|band| band.event(summary)));
        asked
    }

    /// The chances that the options ask of the first expression, as rows.
    pub fn asked_figures(&self) -> Vec<Figure> {
        let figure = |Event { words, chance, .. }| {
            Figure::new(&capitalised(&words), FigureUnit::Percent, &chance)
        };
        self.asked(self.first()).into_iter().map(figure).collect()
    }

    /// The answer to the thresholds, or else to the bands.
    pub fn asked_answer(&self) -> Option<String> {
        self.threshold_answer().or_else(|| self.bands_answer())
    }

    /// The answer to the thresholds. Several expressions get a sentence for
    /// each threshold, with the likeliest first.
    pub fn threshold_answer(&self) -> Option<String> {
        self.at_least.or(self.at_most)?;
        let events = self.thresholds(self.first());
        if let [only] = &self.summaries[..] {
            let clauses = events.iter().map(|event| {
                format!("of {} is {}", event.words, best_chance(&event.chance))
            });
            let clauses = listed(clauses, "and");
            return Some(format!("The chance {clauses} with {}.", only.name()));
        }
        let sentences = events.iter().enumerate().map(|(index, event)| {
            let ranked =
                self.ranked(|s| self.thresholds(s).remove(index).chance);
            let clauses = ranked.iter().map(|(summary, chance)| {
                format!("{chance} with {}", summary.name())
            });
            let clauses = listed(clauses, "and");
            format!("The chance of {} is {clauses}.", event.words)
        });
        Some(joined(sentences, " "))
    }

    pub fn bands_answer(&self) -> Option<String> {
        let first = self.first();
        let shares = self.bands.0.iter().map(|band| {
            format!("{} {}", band.name, best_chance(&band.event(first).chance))
        });
        let shares = listed(shares, "and");
        (!shares.is_empty()).then(|| {
            format!("The chances with {} are: {shares}.", first.name())
        })
    }

    /// Whether every expression has exact odds.
    pub fn is_exact(&self) -> bool {
        self.summaries.iter().all(|summary| summary.odds.is_ok())
    }

    /// Each expression with its `chance` in words, the likeliest first. Exact
    /// values count only if all have them, so that like is compared with like.
    pub fn ranked(
        &self,
        chance: impl Fn(&RollSummary) -> Estimate,
    ) -> Vec<(&RollSummary, String)> {
        let mut ranked = Vec::from_iter(self.summaries.iter().map(|summary| {
            let mut chance = chance(summary);
            chance.exact = chance.exact.filter(|_| self.is_exact());
            (summary, chance)
        }));
        sort_by_figure(&mut ranked, |(_, chance)| {
            likeliest_first(chance.exact_or_simulated())
        });
        ranked.iter().map(|(s, chance)| (*s, best_chance(chance))).collect()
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
