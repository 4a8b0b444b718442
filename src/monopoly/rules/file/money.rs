//! The amounts and house rules of a rule-set file.

use serde::Deserialize;
use toml::Spanned;

use super::Number;
use crate::files::toml::Document;
use crate::monopoly::limits::{AMOUNT, BUILDINGS};
use crate::monopoly::rules::{Amounts, HouseRules};
use crate::text::Result;

/// The whole of something, as a percentage.
const WHOLE: i64 = 100;

/// The `[amounts]` table, as written.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AmountsForm {
    start_cash: Option<Number>,
    salary: Option<Number>,
    jail_fine: Option<Number>,
    houses: Option<Number>,
    hotels: Option<Number>,
    mortgage_percent: Option<Number>,
    interest_percent: Option<Number>,
    sell_back_percent: Option<Number>,
}

impl AmountsForm {
    /// Reads the amounts. Those left out are the official ones.
    pub fn read(&self, document: &Document) -> Result<Amounts> {
        let mut amounts = Amounts::default();
        let set = |key, written, most, amount: &mut i64| -> Result<()> {
            *amount = document.within_or(key, written, 0..=most, *amount)?;
            Ok(())
        };
        set("start_cash", &self.start_cash, AMOUNT, &mut amounts.start_cash)?;
        set("salary", &self.salary, AMOUNT, &mut amounts.salary)?;
        set("jail_fine", &self.jail_fine, AMOUNT, &mut amounts.jail_fine)?;
        set("houses", &self.houses, BUILDINGS, &mut amounts.houses)?;
        set("hotels", &self.hotels, BUILDINGS, &mut amounts.hotels)?;
        let mortgage = &mut amounts.mortgage_percent;
        set("mortgage_percent", &self.mortgage_percent, WHOLE, mortgage)?;
        let interest = &mut amounts.interest_percent;
        set("interest_percent", &self.interest_percent, WHOLE, interest)?;
        let sell_back = &mut amounts.sell_back_percent;
        set("sell_back_percent", &self.sell_back_percent, WHOLE, sell_back)?;
        Ok(amounts)
    }
}

/// The house rules that a file lists by name.
pub(super) fn house_rules(
    document: &Document,
    names: &[Spanned<String>],
) -> Result<HouseRules> {
    let mut house = HouseRules::default();
    for name in names {
        house
            .turn_on(name.get_ref())
            .map_err(|cause| document.error_at(name.span(), cause))?;
    }
    Ok(house)
}
