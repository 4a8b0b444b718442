//! The options of a visit to the table: how much to bet, how long to stay,
//! and when to leave.

use clap::Args;

use crate::cli::failure::{Result, require};
use crate::cli::numbers;
use crate::craps::{House, Plan, Strategy, limits};
use crate::text::{commas, dollars};

pub(super) const DEFAULT_ROLLS: u64 = 200;

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct LengthArgs {
    /// The rolls in a session [default: 200]
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    rolls: Option<u64>,
    /// Or its hours, at the table's pace
    #[arg(long, value_name = "H", conflicts_with = "rolls")]
    #[arg(value_parser = parse_hours)]
    hours: Option<f64>,
}

impl LengthArgs {
    pub fn rolls(&self, house: &House) -> Result<Option<u64>> {
        let Some(hours) = self.hours else { return Ok(self.rolls) };
        let rolls = (hours * house.rolls_per_hour as f64).round();
        require(
            (1.0..=limits::SESSION_ROLLS as f64).contains(&rolls),
            format!(
                "give the hours as in 3 or 1.5. At {} rolls an hour, they must \
                 come to between 1 and {} rolls.",
                house.rolls_per_hour,
                commas(limits::SESSION_ROLLS)
            ),
        )?;
        Ok(Some(rolls as u64))
    }
}

fn parse_hours(text: &str) -> Result<f64, String> {
    let hours = text.trim().trim_end_matches('h').parse::<f64>().ok();
    let hours = hours.filter(|&hours| hours > 0.0 && hours.is_finite());
    hours.ok_or("give the hours as in 3 or 1.5".into())
}

/// The money to come with, and the money to leave at.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct MoneyArgs {
    /// The dollars to start with
    #[arg(long, value_name = "D", default_value = "1000")]
    #[arg(value_parser = numbers::dollars)]
    pub bankroll: i64,
    /// Leave with this many dollars in all. With no length given, play until
    /// then or until ruined
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    target: Option<i64>,
    /// Lose no more than this many dollars, and leave when no bet fits
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    stop_loss: Option<i64>,
    /// Leave with at least this many dollars of profit. With no length given,
    /// play until then or until ruined
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    win_goal: Option<i64>,
}

impl MoneyArgs {
    /// A plan with no limit of rolls or shooters.
    pub fn plan(&self) -> Result<Plan> {
        let profit =
            self.target.map(|total| profit_for_target(total, self.bankroll));
        Ok(Plan {
            stop_loss: self.stop_loss,
            win_goal: self.win_goal,
            target_profit: profit.transpose()?,
            ..Plan::default()
        })
    }
}

pub(super) fn profit_for_target(target: i64, bankroll: i64) -> Result<i64> {
    require(
        target > bankroll,
        format!(
            "--target is the total to leave with, so it must be above the \
             bankroll of {}. Raise it, or lower --bankroll.",
            dollars(bankroll)
        ),
    )?;
    Ok(target - bankroll)
}

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct UnitArgs {
    /// The betting unit, which scales every built-in strategy [default: 10,
    /// or the table's minimum if that is more]
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    unit: Option<i64>,
}

impl UnitArgs {
    /// The strategy with the unit that was asked for, or that suits the table.
    pub fn scaled(&self, mut strategy: Strategy, house: &House) -> Strategy {
        strategy.unit = strategy.unit.max(house.min);
        if let Some(unit) = self.unit {
            set_unit(&mut strategy, unit);
        }
        strategy
    }
}

pub(super) fn set_unit(strategy: &mut Strategy, unit: i64) {
    strategy.unit = unit;
    if strategy.reads.unit {
        return;
    }
    let reason = if strategy.has_counter("unit") {
        "its `unit` is a counter of its own. Change that under [counters]"
    } else {
        "it never reads `unit`. Write its amounts as in 2 * unit"
    };
    let note =
        format!("The unit does not change {}: {reason}.", strategy.source);
    if !strategy.notes.contains(&note) {
        strategy.notes.push(note);
    }
}
