//! What `--for` takes: a name, and a range or a list of numbers.

use std::fmt;

use crate::cli::failure::{Result, require};
use crate::cli::output::columns::{Datum, IntoDatum};
use crate::cli::{limits, numbers};
use crate::text::limits::LABEL;
use crate::text::thousands::Mark;
use crate::text::{commas, listed, printable, quoted, suggestion};

/// The most decimals of a value, and 1 in units of the last of them.
const DECIMALS: usize = 6;
const ONE: i128 = 10_i128.pow(DECIMALS as u32);
/// What to type, for errors.
const FORMS: &str = "10..20, 0..500:100 or 10,15,25";

/// A setting's key, and one of its values.
pub(crate) type Setting = (String, SweepValue);

/// A setting, and the values that it is to take.
#[derive(Clone)]
pub(crate) struct Sweep {
    /// The setting's name as it was typed.
    pub name: String,
    pub values: Vec<SweepValue>,
}

impl Sweep {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (name, typed) = text.split_once('=').unwrap_or_default();
        if name.trim().is_empty() {
            return Err(format!(
                "write a name, `=`, and values such as {FORMS}"
            ));
        } else if name.chars().count() > LABEL {
            return Err(format!("a name has at most {LABEL} characters"));
        }
        Ok(Self { name: printable(name.trim()), values: parse(typed)? })
    }

    /// The setting's name as files spell it: in lower case, with `_` for `-`.
    pub fn key(&self) -> String {
        self.name.to_lowercase().replace('-', "_")
    }

    /// Whether the sweep varies one of a command's `own` settings, which hide
    /// numeric `options` of the same name. Refuses a name that is neither.
    pub fn is_among(&self, own: &[&str], options: &[String]) -> Result<bool> {
        let key = self.key();
        let mut keys = Vec::from_iter(options.iter().map(String::as_str));
        keys.extend(own);
        keys.sort_unstable();
        keys.dedup();
        let all = listed(keys.iter().map(|key| quoted(key)), "or");
        let hint = suggestion(&key, &keys, &format!("Use {all}."));
        require(
            keys.contains(&key.as_str()),
            format!("--for cannot vary {}. {hint}", quoted(&key)),
        )?;
        Ok(own.contains(&key.as_str()))
    }
}

/// One value, in millionths, so that steps of 0.1 add up exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SweepValue(i128);

impl SweepValue {
    /// The value, for a setting that takes only whole numbers.
    pub fn whole(self) -> Result<i64> {
        require(self.is_whole(), "give a whole number")?;
        Ok((self.0 / ONE) as i64)
    }

    pub fn decimal(self) -> f64 {
        self.0 as f64 / ONE as f64
    }

    pub(super) fn is_whole(self) -> bool {
        self.0 % ONE == 0
    }

    /// Reads `-3`, `$25`, `2k` or `6.5`.
    fn parse(text: &str) -> Result<Self, String> {
        let number = text.trim().trim_start_matches('$');
        if let Ok(whole) = numbers::signed(number) {
            return Ok(Self(i128::from(whole) * ONE));
        }
        Self::with_decimals(number).ok_or_else(|| {
            format!("{} is not a number. Write {FORMS}", quoted(text.trim()))
        })
    }

    /// Reads a number that has a point and is not whole.
    fn with_decimals(text: &str) -> Option<Self> {
        let (units, decimals) = text.split_once('.')?;
        let is_digits = decimals.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits || decimals.len() > DECIMALS {
            return None;
        }
        let digits = format!("{units}{decimals:0<DECIMALS$}");
        let value = Self(digits.parse::<i64>().ok()?.into());
        (!value.is_whole()).then_some(value)
    }
}

/// Plain digits, which any option's parser can read back.
impl fmt::Display for SweepValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.whole() {
            Ok(whole) => whole.fmt(out),
            Err(_) => self.decimal().fmt(out),
        }
    }
}

impl IntoDatum for SweepValue {
    fn into_datum(self) -> Datum {
        self.whole().map_or(Datum::Decimal(self.decimal()), i64::into_datum)
    }
}

/// Reads a range or a list. It gives at least one value.
fn parse(text: &str) -> Result<Vec<SweepValue>, String> {
    match text.split_once("..") {
        Some((first, rest)) => range(first, rest),
        None => list(text),
    }
}

/// The values from `first` to the end that `rest` gives, as `LAST` or
/// `LAST:STEP`.
fn range(first: &str, rest: &str) -> Result<Vec<SweepValue>, String> {
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let first = SweepValue::parse(first)?;
    let last = SweepValue::parse(last)?;
    let SweepValue(step) = SweepValue::parse(step)?;
    if last.0 < first.0 {
        return Err(format!("put the lower end first: {last}..{first}"));
    } else if step <= 0 {
        return Err("the step must be above 0, as in 0..500:100".into());
    }
    let count = (last.0 - first.0) / step + 1;
    check_count(count, "Take a larger step, as in 0..500:100")?;
    Ok((0..count).map(|index| SweepValue(first.0 + index * step)).collect())
}

/// The values between commas, unless one of those may mark thousands.
fn list(text: &str) -> Result<Vec<SweepValue>, String> {
    let items = Vec::from_iter(text.split(','));
    check_count(items.len() as i128, "Leave some out")?;
    for index in 1..items.len() {
        let (before, after) = (items[index - 1], items[index]);
        let spaced = Mark::between(before, after.trim_start());
        let mark = Mark::between(before, after)
            .filter(|mark| mark.is_likely_in(&items, index))
            .or(spaced.filter(Mark::is_certain));
        if let Some(mark) = mark {
            return Err(mark.cause());
        }
    }
    items.into_iter().map(SweepValue::parse).collect()
}

fn check_count(count: i128, hint: &str) -> Result<(), String> {
    let most = limits::SWEEP_VALUES;
    if count > most as i128 {
        let count = commas(count);
        return Err(format!(
            "{count} values are past the limit of {most}. {hint}"
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::joined;

    #[test]
    fn ranges_hold_both_ends_and_lists_keep_their_order() {
        for (text, values) in [
            ("10..13", "10 11 12 13"),
            ("0..500:200", "0 200 400"),
            ("-1..1", "-1 0 1"),
            ("$1,000..2k:500", "1000 1500 2000"),
            ("5.8..6.1:0.1", "5.8 5.9 6 6.1"),
            ("25, 10,-0.5", "25 10 -0.5"),
            ("7", "7"),
        ] {
            assert_eq!(joined(parse(text).unwrap(), " "), values);
        }
        assert_eq!(parse("1..200").unwrap().len(), 200);
    }

    #[test]
    fn commas_that_may_mark_thousands_are_refused() {
        for text in
            ["1,500", "$12,500", "1,250,500", "1,500,2,500", "500,1,500"]
        {
            assert!(parse(text).unwrap_err().contains("thousands"), "{text}");
        }
        for text in
            ["50,100", "1, 500", "0,100", "1,5,100", "0.5,100", "1,500..1,502"]
        {
            assert!(parse(text).unwrap().len() > 1, "{text}");
        }
    }

    #[test]
    fn a_mistake_gets_its_way_out() {
        for (text, words) in [
            ("0..200", "201 values"),
            ("20..10", "10..20"),
            ("1..5:0", "above 0"),
            ("1,000,2,000", "as 1000"),
            ("1, 000", "as 1000"),
            ("", "not a number"),
            ("1..", "not a number"),
            ("10-20", "10..20"),
            ("1.000", "not a number"),
        ] {
            assert!(parse(text).unwrap_err().contains(words), "{text}");
        }
    }
}
