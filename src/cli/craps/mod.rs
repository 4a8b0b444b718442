//! `dicesim craps`: the plain game, and the way to the table's commands.

mod edges;
mod house;
mod replay;
mod session;
mod strategies;

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, Subcommand};

use super::input;
use super::job::Job;
use super::numbers::{self, Totals};
use super::options::{Output, Simulation, Tracing};
use crate::craps::pass_line::rules::Rules;
use crate::craps::pass_line::simulate::{self, COARSE_GAMES, Played};
use crate::craps::pass_line::totals::{Figures, Record};
use crate::dice::lanes::chosen_instruction_set;
use crate::dice::recorded::Expected;
use crate::plot::profit;
use crate::report::craps::{self as report, CrapsReport, LISTED};
use crate::text::words::counted;

/// Play craps at $1 a game, or try strategies at the casino table
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  dicesim craps --games 1000 --plot profit.png
  dicesim craps --games 10
  dicesim craps --exact --lose 2,3
  dicesim craps edges
  dicesim craps session pass iron-cross --bankroll 500"
)]
pub(super) struct Craps {
    #[command(subcommand)]
    table: Option<Table>,
    /// How many games to play, such as 500, 1e6 or 2B
    #[arg(long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = numbers::count)]
    games: u64,
    /// The totals that win on the first roll
    #[arg(long, value_name = "TOTALS", default_value = "7,11")]
    #[arg(value_parser = numbers::totals)]
    win: Totals,
    /// The totals that lose on the first roll
    #[arg(long, value_name = "TOTALS", default_value = "2,3,12")]
    #[arg(value_parser = numbers::totals)]
    lose: Totals,
    /// The total that loses once there is a point
    #[arg(long, value_name = "TOTAL", default_value = "7")]
    #[arg(value_parser = numbers::total)]
    later_lose: u8,
    /// Play recorded dice from a file, or `-` for stdin
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["seed", "games", "exact"])]
    dice: Option<PathBuf>,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    tracing: Tracing,
}

#[derive(Subcommand)]
enum Table {
    Edges(edges::Edges),
    Strategies(strategies::Strategies),
    Replay(replay::Replay),
    Session(session::Session),
}

impl Craps {
    /// Runs the plain game, or the command after it.
    pub fn run(self) -> Result<()> {
        match self.table {
            Some(Table::Edges(edges)) => edges.run(),
            Some(Table::Strategies(strategies)) => strategies.run(),
            Some(Table::Replay(replay)) => replay.run(),
            Some(Table::Session(session)) => session.run(),
            None => self.run_plain(),
        }
    }

    /// Plays the plain game, and reports.
    fn run_plain(&self) -> Result<()> {
        let rules = Rules::new(&self.win.0, &self.lose.0, self.later_lose)
            .map_err(|cause| {
                anyhow!("{cause}. Take it out of --win or out of --lose.")
            })?;
        let inputs = Vec::from_iter(self.dice.as_deref());
        let mut job =
            Job::begin(&self.output, self.tracing.trace.as_deref(), &inputs)?;
        let (odds, mut games) = (rules.odds(), Vec::new());
        let record = self.play(&mut job, &rules, &mut games)?;
        let tally = record.as_ref().map(|record| record.tally);
        let played = tally.map(|tally| tally.games());
        job.finished("--games", played);
        let figures = Figures::new(tally.as_ref(), &odds);
        job.finish(&CrapsReport { tally, figures, games }, || {
            let path = record.as_ref().map(|record| &record.path);
            Ok(profit::of_games(path, played.unwrap_or(self.games), &odds))
        })
    }

    /// Plays recorded dice or a seed: readably if single games are to be seen.
    fn play(
        &self,
        job: &mut Job,
        rules: &Rules,
        listed: &mut Vec<String>,
    ) -> Result<Option<Record>> {
        if let Some(path) = &self.dice {
            let mut recording = input::recording(path, Expected::pair())?;
            let run = job.read(&recording, "games");
            let (record, left) = simulate::play_recorded(
                rules,
                &mut recording,
                &run,
                &mut observer(job, listed)?,
            )?;
            job.origin.notes.extend((left > 0).then(|| {
                let rolls = counted(left as u64, "roll");
                format!(
                    "The dice ran out {rolls} into an unfinished last game, \
                     which is not counted."
                )
            }));
            return Ok(Some(record));
        }
        let level = chosen_instruction_set()?;
        let Some(run) = job.simulate(&self.simulation, self.games, "games")?
        else {
            return Ok(None);
        };
        let few =
            if self.output.plot.is_some() { COARSE_GAMES } else { LISTED };
        if self.tracing.trace.is_some() || self.games <= few {
            simulate::play_reference(rules, &run, &mut observer(job, listed)?)
        } else {
            Ok(simulate::play_fast(rules, &run, level))
        }
        .map(Some)
    }
}

/// Keeps the first games to be `listed`, and writes all to any trace.
fn observer<'a>(
    job: &'a mut Job,
    listed: &'a mut Vec<String>,
) -> Result<impl FnMut(&Played) -> Result<()> + use<'a>> {
    let mut csv = job.trace(report::TRACE)?;
    Ok(move |game: &Played| {
        listed.extend((game.number <= LISTED).then(|| report::listing(game)));
        csv.iter_mut().try_for_each(|csv| report::trace(csv, game))
    })
}
