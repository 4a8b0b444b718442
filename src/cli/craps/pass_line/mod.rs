//! `dicesim craps`: the plain game.

mod by;
mod report;

use std::path::{Path, PathBuf};

use clap::{ArgAction, Args, ValueEnum};

use crate::cli::driver::{Command, Context, Options};
use crate::cli::experiments::{self, RepeatArgs, Subject};
use crate::cli::failure::{Failure, Result, require};
use crate::cli::input;
use crate::cli::numbers::{self, TotalList};
use crate::cli::options::{OutputArgs, SimulationArgs, TraceArgs};
use crate::cli::output::{FigureUnit, Report};
use crate::cli::signals::Terminal;
use crate::craps::pass_line::breakdown::{Breakdown, play_lanes};
use crate::craps::pass_line::experiment::WinExperiment;
use crate::craps::pass_line::simulate::{
    COARSE_GAMES, FEW_GAMES, PlainGame, play_recorded, play_reference,
    play_seeded,
};
use crate::craps::pass_line::totals::GameRecord;
use crate::craps::{PassLineAnswer, PassLineQuestion};
use crate::dice::recorded::Recording;
use crate::sim::recorded_run;
use report::{GameListing, LISTED_GAMES};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct PassLineArgs {
    /// How many games to play, such as 500, 1e6 or 2B
    #[arg(long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = numbers::count)]
    games: u64,
    /// The totals that win on the first roll
    #[arg(long, value_name = "TOTALS", default_value = "7,11")]
    #[arg(value_parser = numbers::totals, num_args = 1..)]
    #[arg(action = ArgAction::Set)]
    win: Vec<TotalList>,
    /// The totals that lose on the first roll
    #[arg(long, value_name = "TOTALS", default_value = "2,3,12")]
    #[arg(value_parser = numbers::totals, num_args = 1..)]
    #[arg(action = ArgAction::Set)]
    lose: Vec<TotalList>,
    /// The total that loses once there is a point
    #[arg(long, value_name = "TOTAL", default_value = "7")]
    #[arg(value_parser = numbers::total)]
    later_lose: u8,
    #[command(flatten)]
    repeats: RepeatArgs,
    /// Sort the games by their first roll, or by their number of rolls
    #[arg(long, value_enum, conflicts_with_all = ["repeat", "chart"])]
    by: Option<by::ByOption>,
    /// Play recorded dice from a file, or `-` for stdin
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["seed", "games", "exact"])]
    #[arg(help_heading = input::RECORDED)]
    dice: Option<PathBuf>,
    #[command(flatten)]
    recorded: input::RecordedArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// What --plot draws [default: profit; with --repeat, their intervals]
    #[arg(long, value_enum, requires = "plot")]
    chart: Option<PassLineChart>,
    #[command(flatten)]
    tracing: TraceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PassLineChart {
    Profit,
    Running,
    Paths,
}

impl Command for PassLineArgs {
    type Asked = PassLineQuestion;

    fn options(&self) -> Options<'_> {
        let simulation = self.dice.is_none().then_some(self.simulation);
        Options::new(&self.output).simulate(simulation).trace(&self.tracing)
    }

    fn question(&self) -> Result<PassLineQuestion> {
        let [win, lose] = [&self.win, &self.lose].map(|lists| {
            Vec::from_iter(lists.iter().flat_map(|list| list.0.clone()))
        });
        let asked =
            PassLineQuestion::new(self.games, &win, &lose, self.later_lose);
        let question = asked.map_err(|cause| {
            let hint = "Take it out of --win or out of --lose.";
            Failure::refusal(format!("{cause}. {hint}"))
        })?;
        require(
            self.chart != Some(PassLineChart::Paths)
                || self.repeats.repeat.is_some(),
            "--chart paths draws many runs. Add --repeat 100.",
        )?;
        require(
            self.chart != Some(PassLineChart::Running)
                || !self.simulation.exact && self.dice.is_none(),
            "--chart running follows simulated dice. Drop --exact or --dice.",
        )?;
        Ok(question)
    }

    fn inputs(&self, _: &PassLineQuestion) -> Vec<&Path> {
        Vec::from_iter(self.dice.as_deref())
    }

    fn report(
        &self,
        question: PassLineQuestion,
        context: &mut Context,
    ) -> Result<Report> {
        let mut recording = self.recorded.open_pairs(self.dice.as_deref())?;
        let mut breakdown = self.by.map(by::ByOption::breakdown);
        let (dice, by) = (recording.as_mut(), breakdown.as_mut());
        let (record, listing) = play(&question, dice, by, context)?;
        let answer = question.summarise(record);
        let mut report = report::plain(&answer, &listing);
        input::describe(recording.as_ref(), &mut report);
        if let Some(breakdown) = &breakdown {
            let (rules, answer) = (&question.rules, &answer);
            let sorted = by::SortedGames { rules, answer, breakdown };
            sorted.replace_table(&mut report);
            report.chart = context.draw(|| sorted.chart());
        } else {
            self.experiment(&question, &answer, &mut report, context);
        }
        if report.chart.is_none() {
            report.chart = context.draw(|| report::chart(&question, &answer));
        }
        Ok(report)
    }
}

impl PassLineArgs {
    /// Adds any experiments to the plain run's `report`, with their chart if
    /// they have one.
    fn experiment(
        &self,
        question: &PassLineQuestion,
        answer: &PassLineAnswer,
        report: &mut Report,
        context: &mut Context,
    ) {
        let (Some(simulation), Some(record)) =
            (context.simulation, &answer.record)
        else {
            return;
        };
        let games = record.totals.games();
        let experiment =
            WinExperiment { rules: &question.rules, odds: &answer.odds, games };
        let subject = Subject {
            name: "the chance to win".into(),
            unit: FigureUnit::Percent,
            step: "game",
            steps: games,
            first: answer.win.clone(),
        };
        let draws_running = self.chart == Some(PassLineChart::Running);
        let args = &self.repeats;
        let repeats =
            args.run(&experiment, subject, draws_running, report, context);
        match (self.chart, repeats.zip(args.repeat)) {
            (None, Some((repeats, _))) => {
                report.chart = context.draw(|| experiments::ladder(&repeats))
            }
            (Some(PassLineChart::Paths), Some((_, times))) => {
                report.chart = report::paths(&experiment, &simulation, times)
            }
            _ => {}
        }
    }
}

/// Plays a `recording` of dice or else the seed's games, unless the answer is
/// only exact. It writes any trace, and counts the games into any `breakdown`.
fn play(
    &PassLineQuestion { ref rules, games }: &PassLineQuestion,
    recording: Option<&mut Recording>,
    mut breakdown: Option<&mut Breakdown>,
    context: &mut Context,
) -> Result<(Option<GameRecord>, GameListing)> {
    let simulation = context.simulation;
    let few = if context.draws() { COARSE_GAMES } else { FEW_GAMES };
    context.show_progress(recording.is_none().then_some(games), "games");
    let mut trace = context.trace(report::TRACE_HEADER)?;
    let is_observed = trace.is_some() || games <= LISTED_GAMES;
    let mut listing = GameListing::default();
    let observer = &mut |game: &PlainGame| {
        listing.add(game);
        breakdown.iter_mut().for_each(|by| by.count(game));
        trace.as_mut().map_or(Ok(()), |csv| report::trace(csv, game))
    };
    let record = match (recording, simulation) {
        (Some(dice), _) => {
            let run = recorded_run(&Terminal);
            let (record, left) = play_recorded(rules, dice, &run, observer)?;
            listing.unfinished_rolls = left;
            record
        }
        (None, None) => return Ok((None, listing)),
        (None, Some(simulation)) if is_observed => {
            play_reference(rules, &simulation.run(games), observer)?
        }
        (None, Some(simulation)) => match breakdown {
            Some(by) => play_lanes(rules, &simulation.run(games), by),
            None => play_seeded(rules, &simulation, games, few),
        },
    };
    Ok((Some(record), listing))
}
