//! `dicesim craps session`: what strategies do to a bankroll.

mod chart;
mod details;
mod endings;
mod headline;
mod lasting;
mod ranking;
mod report;
mod source;

use std::path::{Path, PathBuf};

use clap::Args;

use super::house::HouseArgs;
use super::loaded::LoadedArgs;
use super::plan::{DEFAULT_ROLLS, LengthArgs, MoneyArgs, UnitArgs, set_unit};
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::{Failure, Result, require};
use crate::cli::options::{OutputArgs, SimulationArgs, TraceArgs};
use crate::cli::output::Report;
use crate::cli::sweep::{Setting, Sweep};
use crate::cli::{limits, numbers};
use crate::craps::strategy::built_in::load;
use crate::craps::{House, Plan, SessionQuestion, Strategy};
use chart::SessionChart;
use report::SessionResults;

/// See what one or more strategies do to a bankroll, on the same dice
#[derive(Args)]
#[command(after_help = "\
Terms:
  ruin            the cash covers none of the strategy's next bets
  running short   the cash did not cover some bet, at least once
  spread          the standard deviation of a session's profit
  of stakes       the loss as a share of all that is wagered

Examples:
  dicesim craps session pass-odds --bankroll 500 --rolls 200
  dicesim craps session pass iron-cross martingale --plot sessions.png
  dicesim craps session mine.toml --shooters 10 --stop-loss 200 --win-goal 200
  dicesim craps session inside --unit 25
  dicesim craps session pass --bankroll 50 --chart lasting --plot lasting.png
  dicesim craps session 'pass=15, pass odds=2x, place 6=18'
  dicesim craps session pass --bankroll 100 --target 200
  dicesim craps session pass --rolls 50 --for bankroll=50..200:50

--for varies any option that takes a number, or the start of a counter.
`dicesim craps strategies` lists the built-in strategies.")]
pub(super) struct SessionArgs {
    /// Built-in strategies' names, files, or bets such as 'pass=15, field=5'
    #[arg(required = true, value_name = "STRATEGY")]
    strategies: Vec<PathBuf>,
    /// How many sessions to play
    #[arg(long, value_name = "N", default_value = "10,000")]
    #[arg(value_parser = numbers::count)]
    sessions: u64,
    #[command(flatten)]
    length: LengthArgs,
    /// End a session after this many seven-outs instead
    #[arg(long, value_name = "N", conflicts_with_all = ["rolls", "hours"])]
    #[arg(value_parser = numbers::count)]
    shooters: Option<u64>,
    #[command(flatten)]
    money: MoneyArgs,
    #[command(flatten)]
    unit: UnitArgs,
    #[command(flatten)]
    house: HouseArgs,
    #[command(flatten)]
    loaded: LoadedArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// What --plot draws [default: both, or a ranking of more than three]
    #[arg(long, value_enum, requires = "plot")]
    chart: Option<SessionChart>,
    #[command(flatten)]
    tracing: TraceArgs,
}

impl Command for SessionArgs {
    type Asked = SessionQuestion;

    fn options(&self) -> Options<'_> {
        let options = Options::new(&self.output).simulate(self.simulation);
        options.trace(&self.tracing)
    }

    fn question(&self) -> Result<SessionQuestion> {
        require(
            !self.simulation.exact || self.output.plot.is_none(),
            "--plot draws simulated sessions. Drop it, or drop --exact.",
        )?;
        self.question_at(&[])
    }

    fn inputs(&self, _: &SessionQuestion) -> Vec<&Path> {
        let strategies = self.strategies.iter().map(PathBuf::as_path);
        strategies.chain(self.house.file()).collect()
    }

    fn report(
        &self,
        question: SessionQuestion,
        context: &mut Context,
    ) -> Result<Report> {
        let simulation = context.simulation;
        context.show_progress(Some(self.sessions), "sessions");
        let mut trace = context.trace(report::TRACE_HEADER)?;
        let observer = &mut |number, sessions: &[_]| match &mut trace {
            Some(csv) => report::trace(csv, number, &question, sessions),
            None => Ok(()),
        };
        let answer = question.answer_observed(simulation.as_ref(), observer)?;
        let results = SessionResults { question, answer };
        let mut report = results.report();
        if let Some(simulation) = simulation.filter(|_| context.draws()) {
            report.chart = Some(results.chart(self.chart, &simulation)?);
        }
        Ok(report)
    }

    fn is_own(&self, sweep: &Sweep, options: &[String]) -> Result<bool> {
        let strategies = self.load_strategies(&self.house.house()?)?;
        let counters = strategies.iter().flat_map(|each| &each.counter_names);
        sweep.is_among(&Vec::from_iter(counters.map(String::as_str)), options)
    }

    /// The command's own settings are counters. One called `unit` also sets the
    /// unit of the strategies that lack such a counter.
    fn question_at(&self, settings: &[Setting]) -> Result<SessionQuestion> {
        let house = self.loaded.load(self.house.house()?);
        let mut strategies = self.load_strategies(&house)?;
        let plan = self.plan(&house)?;
        for (name, value) in settings {
            for strategy in &mut strategies {
                if name == "unit" && !strategy.has_counter(name) {
                    let unit = numbers::dollars(&value.to_string());
                    set_unit(strategy, unit.map_err(Failure::refusal)?);
                } else {
                    strategy.start_counter(name, value.whole()?);
                }
            }
        }
        let (bankroll, sessions) = (self.money.bankroll, self.sessions);
        Ok(SessionQuestion { strategies, house, bankroll, plan, sessions })
    }
}

impl SessionArgs {
    fn plan(&self, house: &House) -> Result<Plan> {
        let plan = self.money.plan()?;
        let needs_length =
            self.shooters.is_none() && plan.goal_profit().is_none();
        let rolls =
            self.length.rolls(house)?.or(needs_length.then_some(DEFAULT_ROLLS));
        Ok(Plan { rolls, shooters: self.shooters, ..plan })
    }

    fn load_strategies(&self, house: &House) -> Result<Vec<Strategy>> {
        require(
            self.strategies.len() <= limits::SIDE_BY_SIDE,
            format!(
                "this is past the limit of {} strategies side by side",
                limits::SIDE_BY_SIDE
            ),
        )?;
        let scaled = |strategy| self.unit.scaled(strategy, house);
        let strategies =
            self.strategies.iter().map(|path| load(path).map(scaled));
        let mut strategies: Vec<_> = strategies.collect::<Result<_, _>>()?;
        tell_apart(&mut strategies);
        Ok(strategies)
    }
}

/// Adds the file to a name that a built-in or an earlier strategy has, as an
/// edited copy often does.
fn tell_apart(strategies: &mut [Strategy]) {
    let is_built_in = |strategy: &Strategy| strategy.source == strategy.name;
    let built_in = strategies.iter().filter(|strategy| is_built_in(strategy));
    let mut taken = Vec::from_iter(built_in.map(|known| known.name.clone()));
    for strategy in strategies {
        if !is_built_in(strategy) && taken.contains(&strategy.name) {
            strategy.name = format!("{} ({})", strategy.name, strategy.source);
        }
        taken.push(strategy.name.clone());
    }
}
