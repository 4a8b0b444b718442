//! Reads and checks a player's file.

use serde::Deserialize;
use toml::Spanned;

use super::{HOTEL, Style, built_in};
use crate::files::toml::{Document, Form, Scalar, Whole};
use crate::monopoly::limits::SQUARES;
use crate::text::user_text::{plain_words, printable, quoted};
use crate::text::{Diagnostic, Result};

type Value = Spanned<Scalar>;

/// A player's file, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerForm {
    format: Option<Spanned<Whole>>,
    name: Option<Spanned<String>>,
    #[serde(default)]
    description: String,
    reserve: Option<Value>,
    cover_rent: Option<Value>,
    skip: Option<Spanned<toml::Value>>,
    bid: Option<Value>,
    trade: Option<Value>,
    stay_in_jail: Option<Value>,
    build_to: Option<Value>,
    mortgages: Option<bool>,
    order: Option<Order>,
}

impl Form for PlayerForm {
    const CHOICES: &[&[&str]] = &[&["order"]];
    const SETTINGS: &[&str] = &["cash", "players", "rules", "house"];
}

/// The order in which a player builds and mortgages.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    Textbook,
    Returns,
}

impl Style {
    /// Reads a player, who is called `unnamed` unless the file gives a name.
    /// A key that is left out takes the usual player's value.
    pub(crate) fn read(document: &Document, unnamed: &str) -> Result<Self> {
        let (name, text) = built_in::find(built_in::USUAL)?;
        let mut style = Self::default();
        style.amend(&Document::new(name, text), name)?;
        style.amend(document, unnamed)?;
        Ok(style)
    }

    /// Takes a file's name, its description and every setting that it gives.
    fn amend(&mut self, document: &Document, unnamed: &str) -> Result<()> {
        let form: PlayerForm = document.parse()?;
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
            self.skip = group_names(skip.get_ref()).ok_or_else(|| {
                let cause = "`skip` is a list of groups, as in [\"green\"]";
                document.error_at(skip.span(), cause)
            })?;
            if self.skip.len() > SQUARES {
                let cause =
                    format!("`skip` is past the limit of {SQUARES} groups");
                return Err(document.error_at(skip.span(), cause));
            }
        }
        self.mortgages = form.mortgages.unwrap_or(self.mortgages);
        if let Some(order) = form.order {
            self.textbook = order == Order::Textbook;
        }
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

/// What a key takes, for its error.
fn usage(key: &str) -> &'static str {
    match key {
        "reserve" => "an amount, such as 200",
        "stay_in_jail" => "a number of houses, \"always\" or \"never\"",
        "build_to" => "0 to 4 houses, or \"hotel\"",
        _ => "a percent, such as 100",
    }
}

/// The names in a list, or the one name. `None` for anything else.
fn group_names(value: &toml::Value) -> Option<Vec<String>> {
    let one = std::slice::from_ref(value);
    let items = value.as_array().map_or(one, Vec::as_slice);
    items.iter().map(|item| item.as_str().map(printable)).collect()
}
