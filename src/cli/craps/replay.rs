//! `dicesim craps replay`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use super::house::HouseOptions;
use crate::cli::job::Job;
use crate::cli::options::Output;
use crate::cli::{input, numbers};
use crate::craps::limits;
use crate::craps::session::tape::Tape;
use crate::craps::strategy::built_in::load;
use crate::craps::strategy::player::Player;
use crate::dice::SeededDice;
use crate::dice::recorded::Expected;
use crate::plot::profit;
use crate::report::replay::ReplayReport;

/// Show what a strategy bets, wins and loses, roll by roll
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps replay three-point-molly --rolls 20
  dicesim craps replay mine.toml --dice my_rolls.txt")]
pub(super) struct Replay {
    /// A built-in strategy's name, or a file
    strategy: PathBuf,
    /// How many rolls to play
    #[arg(long, value_name = "N", default_value = "200")]
    #[arg(value_parser = numbers::within(1..=limits::SESSION_ROLLS))]
    rolls: u64,
    /// Play recorded dice from a file, or `-` for stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "rolls"])]
    dice: Option<PathBuf>,
    /// The dollars to start with
    #[arg(long, value_name = "D", default_value = "1000")]
    #[arg(value_parser = numbers::dollars)]
    bankroll: i64,
    /// Roll the dice of this seed's first session
    #[arg(long, value_name = "N", value_parser = numbers::seed)]
    seed: Option<u64>,
    #[command(flatten)]
    house: HouseOptions,
    #[command(flatten)]
    output: Output,
}

impl Replay {
    /// Plays the strategy, and reports.
    pub fn run(self) -> Result<()> {
        let (house, strategy) = (self.house.house()?, load(&self.strategy)?);
        strategy.check(&house)?;
        let player = Player {
            strategy: &strategy,
            house: &house,
            bankroll: self.bankroll,
        };
        let inputs = Vec::from_iter(
            self.dice.as_deref().into_iter().chain([&*self.strategy]),
        );
        let mut job = Job::begin(&self.output, None, &inputs)?;
        let (tape, faces) = match &self.dice {
            Some(path) => read(&mut job, player, path)?,
            None => {
                let run = job.start(self.seed, self.rolls, "rolls")?;
                let mut dice = SeededDice::new(run.seed);
                (Tape::record(player, &run, || Ok(Some(dice.pair())))?, true)
            }
        };
        job.finished("--rolls", Some(tape.path.whole().steps));
        job.origin.notes.extend([&strategy.notes[..], &tape.notes].concat());
        job.finish(&ReplayReport { tape: &tape, faces }, || {
            Ok(profit::of_rolls(&strategy.name, &tape.path))
        })
    }
}

/// Plays the rolls in a file, and says whether it gives their faces.
fn read<'a>(
    job: &mut Job,
    player: Player<'a>,
    path: &Path,
) -> Result<(Tape<'a>, bool)> {
    let mut recording = input::recording(path, Expected::pair())?;
    let faces = recording.has_faces();
    if let (false, Some(bet)) = (faces, player.strategy.bet_needing_faces()) {
        bail!(
            "{} holds totals, but `{bet}` needs the faces. Write both dice of \
             each roll, as in 5,1.",
            recording.name()
        );
    }
    let run = job.read(&recording, "rolls");
    let shooter = || Ok(recording.roll()?.and_then(|roll| roll.pair()));
    Ok((Tape::record(player, &run, shooter)?, faces))
}
