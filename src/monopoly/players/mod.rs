//! How a player plays, as data: a few settings, read from TOML.

pub(crate) mod built_in;
mod file;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use super::rules::{JailPolicy, STREET_RENTS};
use super::{RuleSet, limits};
use crate::text::user_text::{plain_words, quoted, suggestion};
use crate::text::words::listed;
use crate::text::{Diagnostic, Result};
pub(crate) use built_in::load;

/// A hotel, counted as houses.
const HOTEL: i64 = STREET_RENTS as i64 - 1;

/// The keys that take a number, and the range of each.
pub(crate) const NUMBERS: [(&str, RangeInclusive<i64>); 6] = [
    ("reserve", 0..=limits::PRICE),
    ("cover_rent", 0..=limits::PERCENT),
    ("bid", 0..=limits::PERCENT),
    ("trade", 0..=limits::PERCENT),
    ("stay_in_jail", 0..=limits::RIVALS_HOUSES),
    ("build_to", 0..=HOTEL),
];

/// A way of playing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// The name that it gives itself, or else that of its file.
    pub name: String,
    /// How it plays, in its author's words.
    pub description: String,
    /// Its file's name, for messages.
    pub source: String,
    /// Whether it judges by a learned chance of winning, and has no use for the
    /// settings from `reserve` on.
    pub is_expert: bool,
    /// How it is made to leave Jail, whatever it would choose.
    pub(crate) leaves_jail: Option<JailPolicy>,
    /// The cash that it keeps in hand.
    pub reserve: i64,
    /// A percent of the highest rent that it could owe, which it keeps in
    /// hand if that is more than `reserve`.
    pub cover_rent: i64,
    /// The groups that it never buys or builds on, as they were typed.
    pub skip: Vec<String>,
    /// Its highest bid, as a percent of what the land is worth to it.
    pub bid: i64,
    /// The most that a rival may gain by a trade, as a percent of its own
    /// gain. At 0 it never trades.
    pub trade: i64,
    /// It stays in Jail once its rivals have so many houses; `None` for never.
    pub stay_in_jail: Option<i64>,
    /// The most houses that it puts on a street. A hotel is 5.
    pub build_to: i64,
    /// Whether it spends its reserve and mortgages spare land to buy and build.
    pub mortgages: bool,
    /// Whether it builds dearest first and mortgages in board order. If not,
    /// it follows the exact returns.
    pub textbook: bool,
}

impl Style {
    /// Sets one of `NUMBERS`, as its file would.
    pub fn set_number(&mut self, key: &str, value: i64) -> Result<()> {
        let found = NUMBERS.into_iter().find(|(name, _)| *name == key);
        let (_, range) = found.ok_or_else(|| unknown_number(key))?;
        if self.is_expert {
            return Err(no_settings(key));
        }
        limits::check_range(key, value, range)?;
        match key {
            "reserve" => self.reserve = value,
            "cover_rent" => self.cover_rent = value,
            "bid" => self.bid = value,
            "trade" => self.trade = value,
            "stay_in_jail" => self.stay_in_jail = Some(value),
            _ => self.build_to = value,
        }
        Ok(())
    }

    /// Whether it skips the group with this name.
    pub(crate) fn skips(&self, group: &str) -> bool {
        self.skip.iter().any(|typed| means(typed, group))
    }

    /// Refuses a skipped group that the board lacks.
    pub(crate) fn check(&self, rules: &RuleSet) -> Result<()> {
        let groups = || rules.groups.iter().map(|group| &group.name);
        let is_unknown =
            |typed: &&String| !groups().any(|group| means(typed, group));
        let Some(typed) = self.skip.iter().find(is_unknown) else {
            return Ok(());
        };
        let all = if rules.groups.is_empty() {
            "Leave out `skip`.".to_owned()
        } else {
            format!("Use {}.", listed(groups().map(|g| quoted(g)), "or"))
        };
        Err(Diagnostic::new(format!(
            "{} skips {}, but the board has no such group. {}",
            self.source,
            quoted(typed),
            suggestion(typed, groups(), &all)
        )))
    }
}

/// Whether what was `typed` is a group's name, however it is punctuated.
fn means(typed: &str, group: &str) -> bool {
    let words = plain_words(typed);
    typed == group || !words.is_empty() && words == plain_words(group)
}

/// The error for a key that is none of `NUMBERS`.
fn unknown_number(key: &str) -> Diagnostic {
    let keys = NUMBERS.map(|(name, _)| name);
    let all = format!("Use {}.", listed(keys.map(quoted), "or"));
    let hint = suggestion(key, keys, &all);
    Diagnostic::new(format!("a player has no number {}. {hint}", quoted(key)))
}

/// The error for a setting that is given to an expert.
fn no_settings(key: &str) -> Diagnostic {
    Diagnostic::new(format!(
        "an expert judges for itself, and has no `{key}`. Set that for a \
         player such as `trader`."
    ))
}
