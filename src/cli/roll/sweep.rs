//! `roll --for`: the expressions at each value of a name that they use.

use super::report::RollReport;
use super::{RollArgs, text};
use crate::cli::experiments::{Findings, WithFindings};
use crate::cli::failure::{Failure, Result, require};
use crate::cli::limits;
use crate::cli::output::Output;
use crate::cli::output::figures::Unit;
use crate::cli::sweep::{Headline, Headlines, Sweep};
use crate::dice::simulation::question::Question;
use crate::dice::simulation::{Observer, Summary};
use crate::text::user_text::quoted;
use crate::text::words::commas;

impl RollArgs {
    /// Rolls at each value of a name, and reports.
    pub(super) fn run_sweep(&self, sweep: &Sweep) -> Result<()> {
        require(
            self.repeats.repeat.is_none(),
            "--for makes one run at each value. Drop --repeat.",
        )?;
        require(
            !self.is_recorded(),
            "--for does not test real dice. Drop --dice or --counts.",
        )?;
        let name = sweep.key();
        let questions = sweep
            .questions(|value| self.question(Some((&name, value.whole()?))))?;
        check_questions(&questions, &name)?;
        let output = Output::open(&self.output, None, &[])?;
        let simulation = self.simulation.simulation()?;
        sweep.show(&questions, simulation.as_ref(), output, |question, each| {
            let answer = question.answer(each, None::<Observer<Failure>>)?;
            Ok(WithFindings {
                plain: self.report(answer)?,
                findings: Findings::default(),
            })
        })
    }
}

/// Refuses a `name` that changes nothing, and more totals than can be held.
fn check_questions(questions: &[Question], name: &str) -> Result<()> {
    let all = || questions.iter().flat_map(|question| &question.expressions);
    require(
        all().any(|expression| expression.uses_given),
        format!(
            "--for varies a name that an expression uses, and none uses {}. \
             Write it in place of a number, as in \
             'd20+5 >= ac' --for ac=10..20",
            quoted(name)
        ),
    )?;
    let totals: u64 = all().map(|expression| expression.values.count()).sum();
    require(
        totals <= limits::SWEEP_TOTALS,
        format!(
            "these expressions have {} totals over all the values, past the \
             limit of {}. Give --for fewer values.",
            commas(totals),
            commas(limits::SWEEP_TOTALS)
        ),
    )
}

impl RollReport {
    /// The chances that were asked for, or else an expression's own figure.
    fn headlines_of(&self, summary: &Summary, subject: &str) -> Vec<Headline> {
        let asked = text::asked(self, summary);
        let headline =
            |measure: &str, subject: &str, unit, estimate| Headline {
                measure: measure.to_owned(),
                subject: subject.to_owned(),
                unit,
                estimate,
            };
        if asked.is_empty() {
            return vec![if summary.expression.is_comparison() {
                headline("chance", subject, Unit::Percent, summary.at_least(1))
            } else {
                headline("mean", subject, Unit::Plain, summary.mean())
            }];
        }
        // The chances of a lone expression share a panel.
        let share_panel = self.summaries.len() == 1 && asked.len() > 1;
        let headlines = asked.into_iter().map(|(event, estimate)| {
            if share_panel {
                let measure = format!("chances with {subject}");
                headline(&measure, &event, Unit::Percent, estimate)
            } else {
                let measure = format!("chance of {event}");
                headline(&measure, subject, Unit::Percent, estimate)
            }
        });
        headlines.collect()
    }
}

impl Headlines for WithFindings<RollReport> {
    fn headlines(&self) -> Vec<Headline> {
        let mut headlines: Vec<Headline> = Vec::new();
        for (summary, number) in self.plain.summaries.iter().zip(1..) {
            let mut subject = summary.expression.name().to_owned();
            if headlines.iter().any(|known| known.subject == subject) {
                subject += &format!(" ({number})");
            }
            headlines.extend(self.plain.headlines_of(summary, &subject));
        }
        headlines
    }
}
