//! A serde deserializer for parsed TOML. A form is any type that it fills in.
//!
//! It replaces the toml crate's own in order to take keys and choices in any
//! case, and to have an error type that gets a misspelt key and the known ones
//! as data.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;

use serde::Deserializer;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Error, IntoDeserializer, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::text::thousands::Mark;
use crate::text::{listed, plain_words, quoted, suggestion};

const WANTS_KEYS: &str =
    "keys belong here, as in { key = 1 } or under a [heading]";
const WANTS_LIST: &str =
    "a list belongs here: [1, 2] for numbers, or a heading in double brackets";
const WANTS_TEXT: &str = "text in quotes belongs here";
const WANTS_BOOL: &str =
    "write true or false, in lower case and without quotes";

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(super) struct FormError {
    cause: String,
    /// The innermost key or value that the error is about.
    pub span: Option<Range<usize>>,
    /// The key, if the error is that the form has no such key.
    pub unknown_key: Option<String>,
}

type Result<T> = std::result::Result<T, FormError>;

impl FormError {
    fn unknown(kind: &str, typed: &str, known: &[&str]) -> Self {
        let all = listed(known.iter().map(|name| quoted(name)), "or");
        let hint = suggestion(typed, known, &format!("Use {all}."));
        Self::custom(format!("unknown {kind} {}. {hint}", quoted(typed)))
    }

    /// Gives the error a `span`, unless it has one already.
    fn at(mut self, span: Range<usize>) -> Self {
        self.span.get_or_insert(span);
        self
    }
}

impl Error for FormError {
    fn custom<T: Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), span: None, unknown_key: None }
    }

    fn invalid_type(_: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        Self::custom(format!("{wanted} belongs here"))
    }

    fn invalid_length(_: usize, _: &dyn de::Expected) -> Self {
        Self::custom(WANTS_KEYS)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("`{key}` is missing"))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let error = Self::unknown("key", key, known);
        Self { unknown_key: Some(key.to_owned()), ..error }
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("word", word, known)
    }
}

/// A key or a value, with its span in the file.
pub(super) struct TomlItem<'de>(pub Spanned<DeValue<'de>>);

impl<'de> TomlItem<'de> {
    /// Hands the item to a `visitor` if it `fits`, or else refuses it.
    fn visit_if<V: Visitor<'de>>(
        self,
        fits: fn(&DeValue<'de>) -> bool,
        cause: &str,
        visitor: V,
    ) -> Result<V::Value> {
        if !fits(self.0.get_ref()) {
            return Err(FormError::custom(cause).at(self.0.span()));
        }
        self.deserialize_any(visitor)
    }
}

impl<'de> IntoDeserializer<'de, FormError> for TomlItem<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for TomlItem<'de> {
    type Error = FormError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let span = self.0.span();
        visit(self.0.into_inner(), visitor).map_err(|error| error.at(span))
    }

    fn deserialize_option<V: Visitor<'de>>(self, to: V) -> Result<V::Value> {
        to.visit_some(self)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, to: V) -> Result<V::Value> {
        self.visit_if(DeValue::is_bool, WANTS_BOOL, to)
    }

    fn deserialize_string<V: Visitor<'de>>(self, to: V) -> Result<V::Value> {
        self.visit_if(DeValue::is_str, WANTS_TEXT, to)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, to: V) -> Result<V::Value> {
        self.visit_if(DeValue::is_array, WANTS_LIST, to)
    }

    fn deserialize_map<V: Visitor<'de>>(self, to: V) -> Result<V::Value> {
        self.visit_if(DeValue::is_table, WANTS_KEYS, to)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let span = self.0.span();
        if is_spanned(name) {
            let spanned = SpannedDeserializer::new(self, span.clone());
            return visitor.visit_map(spanned).map_err(|error| error.at(span));
        }
        // A list gives the values in order, as in `dice = [2, 6]`.
        let fits = |value: &DeValue| value.is_table() || value.is_array();
        self.visit_if(fits, WANTS_KEYS, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let typed = self.0.get_ref().as_str();
        let word = typed.map(|typed| plain_words(typed).replace(' ', "_"));
        let choice = match word {
            Some(word) => visitor.visit_enum(word.into_deserializer()),
            None => Err(FormError::custom(WANTS_TEXT)),
        };
        choice.map_err(|error| error.at(self.0.span()))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit
        unit_struct newtype_struct tuple tuple_struct identifier ignored_any
    }
}

fn visit<'de, V: Visitor<'de>>(
    value: DeValue<'de>,
    visitor: V,
) -> Result<V::Value> {
    match value {
        DeValue::String(text) => visitor.visit_str(&text),
        DeValue::Boolean(truth) => visitor.visit_bool(truth),
        DeValue::Integer(typed) => {
            let number = i64::from_str_radix(typed.as_str(), typed.radix());
            let too_large = |_| FormError::custom("this number is too large");
            visitor.visit_i64(number.map_err(too_large)?)
        }
        DeValue::Float(typed) => visitor.visit_f64(float(typed.as_str())?),
        DeValue::Datetime(_) => Err(FormError::custom("put a date in quotes")),
        DeValue::Array(items) => {
            let items = items.into_iter().map(TomlItem);
            visitor.visit_seq(SeqDeserializer::new(items))
        }
        DeValue::Table(table) => {
            let entries = in_lower_case(table)?.into_iter();
            visitor.visit_map(MapDeserializer::new(entries))
        }
    }
}

/// A table's entries with their keys in lower case, if those all differ.
fn in_lower_case(table: DeTable) -> Result<Vec<(TomlItem, TomlItem)>> {
    let mut seen = BTreeSet::new();
    let mut entries = Vec::new();
    for (key, value) in table {
        let name = key.get_ref().to_lowercase();
        if !seen.insert(name.clone()) {
            let cause =
                format!("{} is given twice. Keep one spelling.", quoted(&name));
            return Err(FormError::custom(cause).at(key.span()));
        }
        let key = Spanned::new(key.span(), DeValue::String(name.into()));
        entries.push((TomlItem(key), TomlItem(value)));
    }
    Ok(entries)
}

/// Reads a float, unless its point may mark thousands, as in `1.000`.
fn float(typed: &str) -> Result<f64> {
    let parts = typed.split_once('.');
    let Some(mark) = parts.and_then(|(a, b)| Mark::between(a, b)) else {
        return typed.parse().map_err(FormError::custom);
    };
    let sign = if typed.starts_with('-') { "-" } else { "" };
    let small = typed.strip_suffix(".000").map(|n| format!(" or {n}"));
    Err(FormError::custom(format!(
        "the point in {typed} may mark thousands. Write {sign}{}{}.",
        mark.as_one(),
        small.unwrap_or_default()
    )))
}
