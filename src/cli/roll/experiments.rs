//! `--repeat` and `--chart running`, for the first expression of a `roll`.

use super::report::RollReport;
use super::{Kind, RollArgs};
use crate::cli::experiments::{Findings, Subject};
use crate::cli::failure::{Result, require};
use crate::cli::output::figures::Unit;
use crate::cli::output::{Output, Report};
use crate::dice::simulation::headline::{Headline, RollExperiment};
use crate::sim::Simulation;
use crate::text::words::commas;

impl RollArgs {
    /// Refuses a chart or an experiment that does not suit the dice.
    pub(super) fn check_experiments(&self) -> Result<()> {
        let is_single = matches!(self.chart, Some(Kind::Bars | Kind::Normal));
        require(
            !is_single || self.versus.is_empty(),
            "--chart bars and --chart normal draw one expression. Drop --versus.",
        )?;
        let is_seeded = !self.simulation.exact
            && self.dice.is_none()
            && self.recorded.counts.is_empty();
        require(
            is_seeded
                || self.chart != Some(Kind::Running)
                    && self.repeats.repeat.is_none(),
            "--repeat and --chart running follow simulated dice. Drop --exact, \
             --dice or --counts.",
        )
    }

    /// Makes the experiments that were asked for, after the plain run.
    pub(super) fn experiment(
        &self,
        report: &RollReport,
        simulation: Option<&Simulation>,
        output: &mut Output,
    ) -> Findings {
        let Some(simulation) = simulation else { return Findings::default() };
        let first = &report.summaries[0];
        let text = &first.expression.text;
        let (headline, name) = match self.at_least {
            Some(value) => (
                Headline::AtLeast(value),
                format!("the chance of at least {} with {text}", commas(value)),
            ),
            None if first.expression.is_comparison() => {
                (Headline::AtLeast(1), format!("the chance that {text}"))
            }
            None => (Headline::Mean, format!("the mean of {text}")),
        };
        let unit = if headline == Headline::Mean {
            Unit::Plain
        } else {
            Unit::Percent
        };
        let rounds = first.rounds().unwrap_or_default();
        let subject = Subject {
            name,
            unit,
            step: "round",
            steps: rounds,
            first: headline.of(first),
        };
        let experiment =
            RollExperiment { summaries: &report.summaries, headline, rounds };
        let running = self.chart == Some(Kind::Running);
        let mut findings =
            self.repeats.run(&experiment, subject, simulation, running, output);
        if self.chart.is_some() && !running {
            findings.chart = report.chart();
        }
        findings
    }
}
