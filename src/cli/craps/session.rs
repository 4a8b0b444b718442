//! `dicesim craps session`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use super::house::HouseOptions;
use crate::cli::job::Job;
use crate::cli::numbers;
use crate::cli::options::{Output, Simulation, Tracing};
use crate::craps::strategy::player::Player;
use crate::craps::table::house::House;

use crate::cli::limits;
use crate::craps::session::Plan;
use crate::craps::session::compare::compare;
use crate::craps::session::exact::ExactFigures;
use crate::craps::session::fan::{fan, horizon};
use crate::craps::session::summary::{SessionSummary, SessionTotals};
use crate::craps::strategy::Strategy;
use crate::craps::strategy::built_in::load;
use crate::plot::{Chart, sessions::sessions};
use crate::report::session::{self as report, SessionReport};
use crate::text::words::counted;

/// See what one or more strategies do to a bankroll, on the same dice
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps session pass-odds --bankroll 500 --rolls 200
  dicesim craps session pass iron-cross martingale --plot sessions.png
  dicesim craps session mine.toml --shooters 10 --stop-loss 200 --win-goal 200

`dicesim craps strategies` lists the built-in strategies.")]
pub(super) struct Session {
    /// Built-in strategies' names, or files
    #[arg(required = true, value_name = "STRATEGY")]
    strategies: Vec<PathBuf>,
    /// How many sessions to play
    #[arg(long, value_name = "N", default_value = "10,000")]
    #[arg(value_parser = numbers::count)]
    sessions: u64,
    /// The rolls in a session; an hour is about 100
    #[arg(long, value_name = "N", default_value = "200")]
    #[arg(value_parser = numbers::count)]
    rolls: u64,
    /// End a session after this many seven-outs instead
    #[arg(long, value_name = "N", conflicts_with = "rolls")]
    #[arg(value_parser = numbers::count)]
    shooters: Option<u64>,
    /// The dollars to start with
    #[arg(long, value_name = "D", default_value = "1000")]
    #[arg(value_parser = numbers::dollars)]
    bankroll: i64,
    /// Leave when this many dollars down
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    stop_loss: Option<i64>,
    /// Leave when this many dollars up
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    win_goal: Option<i64>,
    #[command(flatten)]
    house: HouseOptions,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    output: Output,
    /// What --plot draws [default: both]
    #[arg(long, value_enum, requires = "plot")]
    chart: Option<Kind>,
    #[command(flatten)]
    tracing: Tracing,
}

/// A kind of chart.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Both,
    Histogram,
    Fan,
}

impl Session {
    /// Plays the sessions, and reports.
    pub fn run(self) -> Result<()> {
        let (house, plan, bankroll) =
            (self.house.house()?, self.plan(), self.bankroll);
        let strategies = self.load(&house)?;
        let players = strategies.iter().map(|strategy| Player {
            strategy,
            house: &house,
            bankroll,
        });
        let players: Vec<_> = players.collect();
        let inputs: Vec<_> =
            self.strategies.iter().map(PathBuf::as_path).collect();
        let mut job =
            Job::begin(&self.output, self.tracing.trace.as_deref(), &inputs)?;
        let run = job.simulate(&self.simulation, self.sessions, "sessions")?;
        let exact_figures =
            players.iter().map(|&player| ExactFigures::of(player, &plan));
        let exact_figures: Vec<_> = exact_figures.collect::<Result<_, _>>()?;
        let mut csv = job.trace(report::TRACE)?;
        let observer = &mut |number, results: &[_]| {
            csv.iter_mut().try_for_each(|csv| {
                report::trace(csv, number, &players, results)
            })
        };
        let tallies = run
            .map(|run| compare(&players, &plan, &run, observer))
            .transpose()?;
        let sessions = tallies.as_ref().map(|tallies| tallies[0].sessions);
        let strategies =
            summaries(&players, &tallies.unwrap_or_default(), &exact_figures);
        let report = SessionReport {
            sessions,
            bankroll,
            plan,
            strategies,
            exact_figures,
        };
        job.finished("--sessions", sessions);
        job.origin.notes.extend(report.notes());
        let seed = job.origin.seed.unwrap_or_default();
        job.finish(&report, || self.chart(&report, &players, seed))
    }

    /// When a session stops.
    fn plan(&self) -> Plan {
        Plan {
            rolls: self.shooters.is_none().then_some(self.rolls),
            shooters: self.shooters,
            stop_loss: self.stop_loss,
            win_goal: self.win_goal,
        }
    }

    /// The strategies, if the table takes their bets and the options suit.
    fn load(&self, house: &House) -> Result<Vec<Strategy>> {
        ensure!(
            self.strategies.len() <= limits::SIDE_BY_SIDE,
            "this is past the limit of {} strategies side by side",
            limits::SIDE_BY_SIDE
        );
        ensure!(
            !self.simulation.exact || self.output.plot.is_none(),
            "--plot draws simulated sessions. Drop it, or drop --exact."
        );
        let mut strategies: Vec<Strategy> = Vec::new();
        for path in &self.strategies {
            let mut strategy = load(path)?;
            strategy.check(house)?;
            // An edited copy often still has the name of its original.
            let taken =
                strategies.iter().any(|other| other.name == strategy.name);
            if taken && strategy.source != strategy.name {
                strategy.name =
                    format!("{} ({})", strategy.name, strategy.source);
            }
            strategies.push(strategy);
        }
        Ok(strategies)
    }

    /// The chart that was asked for.
    fn chart(
        &self,
        report: &SessionReport,
        players: &[Player],
        seed: u64,
    ) -> Result<Chart> {
        let played = report.sessions.unwrap_or_default();

        let horizon = horizon(&report.plan, &report.strategies);
        let fanned =
            players.iter().filter(|_| self.chart != Some(Kind::Histogram));
        let fans = fanned
            .map(|&player| fan(player, &report.plan, (seed, played), horizon));
        let fans: Vec<_> = fans.collect::<Result<_, _>>()?;
        let title =
            format!("{} with {}", counted(played, "session"), report.terms());
        Ok(sessions(
            &title,
            &report.strategies,
            self.chart != Some(Kind::Fan),
            &fans,
        ))
    }
}

/// Each player's figures. There are no `tallies` without a simulation.
fn summaries(
    players: &[Player],
    tallies: &[SessionTotals],
    exact_figures: &[ExactFigures],
) -> Vec<SessionSummary> {
    let mut all: Vec<SessionSummary> = Vec::new();
    for (place, (player, exact_figures)) in
        players.iter().zip(exact_figures).enumerate()
    {
        all.push(SessionSummary::new(
            player,
            tallies.get(place),
            exact_figures,
            all.first(),
        ));
    }
    all
}
