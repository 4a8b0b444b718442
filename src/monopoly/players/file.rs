//! Reads and checks a player's file.

use serde::Deserialize;
use toml::Spanned;

use super::{HOTEL, Style, built_in, no_settings};
use crate::files::toml::{Document, Number, Scalar, TextList};
use crate::monopoly::limits::SQUARES;
use crate::text::{Diagnostic, Result, plain_words, printable, quoted};

/// A player's file, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StyleForm {
    format: Option<Number>,
    name: Option<Spanned<String>>,
    #[serde(default)]
    description: String,
    expert: Option<Spanned<bool>>,
    reserve: Option<Spanned<Scalar>>,
    cover_rent: Option<Spanned<Scalar>>,
    skip: Option<Spanned<TextList>>,
    bid: Option<Spanned<Scalar>>,
    trade: Option<Spanned<Scalar>>,
    stay_in_jail: Option<Spanned<Scalar>>,
    build_to: Option<Spanned<Scalar>>,
    mortgages: Option<bool>,
    order: Option<BuildOrder>,
}

impl StyleForm {
    /// Whether the file asks for an expert. Refuses an expert with settings.
    fn is_expert(&self, document: &Document) -> Result<bool> {
        let Some(expert) = self.expert.as_ref().filter(|e| *e.get_ref()) else {
            return Ok(false);
        };
        let settings = [
            ("reserve", self.reserve.is_some()),
            ("cover_rent", self.cover_rent.is_some()),
            ("skip", self.skip.is_some()),
            ("bid", self.bid.is_some()),
            ("trade", self.trade.is_some()),
            ("stay_in_jail", self.stay_in_jail.is_some()),
            ("build_to", self.build_to.is_some()),
            ("mortgages", self.mortgages.is_some()),
            ("order", self.order.is_some()),
        ];
        match settings.into_iter().find(|&(_, is_set)| is_set) {
            Some((key, _)) => {
                Err(document.error_at(expert.span(), no_settings(key)))
            }
            None => Ok(true),
        }
    }
}

/// Keys that people look for in a player, but that belong to a game.
const SETTINGS: [&str; 4] = ["cash", "players", "rules", "house"];

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum BuildOrder {
    Textbook,
    Returns,
}

impl Style {
    /// One of `expert`, `simple`, `trader`, `cautious` and `hoarder`.
    ///
    /// # Errors
    ///
    /// For any other name.
    pub fn built_in(name: &str) -> Result<Self> {
        let (name, text) = built_in::find(name)?;
        Self::read(&Document::new(name, text), name)
    }

    /// Reads a player from the text of its file. A key that is left out takes
    /// the value that `trader` has.
    ///
    /// # Errors
    ///
    /// If the text is no player. The message names the line.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::read(&Document::new("the player", text), "custom")
    }

    /// Reads a player, who is called `unnamed` unless the file gives a name.
    /// A key that is left out takes the value that `trader` has.
    pub(crate) fn read(document: &Document, unnamed: &str) -> Result<Self> {
        let (name, text) = built_in::find(built_in::BASE)?;
        let mut style = Self::default();
        style.amend(&Document::new(name, text), name)?;
        style.amend(document, unnamed)?;
        Ok(style)
    }

    /// Overwrites the name, the description and every setting that a file
    /// gives.
    fn amend(&mut self, document: &Document, unnamed: &str) -> Result<()> {
        let form: StyleForm = document.parse(&SETTINGS)?;
        document.check_format(form.format.as_ref())?;
        self.name = document.label_or(&form.name, unnamed)?;
        self.description = printable(&form.description);
        self.source = document.name().to_owned();
        for (key, value) in [
            ("reserve", &form.reserve),
            ("cover_rent", &form.cover_rent),
            ("bid", &form.bid),
            ("trade", &form.trade),
            ("stay_in_jail", &form.stay_in_jail),
            ("build_to", &form.build_to),
        ] {
            let Some(value) = value else { continue };
            self.set(key, value.get_ref()).map_err(|error| {
                error.located(document.name(), document.line(value.span()))
            })?;
        }
        if let Some(skip) = &form.skip {
            let groups = skip.get_ref().all().iter();
            self.skip = groups.map(|group| printable(group)).collect();
            if self.skip.len() > SQUARES {
                let cause =
                    format!("`skip` is past the limit of {SQUARES} groups");
                return Err(document.error_at(skip.span(), cause));
            }
        }
        self.mortgages = form.mortgages.unwrap_or(self.mortgages);
        if let Some(order) = form.order {
            self.textbook = order == BuildOrder::Textbook;
        }
        self.is_expert = form.is_expert(document)?;
        Ok(())
    }

    /// Sets a key that takes a number, or a word in its place.
    fn set(&mut self, key: &str, value: &Scalar) -> Result<()> {
        let text = match value {
            Scalar::Number(number) => return self.set_number(key, *number),
            Scalar::Text(text) => text,
        };
        let percent = text.trim().strip_suffix('%');
        let percent = percent.and_then(|number| number.trim().parse().ok());
        match (key, plain_words(text).as_str(), percent) {
            ("stay_in_jail", "always", _) => self.stay_in_jail = Some(0),
            ("stay_in_jail", "never", _) => self.stay_in_jail = None,
            ("build_to", "hotel" | "hotels", _) => self.build_to = HOTEL,
            ("bid" | "trade", "never", _) => self.set_number(key, 0)?,
            ("cover_rent" | "bid" | "trade", _, Some(percent)) => {
                self.set_number(key, percent)?;
            }
            _ => {
                let cause =
                    format!("`{key}` is {}. Use {}.", quoted(text), usage(key));
                return Err(Diagnostic::new(cause));
            }
        }
        Ok(())
    }
}

fn usage(key: &str) -> &'static str {
    match key {
        "reserve" => "an amount, such as 200",
        "stay_in_jail" => "a number of houses, \"always\" or \"never\"",
        "build_to" => "0 to 4 houses, or \"hotel\"",
        _ => "a percent, such as 100",
    }
}
