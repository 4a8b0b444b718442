//! `dicesim craps session`.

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
use super::plan::{LeaveArgs, LengthArgs, USUAL_ROLLS, UnitArgs};
use crate::cli::craps::plan::set_unit;
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::{Failure, Result, require};
use crate::cli::options::{OutputArgs, SimulationArgs, TraceArgs};
use crate::cli::output::Report;
use crate::cli::sweep::{Setting, Sweep};
use crate::cli::{limits, numbers};
use crate::craps::session::Plan;
use crate::craps::session::question::SessionQuestion;
use crate::craps::strategy::Strategy;
use crate::craps::strategy::built_in::load;
use crate::craps::table::house::House;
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
    /// The dollars to start with
    #[arg(long, value_name = "D", default_value = "1000")]
    #[arg(value_parser = numbers::dollars)]
    bankroll: i64,
    #[command(flatten)]
    leave: LeaveArgs,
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
        self.question_from(self.bankroll)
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
        let mut trace = context.trace(report::TRACE)?;
        let observer = &mut |number, sessions: &[_]| match &mut trace {
            Some(csv) => report::trace(csv, number, &question, sessions),
            None => Ok(()),
        };
        let answer = question.answer(simulation.as_ref(), observer)?;
        let results = SessionResults { question, answer };
        let chart = context.draws().then(|| results.chart(self.chart));
        Ok(Report { chart: chart.flatten(), ..results.report() })
    }

    fn is_own(&self, sweep: &Sweep, options: &[String]) -> Result<bool> {
        let strategies = self.load_strategies(&self.house.house()?)?;
        let counters = strategies.iter().flat_map(|it| &it.counter_names);
        sweep.is_among(&Vec::from_iter(counters.map(String::as_str)), options)
    }

    /// Its own settings are counters. One called `unit` stands for the unit of
    /// the strategies that lack it too.
    fn question_at(&self, settings: &[Setting]) -> Result<SessionQuestion> {
        let mut question = self.question_from(self.bankroll)?;
        for (name, value) in settings {
            for strategy in &mut question.strategies {
                if name == "unit" && !strategy.has_counter(name) {
                    let unit = numbers::dollars(&value.to_string());
                    set_unit(strategy, unit.map_err(Failure::refusal)?);
                } else {
                    strategy.start_counter(name, value.whole()?);
                }
            }
        }
        Ok(SessionQuestion { fans: false, ..question })
    }
}

impl SessionArgs {
    /// The strategies, the table and when to leave it.
    fn question_from(&self, bankroll: i64) -> Result<SessionQuestion> {
        let draws_fans = match self.chart {
            Some(kind) => {
                matches!(kind, SessionChart::Both | SessionChart::Fan)
            }
            None => self.strategies.len() <= ranking::FEW,
        };
        let house = self.loaded.load(self.house.house()?);
        Ok(SessionQuestion {
            house,
            strategies: self.load_strategies(&house)?,
            bankroll,
            plan: self.plan(bankroll, &house)?,
            sessions: self.sessions,
            fans: self.output.plot.is_some() && draws_fans,
        })
    }

    /// When to leave. A target or a win goal needs no limit on the length.
    fn plan(&self, bankroll: i64, house: &House) -> Result<Plan> {
        let plan = self.leave.plan(bankroll)?;
        let needs_length = self.shooters.is_none() && !self.leave.has_goal();
        let rolls =
            self.length.rolls(house)?.or(needs_length.then_some(USUAL_ROLLS));
        Ok(Plan { rolls, shooters: self.shooters, ..plan })
    }

    /// Reads the strategies.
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

/// Adds its file to a name that a built-in or an earlier strategy has, as an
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
