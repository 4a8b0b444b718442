//! The options that load the table's dice, and how reports say so.

use clap::Args;
use dashu_ratio::RBig;

use crate::craps::table::{FACES, House, LoadError, TableDice};
use crate::sim::fraction;
use crate::text::{joined, short_decimal};

const WHAT_IF: &str =
    "Loaded dice are a what-if, not evidence that dice can be controlled.";

#[derive(Args)]
#[command(next_help_heading = "Loaded dice", about = None, long_about = None)]
pub(super) struct LoadedArgs {
    /// What if a 7 came once in X rolls? As 6.5 or 43/7; fair dice have 6
    #[arg(long, value_name = "X", value_parser = parse_srr)]
    srr: Option<TableDice>,
    /// What if the faces 1 to 6 of both dice had these weights? As 1,1,1,1,1,2
    #[arg(long, value_name = "LIST", value_parser = parse_weights)]
    #[arg(conflicts_with = "srr")]
    weights: Option<TableDice>,
}

impl LoadedArgs {
    pub fn load(&self, house: House) -> House {
        let dice = self.srr.or(self.weights).unwrap_or(TableDice::FAIR);
        House { dice, ..house }
    }
}

/// Reads the rolls for each 7: `6.5`, `43/7`, or `1:6.5` as players write it.
fn parse_srr(text: &str) -> Result<TableDice, String> {
    let text = text.trim();
    let rolls = ratio(text.strip_prefix("1:").unwrap_or(text))
        .ok_or("give the rolls for each 7, such as 6.5 or 43/7")?;
    TableDice::with_seven_in(&rolls)
        .map_err(|error| refusal(&error, "Give a number from 1.02 to 100"))
}

fn parse_weights(text: &str) -> Result<TableDice, String> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let weights: Option<Vec<_>> = words.map(ratio).collect();
    let weights: [RBig; FACES] =
        weights.and_then(|all| all.try_into().ok()).ok_or(
            "give six weights of 0 or more, one for each face, such as \
             1,1,1,1,1,2",
        )?;
    TableDice::with_faces(&weights)
        .map_err(|error| refusal(&error, "Make the weights more even"))
}

/// The `error` with what to do about it. `lopsided` is the advice for dice that
/// are loaded too heavily.
fn refusal(error: &LoadError, lopsided: &str) -> String {
    match error {
        LoadError::TooFine => format!("{error}. Use fewer digits"),
        _ => format!("{error}. {lopsided}"),
    }
}

/// Reads a decimal or a fraction that is not negative, exactly.
fn ratio(text: &str) -> Option<RBig> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let below = decimal(below).filter(|below| !below.is_zero())?;
    Some(decimal(above)? / below)
}

/// Reads `6` or `6.25`, exactly.
fn decimal(text: &str) -> Option<RBig> {
    let text = text.trim();
    let (units, decimals) = text.split_once('.').unwrap_or((text, ""));
    let digits: u128 = format!("{units}{decimals}").parse().ok()?;
    Some(fraction(digits, 10_u128.checked_pow(decimals.len() as u32)?))
}

/// How the dice are loaded, in a few sentences; `None` for fair dice.
pub(super) fn description(dice: &TableDice) -> Option<String> {
    let faces = dice.faces.map(|weights| {
        format!("the faces 1 to 6 weigh {}, and ", joined(weights, ", "))
    });
    dice.is_loaded().then(|| {
        format!(
            "The dice are loaded: {}a 7 comes once in {} rolls. {WHAT_IF}",
            faces.unwrap_or_default(),
            short_decimal(dice.rolls_per_seven(), 6)
        )
    })
}

/// What `--for` says under its tables: nothing for fair dice.
pub(super) fn remarks(dice: &TableDice) -> Vec<String> {
    Vec::from_iter(dice.is_loaded().then(|| WHAT_IF.to_owned()))
}

/// What follows a title or an answer's subject: nothing for fair dice.
pub(super) fn mention(dice: &TableDice) -> &'static str {
    if dice.is_loaded() { " with loaded dice" } else { "" }
}
