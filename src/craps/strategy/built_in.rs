//! The strategies that come with dicesim, in the form that users write.

use std::path::Path;

use super::{Strategy, bet_list};
use crate::files::toml::Document;
use crate::text::{Diagnostic, Help, Result, plain_words, quoted};

macro_rules! strategies {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("built_in/", $name, ".toml")))),*]
    };
}

/// Each strategy's name, and the text of its file.
pub(crate) const BUILT_IN: [(&str, &str); 19] = strategies![
    "pass",
    "dont-pass",
    "pass-odds",
    "dont-pass-odds",
    "place-6-8",
    "inside",
    "across",
    "iron-cross",
    "three-point-molly",
    "three-point-dolly",
    "press-6-8",
    "martingale",
    "paroli",
    "fibonacci",
    "dalembert",
    "oscars-grind",
    "hedged-dont",
    "regression",
    "five-count",
];

/// The entry of `BUILT_IN` that a typed `name` means. A path matches none.
pub(crate) fn find(name: &str) -> Result<(&'static str, &'static str)> {
    let has_name =
        |(known, _): &(&str, &str)| plain_words(known) == plain_words(name);
    let found = BUILT_IN
        .into_iter()
        .find(has_name)
        .filter(|_| !name.contains(['/', '.', '\\']));
    found.ok_or_else(|| {
        let cause = format!("there is no strategy or file {}.", quoted(name));
        let names = BUILT_IN.map(|(name, _)| name);
        Diagnostic::new(cause).with_suggestion(name, names, Help::StrategyNames)
    })
}

/// A built-in strategy by its name, a list of bets, or else a file.
pub(crate) fn load(name: &Path) -> Result<Strategy> {
    if let Some(list) = bet_list::typed(name) {
        return Strategy::from_bets(list);
    }
    let (document, unnamed) = Document::named(name, find)?;
    Strategy::read(&document, &unnamed)
}

impl Strategy {
    /// One of the strategies that `dicesim craps strategies` lists, such as
    /// `pass-odds` or `iron-cross`.
    ///
    /// # Errors
    ///
    /// For any other name.
    pub fn built_in(name: &str) -> Result<Self> {
        let (name, text) = find(name)?;
        Self::read(&Document::new(name, text), name)
    }

    /// Reads a strategy from the text of its file.
    ///
    /// ```
    /// use dicesim::craps::Strategy;
    ///
    /// let text = "[[bet]]\non = 'field'\namount = 'max(5, cash / 20)'";
    /// assert_eq!(Strategy::from_toml(text)?.name, "custom");
    /// # Ok::<(), dicesim::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no strategy. The message names the line.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::read(&Document::new("the strategy", text), "custom")
    }
}
