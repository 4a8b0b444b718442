//! TOML that people write by hand, with errors that name the line.

use std::fmt::{self, Display};
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::form::TomlItem;
use super::limits;
use super::text::{END_OF_FILE, FENCE, shown, text_at_most};
use crate::text::{Diagnostic, Result, as_typed, commas, printable, quoted};

/// The newest version of the strategy and rule-set formats.
const FORMAT: i64 = 1;
/// The largest number that may be written with a decimal point.
const LARGEST_FLOAT: f64 = 1e15;

/// The text of a TOML file, and where it came from.
pub(crate) struct Document {
    name: String,
    text: String,
}

impl Document {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }

    /// The built-in document that `find` has under this name, or else the file
    /// at this path. The second value is a default name for what the document
    /// describes.
    pub fn named(
        name: &Path,
        find: fn(&str) -> Result<(&'static str, &'static str)>,
    ) -> Result<(Self, String)> {
        match find(&name.to_string_lossy()) {
            Ok((name, text)) => Ok((Self::new(name, text), name.to_owned())),
            Err(error) if !name.exists() && name.extension().is_none() => {
                Err(error)
            }
            Err(_) => {
                let stem = name.file_stem().unwrap_or_default();
                Ok((Self::open(name)?, stem.to_string_lossy().into_owned()))
            }
        }
    }

    /// Reads a file. Curly quotes and the like are straightened if they are
    /// what keeps it from being TOML.
    pub fn open(path: &Path) -> Result<Self> {
        let name = shown(path);
        let limit = limits::TOML_BYTES as u64;
        let Some(typed) = text_at_most(path, limit)? else {
            return Err(Diagnostic::new(format!(
                "{name} is past the limit of {} bytes. Is it the right file?",
                commas(limit)
            )));
        };
        let mut text = String::new();
        for line in typed.lines() {
            if !line.starts_with(FENCE) {
                text += line.trim_end_matches(END_OF_FILE);
            }
            text.push('\n');
        }
        if !text.is_ascii() && text.parse::<toml::Table>().is_err() {
            text = text.chars().map(as_typed).collect();
        }
        Ok(Self { name, text })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Deserializes the document. A misspelt key or word gets its nearest
    /// match. `settings` are keys that people put in such a file by mistake,
    /// since they belong to the question.
    pub fn parse<Form: DeserializeOwned>(
        &self,
        settings: &[&'static str],
    ) -> Result<Form> {
        let root = DeTable::parse(&self.text).map_err(|e| self.not_toml(&e))?;
        let root = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
        Form::deserialize(TomlItem(root)).map_err(|error| {
            let span = error.span.clone().unwrap_or_default();
            let key = error.unknown_key.as_deref();
            match settings.iter().find(|&&name| Some(name) == key) {
                Some(name) => {
                    let cause = format!("unknown key `{name}`.");
                    self.error_at(span, cause).about_setting(name)
                }
                None => self.error_at(span, error),
            }
        })
    }

    /// The error for bad syntax, with the usual cure for that kind of line.
    fn not_toml(&self, error: &toml::de::Error) -> Diagnostic {
        let span = error.span().unwrap_or_default();
        let above = self.line(span.clone()).saturating_sub(1);
        let line = self.text.lines().nth(above as usize).unwrap_or_default();
        let hint = if line.trim_start().starts_with('[') {
            "A heading that repeats needs double brackets, as in [[bet]] or \
             [[square]]."
        } else {
            "Give each key once, with text in quotes, and true or false in \
             lower case."
        };
        let cause = printable(error.message());
        self.error_at(span, format!("{cause}. {hint}"))
    }

    /// The line on which a span begins, from 1; `NO_LINE` in an empty file.
    pub fn line(&self, span: Range<usize>) -> u64 {
        if self.text.is_empty() {
            return Diagnostic::NO_LINE;
        }
        let before = self.text.bytes().take(span.start);
        before.filter(|&byte| byte == b'\n').count() as u64 + 1
    }

    pub fn error_at(
        &self,
        span: Range<usize>,
        cause: impl Display,
    ) -> Diagnostic {
        Diagnostic::at(&self.name, self.line(span), cause)
    }

    /// A name that is safe to show, and neither empty nor too long.
    pub fn label(&self, name: &Spanned<String>) -> Result<String> {
        let text = name.get_ref().trim();
        if !(1..=limits::NAME).contains(&text.chars().count()) {
            let cause = format!("a name has 1 to {} characters", limits::NAME);
            return Err(self.error_at(name.span(), cause));
        }
        Ok(printable(text))
    }

    /// The number under `key`, if it lies in `range`.
    pub fn within(
        &self,
        key: &str,
        number: &Number,
        range: RangeInclusive<i64>,
    ) -> Result<i64> {
        let &WholeNumber(value) = number.get_ref();
        if !range.contains(&value) {
            let low = commas(range.start());
            let high = commas(range.end());
            let cause = format!("`{key}` is {value}. Use {low} to {high}.");
            return Err(self.error_at(number.span(), cause));
        }
        Ok(value)
    }

    /// The number under `key` if it lies in `range`, or `usual` if left out.
    pub fn within_or(
        &self,
        key: &str,
        number: &Option<Number>,
        range: RangeInclusive<i64>,
        usual: i64,
    ) -> Result<i64> {
        number.as_ref().map_or(Ok(usual), |n| self.within(key, n, range))
    }

    /// A name that is safe to show, or `usual` if it was left out.
    pub fn label_or(
        &self,
        name: &Option<Spanned<String>>,
        usual: &str,
    ) -> Result<String> {
        name.as_ref().map_or(Ok(printable(usual)), |name| self.label(name))
    }

    /// Refuses a file written for a later version of its format.
    pub fn check_format(&self, format: Option<&Number>) -> Result<()> {
        if let Some(format) = format.filter(|n| n.get_ref().0 != FORMAT) {
            let cause =
                format!("this dicesim reads format {FORMAT}. Try a newer one.");
            return Err(self.error_at(format.span(), cause));
        }
        Ok(())
    }
}

/// A whole number, with its span in the file.
pub(crate) type Number = Spanned<WholeNumber>;

/// One piece of text, or a list of them.
#[derive(Deserialize)]
#[serde(untagged, expecting = "use text in quotes, or a list of such texts")]
pub(crate) enum TextList {
    One(String),
    Several(Vec<String>),
}

impl TextList {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }
}

/// A value that may be written as a whole number or as text.
#[derive(Clone, Debug)]
pub(crate) enum Scalar {
    Number(i64),
    Text(String),
}

impl Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ScalarVisitor { accepts_bool: false })
    }
}

/// A `Scalar` that may also be written `true` or `false`, for 1 or 0.
#[derive(Clone, Debug)]
pub(crate) struct Condition(pub Scalar);

impl<'de> Deserialize<'de> for Condition {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ScalarVisitor { accepts_bool: true }).map(Self)
    }
}

/// Takes `5`, `5.0`, `"5"` and `"$5"` alike.
struct ScalarVisitor {
    accepts_bool: bool,
}

impl Visitor<'_> for ScalarVisitor {
    type Value = Scalar;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a whole number or text in quotes")
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Scalar, E> {
        if !self.accepts_bool {
            return Err(E::custom(format!("use a whole number, not {truth}")));
        }
        Ok(Scalar::Number(truth.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Scalar, E> {
        Ok(Scalar::Number(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Scalar, E> {
        if number.fract() != 0.0 || number.abs() > LARGEST_FLOAT {
            return Err(E::custom(format!("use a whole number, not {number}")));
        }
        Ok(Scalar::Number(number as i64))
    }

    fn visit_str<E>(self, text: &str) -> Result<Scalar, E> {
        let number = text.trim().trim_start_matches('$').parse();
        Ok(number.map_or_else(|_| Scalar::Text(text.into()), Scalar::Number))
    }
}

/// A whole number, written in any way that `ScalarVisitor` takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WholeNumber(pub i64);

impl<'de> Deserialize<'de> for WholeNumber {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match Scalar::deserialize(from)? {
            Scalar::Number(number) => Ok(Self(number)),
            Scalar::Text(text) => Err(de::Error::custom(format!(
                "use a whole number, not {}",
                quoted(&text)
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Deserialize)]
    struct Rents {
        rents: Vec<Number>,
    }

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Shop {
        name: Option<String>,
        open: Option<bool>,
        size: Option<Size>,
        #[serde(default)]
        room: Vec<Rents>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Size {
        Small,
        VeryLarge,
    }

    /// Parses a text in which `cash` is a setting.
    fn shop(text: &str) -> Result<Shop> {
        Document::new("a.toml", text).parse(&["cash"])
    }

    #[test]
    fn keys_and_choices_are_read_in_any_case() {
        let text = "NAME = 'Al'\nOpen = true\nsize = 'Very Large'\n\
                    [[Room]]\nRents = [0x10, 1_000, '$3']";
        let shop = shop(text).unwrap();
        assert_eq!(shop.name.as_deref(), Some("Al"));
        assert_eq!((shop.open, shop.size), (Some(true), Some(Size::VeryLarge)));
        let rents = shop.room[0].rents.iter().map(|rent| rent.get_ref().0);
        assert!(rents.eq([16, 1000, 3]));
    }

    #[test]
    fn a_mistake_gets_its_line_and_a_way_out() {
        for (text, line, way) in [
            ("\nnmae = 'Al'", 2, "unknown key `nmae`. Did you mean `name`?"),
            ("\n'x`y' = 1", 2, "`x`y`. Use `name`, `open`, `size` or `room`."),
            ("\nsize = 'smal'", 2, "unknown word `smal`. Did you mean `small`"),
            ("\nsize = 1", 2, "text in quotes"),
            ("\nname = 1", 2, "text in quotes"),
            ("\nname = Al", 2, "text in quotes"),
            ("\nroom = [[[2020-01-01]]]", 2, "date in quotes"),
            ("\nopen = 'yes'", 2, "true or false"),
            ("\nopen = True", 2, "true or false"),
            ("Open = true\nopen = true", 2, "given twice"),
            ("\nroom = [1]", 2, "keys belong here"),
            ("\n[room]", 2, "double brackets"),
            ("[room]\n[room]", 2, "double brackets"),
            ("\n\n[[room]]", 3, "`rents` is missing"),
            ("[[room]]\nrents = [\n1.5]", 3, "a whole number, not 1.5"),
            ("[[room]]\nrents = [\n'x']", 3, "a whole number, not `x`"),
            ("[[room]]\nrents = [99999999999999999999]", 2, "too large"),
        ] {
            let error = shop(text).unwrap_err().to_string();
            let location = format!("a.toml, line {line}: ");
            assert!(error.starts_with(&location), "{text}: {error}");
            assert!(error.contains(way), "{text}: {error}");
        }
        assert_eq!(shop("cash = 1").unwrap_err().setting(), Some("cash"));
    }

    #[test]
    fn a_point_that_may_mark_thousands_is_refused() {
        let parse = |number: &str| {
            let text = format!("\nrents = [2, {number}]");
            Document::new("a.toml", &text).parse::<Rents>(&[])
        };
        for (number, way) in [("1.000", "1000 or 1."), ("12.500", "12500.")] {
            let error = parse(number).unwrap_err().to_string();
            assert!(
                error.contains("line 2") && error.ends_with(way),
                "{error}"
            );
        }
        for (number, value) in [("5.0", 5), ("5.00", 5), ("1000.000", 1000)] {
            assert_eq!(parse(number).unwrap().rents[1].get_ref().0, value);
        }
    }
}
