//! How a player plays, as data: a few settings, read from TOML.

pub(crate) mod built_in;
mod file;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::rules::{JailPolicy, STREET_RENTS};
use super::{RuleSet, limits};
use crate::text::{
    Diagnostic, Result, listed, plain_words, quoted, suggestion,
};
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

/// A way of playing, built in or read from a file. The fields say what a player
/// with this style does.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// The name in its file, or else the file's own name.
    pub name: String,
    /// How it plays, in its author's words.
    pub description: String,
    /// Its file's name, for messages.
    pub source: String,
    /// Decides by a learned chance of winning, and ignores the settings from
    /// `reserve` on.
    pub is_expert: bool,
    /// An expert's weights as the text of their file, if not the built-in ones.
    pub(crate) weights: Option<Arc<str>>,
    /// A rule for Jail that overrides the player's own choice.
    pub(crate) leaves_jail: Option<JailPolicy>,
    /// The cash to keep in hand.
    pub reserve: i64,
    /// A percent of the highest rent that could be owed, to keep in hand if
    /// that is more than `reserve`.
    pub cover_rent: i64,
    /// The groups never to buy or build on, as they were typed.
    pub skip: Vec<String>,
    /// The highest bid, as a percent of what the land is worth to the player.
    pub bid: i64,
    /// The most that a rival may gain by a trade, as a percent of the player's
    /// own gain. 0 is never to trade.
    pub trade: i64,
    /// Stays in Jail once the rivals have so many houses; `None` for never.
    pub stay_in_jail: Option<i64>,
    /// The most houses to put on a street. A hotel is 5.
    pub build_to: i64,
    /// Spends the reserve and mortgages spare land, to buy and to build.
    pub mortgages: bool,
    /// Builds dearest first and mortgages in board order, and does not follow
    /// the exact returns.
    pub textbook: bool,
}

impl Style {
    /// Sets a numeric setting by its `key`, as a file would.
    ///
    /// # Errors
    ///
    /// If there is no such key, the value is out of range, or this is an
    /// expert.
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

fn unknown_number(key: &str) -> Diagnostic {
    let keys = NUMBERS.map(|(name, _)| name);
    let all = format!("Use {}.", listed(keys.map(quoted), "or"));
    let hint = suggestion(key, keys, &all);
    Diagnostic::new(format!("a player has no number {}. {hint}", quoted(key)))
}

fn no_settings(key: &str) -> Diagnostic {
    Diagnostic::new(format!(
        "an expert judges for itself, and has no `{key}`. Set that for a \
         player such as `trader`."
    ))
}
