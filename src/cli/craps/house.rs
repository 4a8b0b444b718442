//! The options that set a casino table's rules.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::cli::failure::{Result, require};
use crate::cli::numbers;
use crate::craps::limits;
use crate::craps::table::house::odds_multiple;
use crate::craps::table::{House, file};

#[derive(Args)]
#[command(next_help_heading = "Table rules", about = None, long_about = None)]
pub(super) struct HouseArgs {
    /// Read the rules and payouts from a file, as `dicesim craps table`
    /// prints. The options below overrule it
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// The most odds, as a multiple of the flat bet [default: 3-4-5]
    #[arg(long, value_name = "3-4-5|N", value_parser = parse_odds)]
    odds: Option<MaxOdds>,
    /// What the field pays on 12, to 1 [default: 2]
    #[arg(long, value_name = "2|3", value_parser = numbers::within(2..=3))]
    field_12: Option<u64>,
    /// When the 5% on buy and lay bets is paid [default: up-front]
    #[arg(long, value_name = "WHEN")]
    commission: Option<Commission>,
    /// The least bet, in dollars [default: 1]
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    table_min: Option<i64>,
    /// The largest bet, in dollars [default: none]
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    table_max: Option<i64>,
    /// Make 2, 3, 11 and 12 points too
    #[arg(long, value_name = "false", hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    crapless: Option<bool>,
    /// The pace of play [default: 100]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::within(1..=limits::ROLLS_PER_HOUR))]
    rolls_per_hour: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Commission {
    UpFront,
    OnWin,
}

/// A multiple, or `None` for 3-4-5.
#[derive(Clone, Copy)]
struct MaxOdds(Option<i64>);

fn parse_odds(text: &str) -> Result<MaxOdds, String> {
    let multiple = odds_multiple(text).map_err(|error| error.to_string())?;
    let Some(multiple) = multiple else { return Ok(MaxOdds(None)) };
    numbers::within(0..=limits::ODDS as u64)(multiple)
        .map(|multiple| MaxOdds(Some(multiple as i64)))
        .map_err(|cause| format!("{cause}, or 3-4-5"))
}

impl HouseArgs {
    /// The rules of the file or the default table, overruled by the options.
    pub fn house(&self) -> Result<House> {
        let base = self.file().map(file::load).transpose()?.unwrap_or_default();
        let is_up_front = |when| when == Commission::UpFront;
        let house = House {
            odds: self.odds.map_or(base.odds, |odds| odds.0),
            field_12: self.field_12.map_or(base.field_12, |pays| pays as i64),
            commission_up_front: self
                .commission
                .map_or(base.commission_up_front, is_up_front),
            min: self.table_min.unwrap_or(base.min),
            max: self.table_max.or(base.max),
            crapless: self.crapless.unwrap_or(base.crapless),
            rolls_per_hour: self.rolls_per_hour.unwrap_or(base.rolls_per_hour),
            pays: base.pays,
            dice: base.dice,
        };
        let crossed = match (self.table_min, self.table_max) {
            (None, _) => {
                "--table-max is below the file's `table_min`. \
                Give --table-min too."
            }
            (_, None) => {
                "--table-min is above the file's `table_max`. \
                Give --table-max too."
            }
            _ => "--table-min is above --table-max. Swap them.",
        };
        require(house.max.is_none_or(|max| house.min <= max), crossed)?;
        Ok(house)
    }

    pub fn file(&self) -> Option<&Path> {
        self.table.as_deref()
    }
}
