//! Reads and checks a table file: one casino's rules and payouts.

mod pays;
mod written;

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::House;
use super::house::odds_multiple;
use crate::craps::limits;
use crate::files::toml::{Document, Number, Scalar};
use crate::text::{Result, commas, dollars};
use written::PayEntries;

pub(crate) const DEFAULT_TABLE: &str = include_str!("default.toml");
/// Keys that people look for in a table or a strategy file, but that belong to
/// a session.
pub(crate) const SESSION_KEYS: [&str; 3] =
    ["bankroll", "stop_loss", "win_goal"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TableForm {
    format: Option<Number>,
    odds: Option<Spanned<Scalar>>,
    table_min: Option<Number>,
    table_max: Option<Number>,
    field_12: Option<Number>,
    commission: Option<CommissionForm>,
    crapless: Option<bool>,
    rolls_per_hour: Option<Number>,
    #[serde(default)]
    pays: PayEntries,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum CommissionForm {
    UpFront,
    OnWin,
}

impl House {
    /// Reads a table from the text of a table file, as `dicesim craps table`
    /// prints one. Keys that are left out keep their defaults.
    ///
    /// # Errors
    ///
    /// If the text is no table. The message names the line.
    pub fn from_toml(text: &str) -> Result<Self> {
        read(&Document::new("the table", text))
    }
}

pub(crate) fn load(path: &Path) -> Result<House> {
    read(&Document::open(path)?)
}

fn read(document: &Document) -> Result<House> {
    let form: TableForm = document.parse(&SESSION_KEYS)?;
    document.check_format(form.format.as_ref())?;
    let default = House::default();
    let money = 1..=limits::BANKROLL;
    let min =
        document.within_or("table_min", &form.table_min, money, default.min)?;
    let max = form.table_max.map(|max| table_max(document, &max, min));
    let odds = form.odds.map(|odds| most_odds(document, &odds));
    let field_12 = document.within_or(
        "field_12",
        &form.field_12,
        2..=3,
        default.field_12,
    )?;
    let rolls_per_hour = document.within_or(
        "rolls_per_hour",
        &form.rolls_per_hour,
        1..=limits::ROLLS_PER_HOUR as i64,
        default.rolls_per_hour as i64,
    )?;
    let is_up_front = |when| when == CommissionForm::UpFront;
    Ok(House {
        odds: odds.unwrap_or(Ok(default.odds))?,
        field_12,
        commission_up_front: form
            .commission
            .map_or(default.commission_up_front, is_up_front),
        min,
        max: max.transpose()?,
        crapless: form.crapless.unwrap_or(default.crapless),
        rolls_per_hour: rolls_per_hour as u64,
        pays: pays::read(document, &form.pays)?,
        dice: default.dice,
    })
}

fn table_max(document: &Document, written: &Number, min: i64) -> Result<i64> {
    let max = document.within("table_max", written, 1..=limits::BANKROLL)?;
    if max < min {
        let cause = format!(
            "`table_max` is below the `table_min` of {}. Swap them.",
            dollars(min)
        );
        return Err(document.error_at(written.span(), cause));
    }
    Ok(max)
}

/// The multiple that is allowed as odds, or `None` for 3-4-5.
fn most_odds(
    document: &Document,
    written: &Spanned<Scalar>,
) -> Result<Option<i64>> {
    let refusal = |cause: String| document.error_at(written.span(), cause);
    let text = written.get_ref().to_string();
    let multiple =
        odds_multiple(&text).map_err(|e| refusal(format!("{e}.")))?;
    let Some(multiple) = multiple else { return Ok(None) };
    match multiple.parse() {
        Ok(multiple @ 0..=limits::ODDS) => Ok(Some(multiple)),
        _ => Err(refusal(format!(
            "`odds` is \"3-4-5\", or a whole number from 0 to {}.",
            commas(limits::ODDS)
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_printed_table_is_the_default() {
        let house = House::from_toml(DEFAULT_TABLE).unwrap();
        assert_eq!(format!("{house:?}"), format!("{:?}", House::default()));
    }
}
